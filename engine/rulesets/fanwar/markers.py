"""Status markers. A few bind the rules; the rest are reminders, as on a real table."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.core.looks import Side
from engine.core.reading import fold
from engine.core.words import Phrase, Wording, say
from engine.ui.buttons import Tone

DOWN, DEAD, DAMAGED, HACKED, HIDING = "Down", "Dead", "Damaged", "Hacked", "Hiding"
CANT_ATTACK, FROZEN, SNARED, OVERWHELMED, DUEL = "Can't Attack", "Frozen", "Snared", "Overwhelmed", "In a Duel"
COUNT_PER_ROUND = 20


class Kind(NamedTuple):
    label: Phrase
    glyph: str
    tone: Tone = ""
    hint: Phrase = say("A reminder: the GM rules on its effect.")


KINDS = {
    DOWN: Kind(say("Down"), "cross-mark", "bad", say("Takes no turns and blocks nobody. Attacks on it are at +6.")),
    DEAD: Kind(say("Dead"), "pirate-skull", "bad", say("Out of the fight for good.")),
    DAMAGED: Kind(say("Damaged"), "drop", "hate", say("Hurt, but still standing.")),
    HACKED: Kind(say("Hacked"), "broken-bone", "bad", say("A limb is out of use. The GM rules on what that prevents.")),
    HIDING: Kind(
        say("Hiding"), "hood", "good", say("Attacks on it are at −4. Its next attack is at +4, and ends this.")
    ),
    CANT_ATTACK: Kind(say("Can't Attack"), "broken-axe", "bad", say("Makes no attacks of any kind.")),
    FROZEN: Kind(say("Frozen"), "snowflake-2", "bad", say("Cannot move, act or respond.")),
    SNARED: Kind(say("Snared"), "wolf-trap", "bad", say("Cannot move.")),
    OVERWHELMED: Kind(say("Overwhelmed"), "three-friends", "bad", say("Every response needs a reaction speed roll.")),
    DUEL: Kind(say("In a Duel"), "crossed-swords", "hate"),
    "Ethereal": Kind(say("Ethereal"), "ghost", "good"),
    "Earthbound": Kind(say("Earthbound"), "spider-web", "bad"),
    "Burning": Kind(say("Burning"), "flame", "bad"),
    "Treeformed": Kind(say("Treeformed"), "pine-tree", "good"),
    "Soaring": Kind(say("Soaring"), "feathered-wing", "good"),
    "Poisoned": Kind(say("Poisoned"), "poison-bottle", "bad"),
    "First Aid": Kind(say("First Aid"), "healing", "good"),
}
_SPELLINGS = {fold(name): name for name in KINDS} | {"cantattack": CANT_ATTACK, "duel": DUEL}


@dataclass(frozen=True, slots=True)
class Marker:
    name: str
    rounds: int | None = None
    # The timer counts down as this side's turn begins, so each of its rounds is a whole one.
    ticks_on: Side | None = None
    # The other unit in a duel.
    rival: str | None = None

    @property
    def label(self) -> Wording:
        return KINDS[self.name].label if self.name in KINDS else self.name


def marker_name(text: str) -> str:
    """A known marker as the rules spell it. Any other text names a marker of the table's own."""
    return _SPELLINGS.get(fold(text.replace("’", "'")), text)
