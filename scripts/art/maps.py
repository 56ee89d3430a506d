"""The fights' maps. Props and pieces are painted where the scene's own file puts them."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from scripts.art.paper import INK, Paper, blob, box, mix, oval, polygon

SQUARE = 140
Scene = dict[str, Any]


def _centres(places: str | list[str]) -> Iterator[tuple[float, float]]:
    for place in [places] if isinstance(places, str) else places:
        first, last = place.split(":")[0], place.split(":")[-1]
        for column, row in product(range(ord(first[0]), ord(last[0]) + 1), range(int(first[1:]), int(last[1:]) + 1)):
            yield (column - ord("A") + 0.5) * SQUARE, (row - 0.5) * SQUARE


def _puddle(paper: Paper, places: str | list[str], rim: str, colour: str) -> None:
    between = paper.random.uniform
    turns = [step * math.tau / 11 for step in range(11)]
    shapes = [
        blob((x + math.cos(turn) * between(64, 88), y + math.sin(turn) * between(64, 88)) for turn in turns)
        for x, y in _centres(places)
    ]
    for shape in shapes:
        paper.line(shape, rim, 12)
    for shape in shapes:
        paper.fill(shape, colour)


def _stones(paper: Paper, dark: str, light: str, size: int) -> None:
    between = paper.random.uniform
    for row, column in product(range(paper.size[1] // size + 1), range(-1, paper.size[0] // size + 1)):
        x, y, far = (column + row % 2 / 2) * size, row * size, size - 3
        corners = (
            (3, 3),
            (size / 2, 2),
            (far, 3),
            (far, size / 2),
            (far, far),
            (size / 2, far),
            (3, far),
            (2, size / 2),
        )
        stone = blob((x + across + between(-2, 2), y + down + between(-2, 2)) for across, down in corners)
        paper.fill(stone, mix(dark, light, between(0, 1)))


def _tuft(paper: Paper, x: float, y: float, size: float) -> None:
    for _ in range(11):
        with paper.moved(x, y, size * paper.random.uniform(0.6, 1), paper.random.uniform(0, 360)):
            paper.fill("M-4 0Q-8-24 6-46Q2-22 4 0Z", mix("#2f5c44", "#8cab5c", paper.random.random()))


def yard(paper: Paper, scene: Scene) -> None:
    between, props, (width, height) = paper.random.uniform, scene["props"], paper.size
    paper.fill(box(0, 0, width, height), "#34383c")
    _stones(paper, "#4c5058", "#62626a", 47)
    for _ in range(26):
        paper.glow(between(0, width), between(0, height), between(70, 170), "#3c5c3c", 0.65)
    shore = [(x, height - SQUARE + between(-10, 8)) for x in range(-80, width + 120, 60)]
    water = blob((*shore, (width + 200, height + 200), (-200, height + 200)))
    paper.line(water, "#3c382c", 44)
    paper.fill(water, paper.fade("#3c7480", "#16344c", "#16344c"))
    paper.line(water, "#a4d0cc", 3, 0.6)
    for _ in range(18):
        x, y = between(0, width), height - between(14, 100)
        paper.line(f"M{x + 40} {y}h{between(20, 70)}", "#a4d0cc", 2, 0.3)
        with paper.moved(x, y, between(0.6, 1.1), between(0, 360)):
            paper.cut("M0 0L16-6A17 17 0 1 0 16 6Z", "#54885a", 3, 1.5)
    _puddle(paper, props["oil"]["at"], "#2c2830", "#1e1a26")
    for (x, y), (size, colour) in product(
        _centres(props["oil"]["at"]), ((46, "#8a5ab0"), (36, "#3aa0a0"), (26, "#d0a848"))
    ):
        paper.line(f"M{x - size} {y}a{size} {size * 0.7} 0 0 1 {size * 1.6} {-size * 0.5}", colour, 5, 0.5)
    for (x, y), _ in product(_centres(props["reeds"]["at"]), range(11)):
        _tuft(paper, x + between(-48, 48), y + between(-48, 48), 0.9)
    for (x, y), (across, down) in product(_centres(props["barrels"]["at"]), ((-30, -28), (32, -20), (-4, 32))):
        paper.glow(x + across + 8, y + down + 10, 56, INK)
        paper.cut(oval(x + across, y + down, 32), "#a06c3c", 5)
        paper.line(oval(x + across, y + down, 26), "#4a4650", 4)
        paper.line(f"M{x + across - 9} {y + down - 22}v44m18 0v-44", "#6a4228", 2)
    store = list(_centres(scene["board"]["solid"]))
    left, bottom = store[0][0] - SQUARE / 2, store[-1][1] + SQUARE / 2
    paper.fill(box(left - 14, 0, width, bottom + 20), INK, 0.45)
    with paper.inside(box(left, 0, width, bottom)):
        for row, column in product(range(int(bottom // 28), -1, -1), range(13)):
            x, tile = left + column * 38 - row % 2 * 19, mix("#8c4a3c", "#b86c4c", between(0, 1))
            paper.cut(f"M{x} {row * 28 - 16}h38v32q-19 22-38 0Z", tile, 4, 2)
    paper.line(box(left, -9, width, bottom + 9), "#3a2422", 9)
    for wall in scene["board"]["walls"]:
        x, y = next(_centres(wall.split("|")[0]))
        paper.cut(box(x + SQUARE / 2 - 9, y - SQUARE / 2, 18, SQUARE), "#8a6240", 4)
    paper.cut(box(SQUARE, -6, SQUARE * 2, 50), "#8a6240", 5)
    paper.line(f"M{SQUARE} 12h{SQUARE * 2}m0 16h{-SQUARE * 2}", "#543826", 2)
    paper.glow(SQUARE * 2, 40, 520, "#ffb85c", 0.5)
    paper.glow(left, bottom, 360, "#ffb85c", 0.35)


def tower(paper: Paper, scene: Scene) -> None:
    between, props, (width, height) = paper.random.uniform, scene["props"], paper.size
    paper.fill(box(0, 0, width, height), "#3a343e")
    _stones(paper, "#5c5460", "#746a70", 70)
    for size, thick in ((400, 9), (380, 3), (150, 5)):
        paper.line(oval(width / 2, height / 2, size), "#c89c4c", thick, 0.5)
    for ray in range(16):
        with paper.moved(width / 2, height / 2, 1 - ray % 2 * 0.35, ray * 22.5):
            paper.fill(polygon(((-16, -156), (0, -370), (16, -156))), "#c89c4c", 0.22)
    _puddle(paper, props["pool"]["at"], "#39485c", "#3f7c9c")
    for (x, y), size in product(_centres(props["pool"]["at"]), (12, 26, 42)):
        paper.line(oval(x + 8, y - 6, size), "#cfeeff", 2, 0.6 - size / 100)
    _puddle(paper, props["fire"]["at"], "#3a2426", "#6c2c1e")
    for (x, y), (across, down) in product(_centres(props["fire"]["at"]), ((-34, -12), (30, -20), (-22, 46), (36, 40))):
        paper.flame(x + across, y + down, between(14, 22), 4)
    for unit in scene["units"].values():
        if unit["like"] == "fire_cage":
            x, y = next(_centres(unit["at"]))
            paper.glow(x, y, 220, "#ffb347", 0.5)
            paper.cut(oval(x, y, 62), "#b88a44", 5)
            paper.fill(oval(x, y, 50), "#34262c")
    with paper.moved(*next(_centres(props["bell"]["at"]))):
        paper.glow(8, 12, 90, INK)
        paper.cut(oval(0, 0, 52), "#4fa08e", 9)
        paper.cut(oval(0, 0, 33), "#6cbca4", 6)
        paper.cut(box(-66, -9, 132, 18), "#7a4c34", 3)
    with paper.moved(*next(_centres(props["chair"]["at"]))):
        paper.cut(oval(0, 0, 68), "#3c5c6c", 2)
        paper.line(oval(0, 0, 58), "#d8c090", 3)
        paper.cut(box(-30, -34, 66, 68), "#a8505a", 6)
        paper.cut("M-32-46H50V46H-32V32H30V-32H-32Z", "#7c3844", 4)
        paper.cut(oval(-50, -10, 13, 7) + oval(-50, 10, 13, 7), "#e0c088", 2, 2)
    solid = list(_centres(scene["board"]["solid"]))
    walls = "".join(box(x - SQUARE / 2, y - SQUARE / 2, SQUARE, SQUARE) for x, y in solid)
    paper.line(walls + box(0, 0, width, height), INK, 44, 0.3)
    paper.line(walls + box(0, 0, width, height), "#948a8c", 14)
    paper.fill(walls, "#161826")
    with paper.inside(walls):
        _stones(paper, "#20243a", "#2c3048", 47)
    with paper.moved(width / 2, SQUARE / 2):
        paper.cut(oval(0, 0, 62), "#d9a648", 5)
        paper.fill(oval(0, 0, 50), paper.fade("#ffffff", "#ffe9a8", "#ffa63c", radial=True))
        paper.line(oval(0, 0, 36) + oval(0, 0, 20), "#d9a648", 2)
        paper.glow(0, 0, 420, "#ffd98a", 0.55)
    for step in range(4):
        stair = box(width / 2 - 62, height - 120 + step * 30, 124, 30)
        paper.cut(stair, mix("#746a70", INK, 0.15 + step * 0.2), 4, 2)


MAPS = {"map-yard": ("04-yard", yard), "map-tower": ("07-heron", tower)}
