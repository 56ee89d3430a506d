"""The host's pages: signing in, the list of tables, and making one."""

import asyncio
import time
from collections.abc import Mapping
from datetime import timedelta
from functools import cache

from babel.dates import format_timedelta
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from app import paths
from app.access import admission
from app.access.bodies import read_form
from app.access.site import site_of
from app.access.visits import HOST_COOKIE, Host, check_host_key, is_host, require_own_origin
from app.features.autopilot import solo
from app.features.sharing import opening, shipped
from app.rendering import languages
from app.storage import catalogue
from app.storage.database import Database
from app.storage.glances import Glance, glance
from engine.core.reading import Json
from engine.core.registry import DEFAULT, every, find
from engine.core.shipped import marked, ours
from engine.core.words import say

router = APIRouter(include_in_schema=False)

# Older tables are listed by name alone, so that the lobby takes no longer as they pile up.
_GLANCED = 60


@router.get("/")
async def lobby(request: Request) -> Response:
    site = site_of(request)
    renderer = site.renderer(request)
    if not is_host(request):
        return HTMLResponse(renderer.render("pages/welcome.html", reason=""))
    games = {
        ruleset.id: {"id": ruleset.id}
        | {key: site.renderer(request, ruleset.folder).plain(getattr(ruleset, key)) for key in ("title", "summary")}
        for ruleset in every()
    }
    page = renderer.render(
        "pages/lobby.html",
        games=games,
        tables=await site.hub.database.read(_tables, site.hub.database, renderer.language),
        grounds=_grounds(),
        scenarios=[offer for ruleset in every() for offer in shipped.offers(ruleset, renderer.language)],
        solos=solo.offers(request),
    )
    return HTMLResponse(page)


def _tables(database: Database, language: str) -> list[tuple[catalogue.Listed, str, Glance]]:
    now = time.time()
    return [
        (
            table,
            format_timedelta(timedelta(seconds=table.played - now), "minute", add_direction=True, locale=language),
            glance(database, table) if place < _GLANCED else Glance(),
        )
        for place, table in enumerate(catalogue.list_tables(database))
    ]


@cache
def _grounds() -> frozenset[str]:
    """Those that have a picture."""
    return frozenset(file.stem for file in (paths.STATIC / "img" / "map").glob("*.webp"))


def _as_host(request: Request, key: str) -> Response:
    site = site_of(request)
    if not site.keys.is_host_pass(key, time.time()):
        check_host_key(request, key.strip())
    response = RedirectResponse(f"{site.root}/", 303)
    site.set_cookie(request, response, HOST_COOKIE, site.keys.host_cookie, "/")
    return response


@router.get("/host")
async def follow_host_link(request: Request, key: str = "") -> Response:
    return _as_host(request, key)


@router.post("/host")
async def type_host_key(request: Request) -> Response:
    require_own_origin(request)
    return _as_host(request, (await read_form(request)).get("key", ""))


@router.post("/tables")
async def new_table(request: Request, site: Host) -> Response:
    form = await read_form(request)
    if "scenario" in form:
        ruleset = find(form.get("ruleset", DEFAULT))
        scenario = await asyncio.to_thread(shipped.read, ruleset, form["scenario"], languages.language_of(request))
        return admission.sign_in(request, *await opening.as_table(site, scenario))
    document = opening_document(request, form)
    return admission.sign_in(request, *await admission.create_table(site, document))


def opening_document(request: Request, form: Mapping[str, str]) -> Json:
    ruleset = find(form.get("ruleset", DEFAULT))
    document: Json = {"name": ours(say("New table").key)}
    if "demo" in form:
        document = marked(ruleset.demo())
    if name := form.get("name", "").strip():
        document["name"] = name
    if options := ruleset.options_by_language.get(languages.language_of(request)):
        document["options"] = document.get("options", {}) | options
    return document | {"ruleset": ruleset.id}


@router.post("/tables/{table_id}/open")
async def open_table(request: Request, table_id: str, site: Host) -> Response:
    room = await site.hub.room(table_id)
    if solo.is_playing(request, room):
        return RedirectResponse(f"{site.root}/tables/{room.id}", 303)
    return admission.sign_in(request, room, await admission.another_secret(room, admission.GM_SEAT))


@router.post("/language")
async def choose_language(request: Request) -> Response:
    require_own_origin(request)
    response = Response(status_code=204)
    if (language := (await read_form(request)).get("language")) in languages.LANGUAGES:
        site_of(request).set_cookie(request, response, languages.COOKIE, str(language), "/")
    return response
