"""Paint the map's grounds into static/img/map/: seamless tiles, eight squares to a side.

python scripts/paint_grounds.py
"""

import math
from collections.abc import Callable
from itertools import product
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

FOLDER = Path(__file__).resolve().parent.parent / "static" / "img" / "map"
# Painted at twice the size that is saved, for smooth edges.
SIDE = 1536
SQUARE = SIDE // 8
Colour = tuple[int, int, int, int]
Points = list[tuple[float, float]]
SHADOW = (0, 0, 0, 70)


class Tile:
    """A canvas whose opposite sides meet."""

    def __init__(self, seed: str, dark: str, light: str) -> None:
        self.random = Random(seed)
        self.image = ImageOps.colorize(self.clouds(), dark, light)

    def noise(self, cells: int) -> Image.Image:
        patch = Image.frombytes("L", (cells, cells), self.random.randbytes(cells * cells))
        tiled = Image.new("L", (cells * 3, cells * 3))
        for x, y in product(range(3), repeat=2):
            tiled.paste(patch, (x * cells, y * cells))
        return tiled.resize((SIDE, SIDE), Image.Resampling.BICUBIC, (cells, cells, cells * 2, cells * 2))

    def clouds(self) -> Image.Image:
        clouds = self.noise(4)
        for cells, weight in ((9, 0.4), (22, 0.24), (60, 0.14), (190, 0.09)):
            clouds = Image.blend(clouds, self.noise(cells), weight)
        return ImageOps.autocontrast(clouds)

    def patches(self, other: "Tile", above: int, sharpness: int = 7) -> None:
        mask = self.clouds().point(lambda level: max(0, min(255, (level - above) * sharpness)))
        self.image = Image.composite(other.image, self.image, mask)

    def weather(self, strength: float) -> None:
        stains = ImageChops.overlay(self.image, self.clouds().convert("RGB"))
        self.image = Image.blend(self.image, stains, strength)

    def shape(self, points: Points, colour: Colour, line: int = 0) -> None:
        pen = ImageDraw.Draw(self.image, "RGBA")
        for across, down in product((-SIDE, 0, SIDE), repeat=2):
            moved = [(x + across, y + down) for x, y in points]
            if line:
                pen.line(moved, colour, line, joint="curve")
            else:
                pen.polygon(moved, colour)

    def scatter(self, count: int, paint: Callable[[float, float], None]) -> None:
        for _ in range(count):
            paint(self.random.uniform(0, SIDE), self.random.uniform(0, SIDE))

    def blob(self, x: float, y: float, size: float, colour: Colour) -> None:
        radii = (size * self.random.uniform(0.7, 1.1) for _ in range(8))
        rim = [(x + r * math.cos(n * math.tau / 8), y + r * math.sin(n * math.tau / 8)) for n, r in enumerate(radii)]
        self.shape([(px + size / 4, py + size / 3) for px, py in rim], SHADOW)
        self.shape(rim, colour)
        self.shape([((px + x) / 2 - size / 6, (py + y) / 2 - size / 5) for px, py in rim], (255, 255, 255, 22))

    def pebbles(self, count: int, colour: Colour, largest: int = 12) -> None:
        self.scatter(count, lambda x, y: self.blob(x, y, 3 + largest * self.random.random() ** 3, colour))

    def tufts(self, count: int, colour: Colour) -> None:
        def tuft(x: float, y: float) -> None:
            for blade in range(-1, self.random.randint(1, 3)):
                tip = x + blade * 8 + self.random.uniform(-4, 4), y - self.random.uniform(10, 24)
                self.shape([(x + blade * 3 - 2, y), tip, (x + blade * 3 + 2, y)], colour)

        self.scatter(count, tuft)

    def cracks(self, count: int, colour: Colour, step: int = 16) -> None:
        def crack(x: float, y: float) -> None:
            heading, points = self.random.uniform(0, math.tau), [(x, y)]
            for _ in range(self.random.randint(3, 9)):
                heading += self.random.uniform(-0.8, 0.8)
                points.append((points[-1][0] + step * math.cos(heading), points[-1][1] + step * math.sin(heading)))
            self.shape(points, colour, line=3)

        self.scatter(count, crack)

    def ripples(self, count: int, colour: Colour) -> None:
        def ripple(x: float, y: float) -> None:
            length = self.random.randint(8, 22)
            crest = [(x + n * 11, y + n * 2.5 + 9 * math.sin(n / 3 + x)) for n in range(length)]
            swell = [(px, py + 8 * math.sin(math.pi * n / length)) for n, (px, py) in enumerate(crest)]
            self.shape(crest + swell[::-1], colour)

        self.scatter(count, ripple)

    def slab(self, x: float, y: float, width: float, height: float) -> None:
        corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)
        self.shape(list(corners), (*(self.random.choice((0, 255)),) * 3, self.random.randint(0, 20)))
        self.shape([(x + 5, y + height - 4), (x + 5, y + 5), (x + width - 4, y + 5)], (255, 255, 255, 22), line=4)
        self.shape(list(corners), (10, 12, 16, 105), line=5)

    def save(self, name: str) -> None:
        small = self.image.filter(ImageFilter.SMOOTH).reduce(2)
        small.save(FOLDER / f"{name}.webp", quality=72, method=6)


def meadow() -> Tile:
    tile = Tile("meadow", "#24412c", "#45683a")
    tile.patches(Tile("earth", "#46492f", "#635c3e"), above=172, sharpness=4)
    tile.tufts(1100, (18, 44, 26, 95))
    tile.tufts(800, (130, 170, 92, 75))
    tile.pebbles(46, (118, 124, 114, 235))
    for petals in ((236, 232, 205, 190), (232, 200, 96, 180), (170, 160, 226, 170)):
        tile.pebbles(26, petals, largest=2)
    return tile


def forest() -> Tile:
    tile = Tile("forest", "#15291f", "#2f4a2c")
    tile.patches(Tile("loam", "#2b261b", "#493b27"), above=120, sharpness=4)
    tile.cracks(60, (96, 74, 46, 170), step=9)
    for leaves in ((122, 88, 40, 130), (98, 104, 44, 130), (120, 62, 36, 120)):
        tile.pebbles(260, leaves, largest=7)
    tile.tufts(600, (84, 132, 76, 85))
    return tile


def flagstones() -> Tile:
    tile = Tile("flagstones", "#3a4049", "#565d66")
    half = SQUARE // 2
    layouts = (
        [(0, 0, 2, 2)],
        [(0, 0, 2, 1), (0, 1, 1, 1), (1, 1, 1, 1)],
        [(0, 0, 1, 2), (1, 0, 1, 1), (1, 1, 1, 1)],
        [(0, 0, 2, 1), (0, 1, 2, 1)],
        [(0, 0, 1, 1), (0, 1, 1, 1), (1, 0, 1, 2)],
    )
    for column, row in product(range(8), repeat=2):
        for x, y, width, height in tile.random.choice(layouts):
            tile.slab(column * SQUARE + x * half, row * SQUARE + y * half, width * half, height * half)
    tile.cracks(50, (14, 16, 20, 110), step=11)
    tile.pebbles(70, (96, 102, 110, 220), largest=6)
    tile.weather(0.25)
    return tile


def ruins() -> Tile:
    tile = flagstones()
    tile.patches(meadow(), above=112, sharpness=12)
    tile.tufts(260, (110, 156, 84, 110))
    tile.pebbles(40, (104, 110, 114, 255), largest=18)
    return tile


def cave() -> Tile:
    tile = Tile("cave", "#24222a", "#4d4749")
    tile.patches(Tile("damp", "#1a2229", "#2a3740"), above=176, sharpness=10)
    tile.cracks(90, (8, 8, 12, 120), step=22)
    tile.pebbles(330, (84, 79, 82, 240), largest=17)
    return tile


def sand() -> Tile:
    tile = Tile("sand", "#7a6240", "#a58b5c")
    tile.ripples(240, (70, 48, 22, 36))
    tile.ripples(160, (255, 236, 190, 28))
    tile.pebbles(70, (128, 108, 84, 240), largest=9)
    tile.tufts(22, (84, 84, 44, 170))
    return tile


def snow() -> Tile:
    tile = Tile("snow", "#7489a1", "#b3c2d2")
    tile.ripples(110, (56, 80, 120, 24))
    tile.ripples(110, (255, 255, 255, 34))
    tile.pebbles(26, (84, 94, 108, 240), largest=14)
    tile.tufts(40, (70, 70, 62, 140))
    return tile


def planks() -> Tile:
    tile = Tile("planks", "#46311f", "#5f452c")
    tile.scatter(1700, lambda x, y: tile.shape([(x, y), (x + 70, y + 2), (x + 150, y)], (24, 14, 6, 34), line=2))
    width = SQUARE // 3
    for row in range(24):
        start = tile.random.uniform(0, SIDE)
        for x in (start + piece * SIDE / 3 for piece in range(3)):
            tile.slab(x % SIDE, row * width, SIDE / 3, width)
            for nail in (0.3, 0.7):
                tile.blob((x + 16) % SIDE, (row + nail) * width, 3.5, (26, 22, 20, 220))
    tile.weather(0.2)
    return tile


if __name__ == "__main__":
    for ground in (meadow, forest, flagstones, ruins, cave, sand, snow, planks):
        ground().save(ground.__name__)
