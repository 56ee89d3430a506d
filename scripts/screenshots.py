"""Take the README's picture, from the demo fight: python -m scripts.screenshots"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from engine.core.registry import find
from tests.kit.browser import Visitors, chromium, settled
from tests.kit.fights import finish
from tests.kit.server import ROOT, Seat, Server

GAP = 24


def picture(page: Page) -> Image.Image:
    page.wait_for_load_state("networkidle")
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def pass_turns_until(gm: Seat, unit: str) -> None:
    finish(gm)
    while (active := gm.view()["active"]) != unit:
        gm.do("end_turn", unit=active)
        finish(gm)


def take(server: Server, visit: Visitors) -> tuple[Image.Image, Image.Image]:
    gm = server.create(find("log-horizon").demo())
    mio, bram = gm.join("Mio", "mio"), gm.join("Bram", "bram")
    desk, phone = visit(mio.url), visit(bram.url, phone=True)
    gm.do("set_dice", faces=[4, 5, 3, 4, 2, 5, 3] * 20, secret=True)
    gm.do("start")
    finish(gm)
    gm.do("standby", unit="mio")
    finish(gm)
    gm.do("use", unit="ogre", action="run", square="E4")
    finish(gm)
    gm.do("use", unit="ogre", action="gatebar_swing", targets=["sela"])
    while not (asked := [prompt for prompt in gm.view()["prompts"] if "cover" in prompt["choices"]]):
        gm.do("proceed")
    settled(gm, phone)
    covering = picture(phone)

    bram.do("answer", prompt=asked[0]["id"], choose="cover")
    pass_turns_until(gm, "bram")
    bram.do("use", unit="bram", action="rimshot", targets=["ogre"])
    pass_turns_until(gm, "mio")
    bram.do("say", text="Keep it on me. Mio, don't overdo it.")
    settled(gm, desk)
    desk.locator("#actions").get_by_role("button", name="Cinder Bloom").click()
    desk.locator('#grid [data-unit="goblin_a"][data-pickable]').click()
    desk.locator('#grid [data-unit="goblin_b"][data-chosen]').wait_for()
    return picture(desk), covering


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        server = Server(Path(folder, "data"))
        try:
            desk, phone = take(server, Visitors(browser))
        finally:
            server.stop()
    both = Image.new("RGBA", (desk.width + GAP + phone.width, desk.height))
    both.paste(desk)
    both.paste(phone, (desk.width + GAP, (desk.height - phone.height) // 2))
    both.save(ROOT / "docs" / "pictures" / "table.png", optimize=True)


if __name__ == "__main__":
    main()
