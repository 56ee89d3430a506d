"""For the page's script: when to ask for an open dialog again, when to chime, and whether to offer force."""

from functools import lru_cache
from typing import NamedTuple

from app.rendering.regions import out_of_band
from app.rendering.renderer import Renderer

_SEQ = "SEQ"


class Pulse(NamedTuple):
    seq: int
    asked: bool
    my_turn: bool
    may_force: bool

    def drawn(self, renderer: Renderer, pushed: bool = False) -> str:
        """Every entry changes every seat's, so it is no region: its number is written into HTML that is kept."""
        before, after = _around_seq(renderer, pushed, *self[1:])
        return f"{before}{self.seq}{after}"


@lru_cache(256)
def _around_seq(renderer: Renderer, pushed: bool, asked: bool, my_turn: bool, may_force: bool) -> list[str]:
    html = str(renderer.render("regions/pulse.html", seq=_SEQ, asked=asked, my_turn=my_turn, may_force=may_force))
    return (out_of_band(html) if pushed else html).split(_SEQ, 1)
