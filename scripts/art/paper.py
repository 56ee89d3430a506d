"""A sheet of SVG, and the few strokes that every picture is made of."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random

Points = Iterable[tuple[float, float]]
INK = "#231a2e"


def mix(one: str, other: str, share: float) -> str:
    channels = (int(one[at : at + 2], 16) * (1 - share) + int(other[at : at + 2], 16) * share for at in (1, 3, 5))
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def shade(colour: str, share: float = 0.22) -> str:
    return mix(colour, "#3a1c4a", share)


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    arc = f"a{across} {down or across} 0 1 0"
    return f"M{x - across} {y}{arc} {2 * across} 0{arc} {-2 * across} 0Z"


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x} {y}h{width}v{height}h{-width}Z"


def polygon(points: Points) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"


def blob(points: Points) -> str:
    """A closed curve that rounds every corner."""
    corners = list(points)
    pairs = list(zip(corners, corners[1:] + corners[:1], strict=True))
    middles = [f"{(a[0] + b[0]) / 2:.1f} {(a[1] + b[1]) / 2:.1f}" for a, b in pairs]
    curves = (f"Q{x:.1f} {y:.1f} {middle}" for (x, y), middle in zip(corners, middles, strict=True))
    return f"M{middles[-1]}{''.join(curves)}Z"


class Paper:
    def __init__(self, width: int, height: int, seed: str = "") -> None:
        self.size, self.view, self.random = (width, height), f"0 0 {width} {height}", Random(seed)
        self.parts: list[str] = []

    def _defined(self, tag: str, attributes: str, inside: str) -> str:
        name = f"d{len(self.parts)}"
        self.parts.append(f'<{tag} id="{name}" {attributes}>{inside}</{tag}>')
        return f"url(#{name})"

    def fade(self, *colours: str, radial: bool = False) -> str:
        """From top to bottom, or from the middle outward. A colour may end in two digits of opacity."""
        stops = "".join(f'<stop offset="{n / (len(colours) - 1)}" stop-color="{c}"/>' for n, c in enumerate(colours))
        return self._defined(*(("radialGradient", "") if radial else ("linearGradient", 'x2="0" y2="1"')), stops)

    def fill(self, path: str, colour: str, opacity: float = 1) -> None:
        self.parts.append(f'<path d="{path}" fill="{colour}" opacity="{opacity:.2f}"/>')

    def line(self, path: str, colour: str, width: float, opacity: float = 1) -> None:
        self.parts.append(
            f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.1f}" opacity="{opacity:.2f}"/>'
        )

    def glow(self, x: float, y: float, across: float, colour: str, strength: float = 1, down: float = 0) -> None:
        light = self.fade(*(colour + alpha for alpha in ("ff", "90", "40", "14", "00")), radial=True)
        self.fill(oval(x, y, across, down), light, strength)

    def cut(self, path: str, colour: str, depth: float = 12, edge: float = 3.5) -> None:
        """A piece that is lit from the upper left."""
        self.fill(path, shade(colour))
        with self.inside(path), self.moved(-depth, -depth * 0.6):
            self.fill(path, colour)
        self.line(path, mix(colour, INK, 0.72), edge)

    def flame(self, x: float, y: float, size: float, halo: float = 5) -> None:
        self.glow(x, y - size * 0.5, size * halo, "#ffb347", 0.75)
        for share, colour in ((1, "#ff8a30"), (0.72, "#ffcf5a"), (0.42, "#fff8dc")):
            with self.moved(x, y, size * share / 20):
                self.fill(
                    "M0 0C-16 0-16-16-8-24C-6-19-4-19-4-22C-4-30 0-36 4-40C3-28 14-22 13-11C12-3 6 0 0 0Z", colour
                )

    @contextmanager
    def _group(self, attributes: str) -> Iterator[None]:
        self.parts.append(f"<g {attributes}>")
        yield
        self.parts.append("</g>")

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False) -> Iterator[None]:
        with self._group(f'transform="translate({x} {y}) rotate({turn}) scale({-scale if flip else scale} {scale})"'):
            yield

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        clip = self._defined("clipPath", "", f'<path d="{path}"/>')
        with self._group(f'clip-path="{clip}"'):
            yield

    def both_sides(self) -> Iterator[int]:
        """What is drawn in the loop is mirrored about the sheet's middle."""
        for side in (1, -1):
            with self.moved(0 if side == 1 else self.size[0], 0, flip=side == -1):
                yield side

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.size[0]}" height="{self.size[1]}" '
            f'viewBox="{self.view}" stroke-linecap="round" stroke-linejoin="round">{"".join(self.parts)}</svg>'
        )
