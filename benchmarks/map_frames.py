"""How long Chromium takes to apply a pushed move, and its frames while dragging and during effects, on a 100x100 board.

python -m benchmarks.map_frames [UNITS]
"""

import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import Page

from engine.board import Board, Edge, Square, export_board
from tests.kit.browser import Visitors, chromium, live, settled
from tests.kit.fights import finish
from tests.kit.server import Seat, Server

FRAME = 1000 / 60
MOVES = 60
DRAG_STEPS = 180

# From the socket's message until the page has swapped it, laid it out, and run its own handlers.
TIME_PUSHES = """
window.pushes = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (window.arrived = performance.now()));
  }
};
window.timePushes = () => document.addEventListener("entaku:pushed", () => {
  document.getElementById("grid").getBoundingClientRect();
  pushes.push(performance.now() - arrived);
});
"""

# One pointer move to each frame, as a mouse gives, made in the page so that the driver's round trips do not count.
TIME_FRAMES = """async ([x, y, steps]) => {
  const view = document.querySelector(".map-view");
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let step = 1; step <= steps; step++) {
    const [clientX, clientY] = [x + 150 * Math.sin(step / 20), y + 120 * Math.sin(step / 13)];
    view.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, pointerType: "mouse", clientX, clientY }));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""

# Until the show that the next push begins has ended.
TIME_SHOW = """() => {
  window.shown = (async () => {
    const gaps = [];
    while (!document.querySelector(".show-layer")) await new Promise(requestAnimationFrame);
    let last = await new Promise(requestAnimationFrame);
    while (document.querySelector(".show-layer")) {
      const now = await new Promise(requestAnimationFrame);
      gaps.push(now - last);
      last = now;
    }
    return gaps;
  })();
}"""
FIREBALL = {
    "timing": "Major",
    "check": "Opposed (Accuracy / Resistance)",
    "target": "Wide 2 (All)",
    "range": "4 Sq",
    "tags": ["Magic Attack", "Flame"],
    "effects": [{"damage": "5 + 3D", "type": "magic"}],
}


def dungeon(units: int) -> dict[str, object]:
    """Rooms of five squares by five, each with a door, and the bottom quarter under fog."""
    random, bare = Random(1), Board(100, 100)
    east = {Edge(at, at.step("east")) for at in bare.squares() if at.column % 5 == 4 and at.column < 99}
    south = {Edge(at, at.step("south")) for at in bare.squares() if at.row % 5 == 4 and at.row < 99}
    doors = frozenset(edge for edge in east if edge.first.row % 5 == 2)
    fog = frozenset(at for at in bare.squares() if at.row >= 75)
    board = Board(100, 100, walls=frozenset(east | south) - doors, doors=doors, fog=fog, ground="flagstones")
    places = [Square(51, 41), *(Square(random.randrange(100), random.randrange(35)) for _ in range(units - 1))]
    roster = {f"u{n}": {"side": "party" if n < 5 else "enemy", "at": str(at), "hp": 30} for n, at in enumerate(places)}
    roster["u0"] |= {"skills": ["fireball"], "accuracy": "9+3D", "initiative": 9}
    return {"ruleset": "log-horizon", "board": export_board(board), "units": roster, "skills": {"fireball": FIREBALL}}


def report(what: str, times: list[float], late: float) -> None:
    p95, over = statistics.quantiles(times, n=20)[-1], sum(time > late for time in times)
    print(f"{what:<28} median {statistics.median(times):5.1f} ms   p95 {p95:5.1f} ms   late {over}/{len(times)}")


def time_pushes(page: Page, gm: Seat) -> list[float]:
    page.evaluate("timePushes()")
    for move in range(MOVES):
        gm.do("place", unit="u1", at=str(Square(move, 36)))
        settled(gm, page)
    return list(page.evaluate("pushes"))


def time_drag(page: Page, across: int = 0) -> list[float]:
    """Drags the first token, or the map itself from so many pixels beside it."""
    box = page.locator('[data-unit="u0"]').bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 10, y)
    gaps = list(page.evaluate(TIME_FRAMES, [x, y, DRAG_STEPS]))
    assert page.locator(".map-ghost").count() == (0 if across else 1)
    page.mouse.move(x, y)
    page.mouse.up()
    return gaps


def time_effects(page: Page, gm: Seat) -> list[float]:
    """The first unit walks, and throws a fireball at three others, a few times over."""
    gm.do("start")
    finish(gm)
    for number, square in enumerate(("BB44", "BC44", "BC43"), 5):
        gm.do("place", unit=f"u{number}", at=square)
    fireball = {"action": "fireball", "square": "BC44"}
    gaps: list[float] = []
    for orders in ({"action": "run", "square": "AY41"}, fireball, {"action": "run", "square": "AZ42"}, fireball):
        page.evaluate(TIME_SHOW)
        gm.do("use", unit="u0", force=True, **orders)
        finish(gm)
        gaps += page.evaluate("shown")
    return gaps


def main(units: int) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = Server(Path(folder) / "data")
        try:
            gm = server.create(dungeon(units))
            page = Visitors(browser)("about:blank")
            page.add_init_script(TIME_PUSHES)
            page.goto(gm.url)
            live(page)
            print(f"100x100, {units} units, 3,800 walls and doors. One frame is {FRAME:.1f} ms.")
            report("a pushed move", time_pushes(page, gm), FRAME)
            report("drag, whole board in view", time_drag(page), 1.5 * FRAME)
            for _ in range(8):
                page.mouse.wheel(0, -150)
            report("drag, zoomed in", time_drag(page), 1.5 * FRAME)
            report("pan, zoomed in", time_drag(page, across=50), 1.5 * FRAME)
            report("effects, zoomed in", time_effects(page, gm), 1.5 * FRAME)
        finally:
            server.stop()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40)
