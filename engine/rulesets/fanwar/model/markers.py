"""Status markers. A few bind the rules; the rest are reminders, as on a real table."""

from dataclasses import dataclass

from engine.core.looks import Side
from engine.core.reading import fold
from engine.core.words import Phrase, Wording, say

DOWN, DEAD, DAMAGED, HACKED, HIDING = "Down", "Dead", "Damaged", "Hacked", "Hiding"
CANT_ATTACK, FROZEN, SNARED, OVERWHELMED, DUEL = "Can't Attack", "Frozen", "Snared", "Overwhelmed", "In a Duel"
COUNT_PER_ROUND = 20
LABELS: dict[str, Phrase] = {
    DOWN: say("Down"),
    DEAD: say("Dead"),
    DAMAGED: say("Damaged"),
    HACKED: say("Hacked"),
    HIDING: say("Hiding"),
    CANT_ATTACK: say("Can't Attack"),
    FROZEN: say("Frozen"),
    SNARED: say("Snared"),
    OVERWHELMED: say("Overwhelmed"),
    DUEL: say("In a Duel"),
    "Ethereal": say("Ethereal"),
    "Earthbound": say("Earthbound"),
    "Burning": say("Burning"),
    "Treeformed": say("Treeformed"),
    "Soaring": say("Soaring"),
    "Poisoned": say("Poisoned"),
    "First Aid": say("First Aid"),
}
_SPELLINGS = {fold(name): name for name in LABELS} | {"cantattack": CANT_ATTACK, "duel": DUEL}


@dataclass(frozen=True, slots=True)
class Marker:
    name: str
    rounds: int | None = None
    # The timer counts down as this side's turn begins, so each of its rounds is a whole one.
    ticks_on: Side | None = None
    # The other unit in a duel.
    rival: str | None = None

    @property
    def rivals(self) -> tuple[str, ...]:
        return () if self.rival is None else (self.rival,)

    @property
    def label(self) -> Wording:
        return LABELS.get(self.name, self.name)


def marker_name(text: str) -> str:
    """A known marker as the rules spell it. Any other text names a marker of the table's own."""
    return _SPELLINGS.get(fold(text.replace("’", "'")), text)
