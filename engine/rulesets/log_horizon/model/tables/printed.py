"""The publisher's tables that BCDice has a word for: their dice and their row numbers, but none of their text."""

from itertools import product
from typing import Literal, NamedTuple

from engine.core.words import Wording, say


class Printed(NamedTuple):
    """`kind` says how it is rolled. One of "parts" has a die for each part: the third die's 5 is row 35."""

    title: Wording
    kind: Literal["treasure", "exploration", "exhaustion", "d66", "instrument", "parts"]
    rows: tuple[int, ...]
    # Past its last row a treasure table reads 10, 20 or 30 rows lower, and adds this much gold.
    extra_gold: tuple[int, ...] = ()

    def reread(self, row: int) -> tuple[int, int] | None:
        """The row to read and the gold to add, or None if the row is off the table."""
        beyond = row - self.rows[-1]
        if beyond <= 0:
            return (row, 0) if row >= self.rows[0] else None
        if not self.extra_gold or beyond > 25:
            return None
        step = (beyond - 1) // 10
        return row - 10 * (step + 1), self.extra_gold[step]


def _parts(count: int) -> tuple[int, ...]:
    return tuple(10 * part + face for part, face in product(range(1, count + 1), range(1, 7)))


def _treasure(title: Wording) -> Printed:
    return Printed(title, "treasure", tuple(range(7, 63)), (80, 160, 260))


def _expanded(title: Wording) -> Printed:
    return Printed(title, "treasure", tuple(range(7, 163)), (200, 400, 600))


# The letters after IAT, in the order of its parts.
INVENTION_PARTS = "ABLT"
PRINTED = {
    "CTRS": _treasure(say("Treasure: money")),
    "MTRS": _treasure(say("Treasure: materials")),
    "ITRS": _treasure(say("Treasure: valuables")),
    "GTRS": _treasure(say("Goblin treasure")),
    "HTRS": Printed(say("Heroine treasure"), "treasure", tuple(range(7, 54))),
    "CTRSE": _expanded(say("Expanded treasure: money")),
    "MTRSE": _expanded(say("Expanded treasure: materials")),
    "ITRSE": _expanded(say("Expanded treasure: valuables")),
    "OTRSE": _expanded(say("Expanded treasure: other")),
    "ESTL": Printed(say("Exploring Eastal"), "exploration", tuple(range(7, 163))),
    "ESCT": Printed(say("Special Exhaustion: laboratory"), "exhaustion", tuple(range(8))),
    "CSCT": Printed(say("Special Exhaustion: curse"), "exhaustion", tuple(range(8))),
    **{f"MGR{grade}": Printed(say("Prefix of grade {grade}", grade=grade), "d66", _parts(6)) for grade in (1, 2, 3)},
    "PTAG": Printed(say("Personality tag"), "d66", _parts(6)),
    "KOYU": Printed(say("Friendship"), "d66", _parts(6)),
    "HLOC": Printed(say("Hit location"), "d66", _parts(6)),
    "PCNM": Printed(say("PC name"), "d66", _parts(6)),
    "MII": Printed(say("Kind of instrument"), "instrument", _parts(6)),
    "IAT": Printed(say("New invention"), "parts", _parts(len(INVENTION_PARTS))),
    "TIAS": Printed(say("Trouble in Akiba"), "parts", _parts(4)),
    "ABDC": Printed(say("Abandoned child"), "parts", _parts(6)),
}
