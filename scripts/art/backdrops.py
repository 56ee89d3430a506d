"""The story scenes' pictures, 1600 by 900. A phone shows only the middle third, so what matters is there."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from scripts.art.heron import wading
from scripts.art.paper import Paper, box, mix, oval, polygon

HORIZON, WARM = 520, "#ffc866"


class Hour(NamedTuple):
    sky: tuple[str, ...]
    dark: str
    stars: int

    @property
    def haze(self) -> str:
        return self.sky[-2]

    def at(self, nearness: float) -> str:
        return mix(self.haze, self.dark, nearness)


DUSK = Hour(("#2b2a5c", "#6b4680", "#d9737a", "#ffc890"), "#1f1630", 40)
NIGHT = Hour(("#0a1230", "#16305a", "#35688a", "#6fa5ac"), "#070d1e", 170)
DAWN = Hour(("#6f9fd0", "#b9bfe2", "#f6bfb8", "#fff0c4"), "#4a3c5c", 0)


def _ridge(paper: Paper, top: float, rise: float, colour: str) -> None:
    shift = paper.random.uniform(0, 9)
    crest = (
        (x, top - rise * (1 + math.sin(x / 230 + shift) * 0.7 + math.sin(x / 83 + shift * 2) * 0.25))
        for x in range(0, 1601, 10)
    )
    paper.fill(polygon((*crest, (1600, HORIZON + 2), (0, HORIZON + 2))), colour)


def _land(paper: Paper, hour: Hour, orb: tuple[int, int, int]) -> None:
    between, (x, y, size) = paper.random.uniform, orb
    paper.fill(box(0, 0, 1600, HORIZON + 1), paper.fade(*hour.sky))
    for _ in range(hour.stars):
        paper.fill(oval(between(0, 1600), between(0, 330), between(0.8, 2)), "#ffffff", between(0.25, 0.9))
    paper.glow(x, y, size * 5, "#fff2d0", 0.5)
    paper.fill(oval(x, y, size), "#fff4d8")
    for _ in range(11):
        left, top, long = between(-200, 1500), between(90, 420), between(240, 520)
        cloud = f"M{left} {top}q{long * 0.15}-22 {long * 0.3}-16q{long * 0.15}-30 {long * 0.34}-4"
        paper.fill(f"{cloud}q{long * 0.2} 0 {long * 0.36} 20Z", mix(hour.haze, hour.sky[-1], top / 500), 0.3)
    _ridge(paper, 490, 34, hour.at(0.14))
    _ridge(paper, 512, 15, hour.at(0.32))
    paper.fill(box(0, HORIZON, 1600, 380), paper.fade(mix(hour.haze, hour.sky[-1], 0.5), hour.sky[1], hour.sky[0]))
    _reflection(paper, x, HORIZON + 6, size, "#fff2d0")
    for _ in range(70):
        paper.line(f"M{between(0, 1600)} {between(530, 900)}h{between(30, 150)}", hour.sky[-1], 2, between(0.05, 0.2))


def _reflection(paper: Paper, x: float, top: float, half: float, colour: str) -> None:
    for step in range(18):
        reach = half * paper.random.uniform(0.3, 1.2)
        left = x - reach + paper.random.uniform(-10, 10)
        paper.line(f"M{left} {top + step * 12}h{reach * 2}", colour, 3.5, 0.6 - step * 0.03)


def _reeds(paper: Paper, left: float, right: float, foot: float, tall: float, colour: str, count: int) -> None:
    between = paper.random.uniform
    for number in range(count):
        x = between(left, right)
        high = tall * between(0.5, 1) * (0.35 + 0.65 * math.sin(math.pi * (x - left) / (right - left)))
        lean, wide = between(-0.25, 0.3) * high, tall / 55
        if number % 6:
            paper.fill(
                f"M{x - wide} {foot}q0 {-high * 0.6} {lean} {-high}Q{x} {foot - high * 0.5} {x + wide} {foot}Z", colour
            )
        else:
            paper.line(f"M{x} {foot}l{lean * 0.3} {-high * 1.1}", colour, wide * 0.6)
            paper.line(f"M{x + lean * 0.25} {foot - high * 0.92}l{lean * 0.03} {-high * 0.11}", colour, wide * 2.2)


def _mist(paper: Paper, hour: Hour, y: float, strength: float) -> None:
    for x in range(0, 1700, 330):
        paper.glow(x, y + paper.random.uniform(-24, 24), 460, hour.sky[-1], strength, 70)


def _tower(paper: Paper, x: float, foot: float, scale: float, colour: str, lit: bool = True) -> None:
    with paper.moved(x, foot, scale):
        paper.fill("M-150 0l40-34l30 10l30-30H50l34 26l30-8l46 36Z", colour)
        paper.fill("M-52-40L-34-290H-52v-14H52v14H34L52-40ZM-44-358L0-404L44-358ZM-2-400v-26h4v26Z", colour)
        if lit:
            paper.glow(0, -330, 300, "#ffb347", 0.7)
            paper.glow(0, -330, 620, "#ffe0a0", 0.5, 34)
            paper.fill(box(-30, -358, 60, 54) + box(-5, -230, 10, 22) + box(-5, -140, 10, 22), "#fff0b8")
        paper.line("M-30-358v54M-10-358v54M10-358v54M30-358v54M-50-304v-16H50v16", colour, 4)


def _house(paper: Paper, x: float, floor: float, scale: float, colour: str, window: str) -> None:
    with paper.moved(x, floor, scale, paper.random.uniform(-2, 2), paper.random.random() < 0.5):
        paper.line("M-70 0V90M-24 0V90M26 0V90M70 0V90M-70 14L-24 70M70 14L26 70M-96 0H96", colour, 7)
        paper.fill(box(-76, -110, 152, 110) + box(36, -216, 20, 70), colour)
        paper.line("M-72-22H72M-72-44H72M-72-66H72M-72-88H72", mix(colour, WARM, 0.07), 2)
        roof = "M-106-92Q-50-140-8-222Q50-140 106-92Q0-112-106-92Z"
        paper.fill(roof, mix(colour, "#c8846a", 0.16))
        paper.line("M-106-92Q-50-140-8-222", mix(colour, WARM, 0.35), 3)
        paper.line("M46-226q-16-26 6-48t0-54", "#ffffff", 12, 0.08)
        for left, top in ((-50, -76), (20, -76), (-18, -160)):
            paper.glow(left + 13, top + 16, 52, window, 0.4)
            paper.fill(f"M{left} {top + 34}v-22a13 13 0 0 1 26 0v22Z", window)
            paper.line(f"M{left + 13} {top}v34M{left} {top + 17}h26", colour, 2.5)


def _lamp(paper: Paper, x: float, foot: float, scale: float, colour: str, lit: bool) -> None:
    with paper.moved(x, foot, scale):
        paper.fill("M-13 0L-6-290H6L13 0ZM-34-356L0-388L34-356ZM-22-298H22v10H-22Z", colour)
        paper.fill("M-26-356H26L18-298H-18Z", "#ffe2a0" if lit else colour, 0.85 if lit else 0.25)
        if lit:
            paper.flame(0, -302, 22, 10)
        paper.line("M-26-356L-18-298M26-356L18-298M0-388v-12M-4-250q-30-10-18-40M4-250q30-10 18-40", colour, 4)
    if lit:
        _reflection(paper, x, foot + 70 * scale, 26 * scale, WARM)


def quay(hour: Hour, lit: int, paper: Paper) -> None:
    _land(paper, hour, (930, 210, 92) if hour is NIGHT else (960, 448, 54))
    _tower(paper, 1230, 524, 0.3, hour.at(0.4), hour is not DAWN)
    _reeds(paper, 1000, 1700, 548, 50, hour.at(0.42), 170)
    if hour is DAWN:
        with paper.moved(1040, 590):
            paper.fill("M-170-40Q0-20 190-52L150 8H-136Z" + box(-4, -290, 8, 260), hour.at(0.8))
            paper.fill("M10-280Q150-200 140-70L10-60ZM-10-260Q-70-160-130-70L-10-62Z", "#c8604e")
            paper.fill("".join(oval(x, -38, 21, 15) for x in range(-110, 130, 34)), "#e8cc94")
        for x, y in ((620, 150), (670, 180), (720, 136), (1180, 220)):
            paper.line(f"M{x} {y}q12-12 22 2q10-14 22-2", hour.at(0.7), 3)
    for x, y, scale in ((390, 506, 0.5), (270, 496, 0.66), (120, 492, 0.7)):
        _house(paper, x, y, scale, hour.at(0.52), mix(WARM, hour.haze, 0.3 if lit else 1))
    _mist(paper, hour, 545, 0.5 if hour is NIGHT else 0.3)
    if hour is NIGHT:
        with paper.moved(1040, 730, 1.02):
            wading(paper, "#0f2634")
    for x, y, scale in ((310, 580, 0.95), (140, 596, 1.25), (-50, 620, 1.55)):
        _house(paper, x, y, scale, hour.at(0.82), WARM if lit else hour.at(0.6))
    wood = hour.at(0.93)
    paper.fill("M0 690L880 652v18L0 730Z", wood)
    for x in range(20, 880, 70):
        paper.line(f"M{x} {690 - x * 0.055}v{130 - x * 0.06}", wood, 14 - x / 160)
    for number, x in enumerate((790, 722, 664, 606, 548, 490, 432)):
        _lamp(paper, x, 694 - x * 0.044, 1.05 if number == 0 else 0.68, wood, number < lit)
    paper.fill("M900 744Q1010 764 1130 736Q1100 786 1010 786Q930 786 900 744Z", wood)
    paper.line("M870 664Q880 730 906 746", wood, 2.5)
    _mist(paper, hour, 740, 0.28 if hour is NIGHT else 0.1)
    _reeds(paper, 1240, 1800, 910, 420, hour.dark, 110)
    _reeds(paper, -200, 260, 910, 240, hour.dark, 70)


def marsh(title: bool, heron: bool, paper: Paper) -> None:
    hour, between = DUSK if title else NIGHT, paper.random.uniform
    _land(paper, hour, (810, 330, 190) if title else (430, 170, 48))
    _tower(paper, *((1230, 530, 0.5) if title else (850, 540, 0.95)), hour.at(0.6))
    _reflection(paper, 1230 if title else 850, 550, 34, WARM)
    for depth, (foot, tall) in enumerate(((560, 70), (620, 140), (730, 250))):
        colour = hour.at(0.42 + depth * 0.2)
        for left, right in ((-200, 660 - depth * 80), (1000 + depth * 70, 1800)):
            paper.fill(oval((left + right) / 2, foot, (right - left) / 2, 9), colour)
            _reeds(paper, left, right, foot, tall, colour, 220 - depth * 40)
        _mist(paper, hour, foot, 0.2)
    if heron:
        with paper.moved(840, 690, 0.95):
            wading(paper, hour.dark)
        for ring in (40, 80, 130):
            paper.line(oval(860, 690, ring, ring / 8), hour.sky[-1], 2, 0.4)
    elif title:
        _lamp(paper, 810, 640, 1, hour.dark, True)
        paper.fill(oval(810, 644, 96, 10), hour.dark)
        _reeds(paper, 730, 890, 644, 90, hour.dark, 40)
    else:
        for x, y, tall in ((680, 660, 90), (960, 620, 60), (770, 580, 36)):
            paper.line(f"M{x} {y}l4 {-tall}", hour.at(0.85), tall / 11)
            paper.fill(polygon(((x + 4, y - tall), (x + tall / 2, y - tall * 0.8), (x + 3, y - tall * 0.7))), "#8c4a4c")
    _reeds(paper, -260, 380, 910, 560, hour.dark, 120)
    _reeds(paper, 1240, 1860, 910, 560, hour.dark, 120)
    for _ in range(36):
        paper.glow(between(100, 1500), between(440, 800), between(6, 14), "#f4ffa8")


def inn(paper: Paper) -> None:
    between, beam = paper.random.uniform, "#33201f"
    paper.fill(box(0, 0, 1600, 900), paper.fade("#4a2c2a", "#94603e", "#6a4030"))
    paper.fill(box(0, 660, 1600, 240), paper.fade("#5c3828", "#2a1a1c"))
    for x in range(-1200, 2900, 170):
        paper.line(f"M{800 + (x - 800) * 0.45} 660L{x} 900", beam, 3, 0.6)
    paper.fill(box(0, 520, 1600, 140), "#4c2e26")
    paper.line("".join(f"M{x} 524v134" for x in range(0, 1600, 46)) + "M0 520H1600", beam, 4)
    window = "M170 480V290a130 130 0 0 1 260 0V480Z"
    paper.fill(window, paper.fade(*NIGHT.sky))
    with paper.inside(window):
        _reeds(paper, 100, 500, 484, 70, NIGHT.at(0.6), 70)
        _lamp(paper, 350, 520, 0.56, NIGHT.dark, True)
    paper.line(window + "M300 160V480M170 370H430M150 486H450", beam, 14)
    hearth = "M660 0H940V300L1020 340V680H580V340L660 300Z"
    paper.fill(hearth, "#4a3a3c")
    with paper.inside(hearth):
        for row in range(16):
            for x in range(540 + row % 2 * 38, 1040, 76):
                stone = mix("#6c5858", "#96786a", between(0, 1))
                paper.fill(box(x + 8, row * 43 + 8, 60, 27), stone)
                paper.line(box(x + 8, row * 43 + 8, 60, 27), stone, 10)
    paper.fill("M670 680V520a130 110 0 0 1 260 0V680Z", "#1c1016")
    for x, size in ((745, 44), (858, 50), (800, 72)):
        paper.flame(x, 664, size, 3)
    paper.line("M720 670L870 656M736 654L884 672", beam, 18)
    paper.line("M800 410V480", "#120c10", 5)
    paper.fill("M750 490H850C876 570 724 570 750 490Z", "#1c1418")
    paper.fill(box(556, 336, 488, 28), beam)
    for x, colour in ((610, "#7a3a2c"), (660, "#7a3a2c"), (900, "#3c4a3c"), (950, "#3c4a3c")):
        paper.cut(f"M{x} 336v-66h30v42q26 4 26 24Z", colour, 5, 2)
    paper.cut(oval(800, 230, 62), "#c8a05a", 8)
    paper.fill("M774 192h34v48q32 4 32 28h-66Z", beam)
    for y in (270, 390, 510):
        paper.fill(box(1150, y, 340, 14), beam)
        for x in range(1175, 1480, 42):
            tall, glass = between(44, 84), paper.random.choice(("#4f8a68", "#b8703a", "#d8c8a4", "#5a6f9c"))
            paper.cut(
                f"M{x - 14} {y}v{-tall * 0.6}l9-12V{y - tall - 8}h10V{y - tall * 0.6 - 12}l9 12V{y}Z", glass, 5, 2
            )
    paper.line("M0 50H1600M70 0V660M520 0V660M1090 0V660M1540 0V660M520 170L410 60M1090 170L1200 60", beam, 38)
    for x in (600, 1000, 1330):
        paper.line(f"M{x} 60V140", "#1c1016", 3)
        paper.flame(x, 190, 18, 9)
        paper.line(f"M{x - 20} 150h40l-5 44h-30Zl20-14l20 14", "#1c1016", 5)
    paper.glow(800, 610, 620, "#ff9a3c", 0.5, 420)
    for x in (230, 1370):
        paper.fill(box(x - 22, 720, 44, 180) + oval(x, 722, 270, 46), "#24161a")
        paper.cut(oval(x, 706, 270, 44), "#8a5634", 8)
        paper.cut(oval(x + 20, 696, 64, 22), "#e0a858", 6)
        paper.line(f"M{x - 10} 690l14 8M{x + 14} 686l14 8M{x + 38} 686l14 8", "#9a5a24", 3)
        for left in (x - 140, x + 130):
            paper.line(f"M{left + 40} 664q28 14 0 32", "#8c8c98", 7)
            paper.cut(box(left, 652, 42, 56), "#a8a4ac", 8)
            paper.fill(oval(left + 21, 652, 24, 10), "#fff4d8")
    paper.fill(box(0, 0, 1600, 900), paper.fade("#140a1400", "#140a1400", "#140a1430", "#140a14b0", radial=True))


def lantern_room(paper: Paper) -> None:
    iron = "#111626"
    _land(paper, NIGHT, (800, 190, 64))
    for x in range(690, 920, 36):
        paper.glow(x, 508, 26, WARM)
        paper.fill(oval(x, 508, 3.5), "#fff8dc")
        _reflection(paper, x, 528, 5, WARM)
    _mist(paper, NIGHT, 560, 0.2)
    arches = "".join(f"M{x} 600V250a170 190 0 0 1 340 0V600Z" for x in range(-170, 1600, 400))
    paper.parts.append(f'<path d="{box(0, 0, 1600, 900)}{arches}" fill="#1c2338" fill-rule="evenodd"/>')
    paper.line(arches, "#39445e", 12)
    paper.line("".join(f"M{x} 330h340M{x + 85} 90V600M{x + 255} 90V600" for x in range(-170, 1600, 400)), iron, 5)
    paper.fill(box(0, 640, 1600, 260), paper.fade("#2c3650", "#12162a"))
    paper.line("M0 640H1600M0 700H1600M0 790H1600", iron, 3, 0.7)
    for x in range(-170, 1600, 400):
        paper.fill(polygon(((x, 650), (x + 340, 650), (x * 1.5 + 110, 900), (x * 1.5 - 400, 900))), "#9fd0e0", 0.09)
    for x, y in ((330, 250), (1270, 220), (560, 130)):
        with paper.moved(x, y):
            paper.line("M0-300V0M-56 150V60a56 60 0 0 1 112 0V150ZM-26 150V60Q-26 10 0 0M26 150V60Q26 10 0 0", iron, 7)
            paper.line("M56 70l50 16v84l-50-20M81 78v82", iron, 5)
    with paper.moved(1010, 720):
        paper.cut("M-70-90V-250Q0-310 70-250V-90Z", "#6a3440", 14)
        paper.line("M-70-60V0M70-60V0", "#2e1e22", 14)
        paper.cut("M-96-150h30v50H66v-50h30v96H-96Z", "#7c404a", 8)
    paper.glow(800, 690, 340, "#ffb347", 0.4, 130)
    for _ in range(40):
        paper.glow(paper.random.gauss(800, 190), paper.random.uniform(330, 720), paper.random.uniform(4, 9), WARM)


BACKDROPS: dict[str, Callable[[Paper], None]] = {
    # The players see this one first, so it does not give the thief away.
    "title": partial(marsh, True, False),
    "cover": partial(marsh, True, True),
    "quay-dusk": partial(quay, DUSK, 1),
    "inn": inn,
    "quay-night": partial(quay, NIGHT, 0),
    "marsh": partial(marsh, False, False),
    "lantern-room": lantern_room,
    "quay-dawn": partial(quay, DAWN, 7),
}
