"""The host turns sharing over the internet on and off."""

from fastapi import APIRouter

from app.access.visits import Host

router = APIRouter(prefix="/share", include_in_schema=False)


@router.post("/start", status_code=204)
async def start_sharing(site: Host) -> None:
    site.tunnel.start()


@router.post("/stop", status_code=204)
async def stop_sharing(site: Host) -> None:
    await site.tunnel.stop()
