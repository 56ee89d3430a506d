"""Filling in {HP}: always from what the speaker may know, and noting whether the players know it too."""

import re
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, fold
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.core.work import Exhausted
from engine.table.chat.dice.grammar import notation
from engine.table.chat.dice.line import split_repeat
from engine.table.chat.dice.spacing import closed_up
from engine.table.chat.labels import figures, is_usual, meaning
from engine.table.chat.palette import definitions, palettes
from engine.table.state import Table

HOLE = re.compile(r"[{｛]([^{}｛｝\n]{1,80})[}｝]")
# A palette's value may use another.
_PASSES = 4
# The dice of a roll that a check's figure is then added to, and such a figure: 2LH+{Evasion}, and 3+2D.
_OWN_DICE = re.compile(r"S?([0-9]+|\([-+0-9]+\))(LH|D6?)\+(?:[-+0-9]*\+)?")
_CHECK = re.compile(r"(?:(-?[0-9]+)\+)?([0-9]+)D")


class OwnValue(NamedTuple):
    """As a ruleset's report lists them under `own_values`. Such a ruleset has the command `own_value` too."""

    label: str
    value: int | str = 0
    max: int = 0


class Values:
    """The figures of one unit, which the viewer controls."""

    def __init__(self, table: Table, viewer: Viewer, unit: str | None) -> None:
        self._table, self._viewer, self.unit = table, viewer, unit
        # Whether a figure was used that the players may not know.
        self.secret = False

    @cached_property
    def report(self) -> Json:
        return self._report_for(self._viewer)

    @cached_property
    def _figures(self) -> dict[str, int | str]:
        return figures(self.report)

    @cached_property
    def _public(self) -> dict[str, int | str]:
        in_view = self._table.scene_of(self._viewer) == self._table.live
        return figures(self._report_for(Viewer())) if in_view else {}

    @cached_property
    def _defined(self) -> dict[str, str]:
        known = palettes(self._table.ruleset, self._table.state_of(self._viewer))
        return definitions(known.get(self.unit or "", ""))

    def _report_for(self, viewer: Viewer) -> Json:
        report = self._table.ruleset.report(self._table.state_of(viewer), viewer)
        if report.get("without_effects"):
            raise Exhausted().refusal(self._viewer.gm)
        units: Json = report.get("units", {})
        return dict(units.get(self.unit or "", {}))

    def own_value(self, label: str) -> OwnValue | None:
        """One of the unit's own, which comes before a figure of the rules that goes by the same label."""
        listed = (OwnValue(**own) for own in self.report.get("own_values", ()))
        return next((own for own in listed if fold(own.label) == fold(label)), None)

    def look_up(self, label: str) -> int | str | None:
        if own := self.own_value(label):
            self.secret |= self._viewer.gm and self.report.get("side") != "party"
            return own.value
        key = meaning(label)
        value = self._figures[key] if key in self._figures else self._defined.get(key)
        # A player's own figures are theirs to tell.
        if value is not None and self._viewer.gm:
            known = self._public.get(key) == value if key in self._figures else "hp" in self._public
            self.secret |= not known
        return value

    def fill(self, text: str) -> str:
        """A label that names nothing stays as it was typed. A dice command loses its spaces, as may a value's."""
        text = closed_up(text)
        if self.unit is None:
            return text
        for _ in range(_PASSES):
            if not HOLE.search(text):
                break
            text = closed_up(HOLE.sub(self._filling, self._with_check(text)))
            if len(text) > limits.TEXT_LENGTH:
                words = say("With its values filled in, a line has at most {most} characters.", most=limits.TEXT_LENGTH)
                raise Refusal("too_long", words)
        return text

    def _with_check(self, text: str) -> str:
        """A check's figure brings its own dice, which take the place of the usual two. Any other count stands."""
        command = split_repeat(text)[1]
        for hole in islice(HOLE.finditer(command), _PASSES):
            typed = HOLE.sub(self._filling, command[: hole.start()])
            dice = _OWN_DICE.fullmatch(notation(typed))
            # 1D+{Evasion} is a die more.
            replaced = dice and (dice[2] == "LH" or (dice[1] != "1" and meaning(hole[1]) in self._figures))
            if dice and replaced and (check := _CHECK.fullmatch(str(self.look_up(hole[1])))):
                start = notation(typed).replace("2", check[2], dice[1] == "2")
                return f"{text.removesuffix(command)}{start[:-1]}{int(check[1] or 0):+}{command[hole.end() :]}"
        return text

    def names(self, label: str) -> bool:
        return is_usual(label) or meaning(label) in self._figures or self.own_value(label) is not None

    def must_be_filled(self, command: str) -> None:
        """A label that is left in the first word of a command is why it does not work."""
        hole = HOLE.search(command)
        if hole is None or len(f"{command[: hole.start()]}.".split()) > 1:
            return
        if self.unit is None:
            raise Refusal("no_speaker", say("Choose the character to speak as first."))
        raise Refusal("unknown_label", say("This character has no number called “{label}”.", label=hole[1]))

    def _filling(self, hole: re.Match[str]) -> str:
        value = self.look_up(hole[1])
        return hole[0] if value is None else str(value)[: limits.TEXT_LENGTH]
