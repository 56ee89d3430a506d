"""Film the README's picture, from the boss fight of the shipped scenario: python -m scripts.readme_picture

The page's animations are paused and stepped, so the film is as smooth on a slow machine as on a fast one.
"""

import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from tests.kit.browser import Visitors, chromium, live, menu, send, settled
from tests.kit.fights import finish
from tests.kit.server import ROOT, Seat, Server

FRAME_MS = 60
PATIENCE_MS = 120_000
# Each script's animation waits for `step`, which gives the milliseconds that are left of the show.
STEPPED = """{
  const [animate, made] = [Element.prototype.animate, []];
  Element.prototype.animate = function (...given) {
    made.push(animate.apply(this, given));
    made.at(-1).pause();
    return made.at(-1);
  };
  window.step = async (ms) => {
    await new Promise(requestAnimationFrame);
    const running = made.filter(({ playState }) => playState === "paused");
    for (const animation of running) animation.currentTime += ms;
    const show = running.find(({ effect }) => effect.target.id === "show");
    const left = show ? show.effect.getTiming().duration - show.currentTime : 0;
    if (left <= 0) show?.finish();
    return left;
  };
}"""
# The end of a show, in which only its last words still float. The next one may begin then.
LINGER_MS = 1000


class Film:
    def __init__(self, gm: Seat, page: Page) -> None:
        self.gm, self.page = gm, page
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def still(self, ms: int) -> None:
        self.frames.append(Image.open(BytesIO(self.page.screenshot(type="jpeg", quality=100))))
        self.durations.append(ms)

    def roll(self, leaving: int = 0) -> None:
        settled(self.gm, self.page)
        while self.page.evaluate("ms => step(ms)", FRAME_MS) > leaving:
            self.still(FRAME_MS)

    def act(self, unit: str, action: str, dice: list[int], **orders: object) -> None:
        while (active := self.gm.view()["active"]) != unit:
            self.gm.do("end_turn", unit=active)
            finish(self.gm)
        self.gm.do("set_dice", faces=dice, secret=True)
        self.gm.do("use", unit=unit, action=action, along=[], brisk=True, **orders)
        while self.gm.view()["prompts"]:
            self.roll(LINGER_MS)
            self.gm.do("proceed")
        self.roll(LINGER_MS // 2)


def lantern_room(server: Server, visit: Visitors) -> Film:
    """The GM opens the scene and shows the enemies' numbers. The camera has a seat with the whole party."""
    page = visit("about:blank")
    page.set_default_timeout(PATIENCE_MS)
    page.goto(server.host_link)
    page.get_by_role("button", name="Play the scenario").first.click()
    live(page)
    menu(page, re.compile("^Scenes"))
    send(page, page.locator(".scene", has_text="The Lantern Room").get_by_role("button", name="Bring the party"))
    page.get_by_role("button", name="Invite", exact=True).first.click()
    invite = page.locator('#sheet input[value*="/join/"]').first.input_value().rpartition("/")[2]
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "entaku_seat")
    gm = Seat(server, page.url.split("/tables/")[1].strip("/"), token, page.url, invite)
    page.goto("about:blank")
    for enemy in ("heron", "cage_a", "cage_b", "cage_c"):
        gm.do("edit", unit=enemy, form={"shown": True})

    camera = visit("about:blank", viewport={"width": 1360, "height": 820})
    camera.set_default_timeout(PATIENCE_MS)
    camera.add_init_script(STEPPED)
    camera.goto(gm.join("Party", "brannoc", "maren", "jet", "noor").url)
    live(camera)
    # The scripts that act are fetched last, and begin by laying an empty trail.
    camera.locator(".show-trail").wait_for(state="attached")
    return Film(gm, camera)


def play(film: Film) -> None:
    film.gm.do("start")
    finish(film.gm)
    film.roll(LINGER_MS)
    film.act("heron", "wing_of_embers", [5, 4, 2, 3, 6, 5], square="E7", after_move={"square": "E5"})
    dash = {"action": "dash", "square": "E5"}
    film.act("jet", "between_the_ribs", [6, 6, 2, 3, 5, 6, 4, 5], targets=["heron"], after_move=dash)
    film.act("noor", "cinder_bloom", [5, 4, 4, 6, 5, 3], square="G4")
    film.roll()
    film.still(2000)


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        server = Server(Path(folder, "data"))
        try:
            play(film := lantern_room(server, Visitors(browser)))
        finally:
            server.stop()
    first, *rest = film.frames
    path = ROOT / "docs" / "pictures" / "fight.webp"
    first.save(path, save_all=True, append_images=rest, duration=film.durations, quality=68, kmax=0, method=4)


if __name__ == "__main__":
    main()
