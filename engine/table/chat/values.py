"""Filling in {HP}: always from what the speaker may know, and noting whether the players know it too."""

import re
from functools import cached_property

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.table.chat.labels import figures, meaning
from engine.table.chat.palette import definitions, palettes
from engine.table.state import Table

_HOLE = re.compile(r"[{｛]([^{}｛｝\n]{1,80})[}｝]")
# A palette's value may use another.
_PASSES = 4


class Values:
    """The figures of one unit, which the viewer controls."""

    def __init__(self, table: Table, viewer: Viewer, unit: str | None) -> None:
        self._table, self._viewer, self._unit = table, viewer, unit
        # Whether a figure was used that the players may not know.
        self.secret = False

    @cached_property
    def report(self) -> Json:
        return self._report_for(self._viewer)

    @cached_property
    def _own(self) -> dict[str, int | str]:
        return figures(self.report)

    @cached_property
    def _public(self) -> dict[str, int | str]:
        in_view = self._table.scene_of(self._viewer) == self._table.live
        return figures(self._report_for(Viewer())) if in_view else {}

    @cached_property
    def _defined(self) -> dict[str, str]:
        known = palettes(self._table.ruleset, self._table.state_of(self._viewer))
        return definitions(known.get(self._unit or "", ""))

    def _report_for(self, viewer: Viewer) -> Json:
        units: Json = self._table.ruleset.report(self._table.state_of(viewer), viewer).get("units", {})
        return dict(units.get(self._unit or "", {}))

    def look_up(self, label: str) -> int | str | None:
        key = meaning(label)
        value = self._own[key] if key in self._own else self._defined.get(key)
        # A player's own figures are theirs to tell.
        if value is not None and self._viewer.gm:
            known = self._public.get(key) == value if key in self._own else "hp" in self._public
            self.secret |= not known
        return value

    def fill(self, text: str) -> str:
        """A label that names nothing stays as it was typed."""
        if self._unit is None:
            return text
        for _ in range(_PASSES):
            text = _HOLE.sub(self._filling, text)
            if len(text) > limits.TEXT_LENGTH:
                words = say("With its values filled in, a line has at most {most} characters.", most=limits.TEXT_LENGTH)
                raise Refusal("too_long", words)
        return text

    def _filling(self, hole: re.Match[str]) -> str:
        value = self.look_up(hole[1])
        return hole[0] if value is None else str(value)[: limits.TEXT_LENGTH]
