"""How each marker looks."""

from typing import NamedTuple

from engine.core.words import Phrase, say
from engine.rulesets.fanwar.model.markers import (
    CANT_ATTACK,
    DAMAGED,
    DEAD,
    DOWN,
    DUEL,
    FROZEN,
    HACKED,
    HIDING,
    OVERWHELMED,
    SNARED,
    Marker,
)
from engine.ui.buttons import Chip, Tone


class _Style(NamedTuple):
    glyph: str
    tone: Tone = ""
    hint: Phrase = say("A reminder: the GM rules on its effect.")


_STYLES = {
    DOWN: _Style("cross-mark", "bad", say("Takes no turns and blocks nobody. Attacks on it are at +6.")),
    DEAD: _Style("pirate-skull", "bad", say("Out of the fight for good.")),
    DAMAGED: _Style("drop", "hate", say("Hurt, but still standing.")),
    HACKED: _Style("broken-bone", "bad", say("A limb is out of use. The GM rules on what that prevents.")),
    HIDING: _Style("hood", "good", say("Attacks on it are at −4. Its next attack is at +4, and ends this.")),
    CANT_ATTACK: _Style("broken-axe", "bad", say("Makes no attacks of any kind.")),
    FROZEN: _Style("snowflake-2", "bad", say("Cannot move, act or respond.")),
    SNARED: _Style("wolf-trap", "bad", say("Cannot move.")),
    OVERWHELMED: _Style("three-friends", "bad", say("Every response needs a reaction speed roll.")),
    DUEL: _Style("crossed-swords", "hate"),
    "Ethereal": _Style("ghost", "good"),
    "Earthbound": _Style("spider-web", "bad"),
    "Burning": _Style("flame", "bad"),
    "Treeformed": _Style("pine-tree", "good"),
    "Soaring": _Style("feathered-wing", "good"),
    "Poisoned": _Style("poison-bottle", "bad"),
    "First Aid": _Style("healing", "good"),
}


def marker_chip(marker: Marker) -> Chip:
    label = marker.label
    if marker.rounds is not None:
        label = say("{marker} {rounds}", marker=label, rounds=marker.rounds)
    style = _STYLES.get(marker.name)
    if style is None:
        return Chip(label, glyph="hourglass" if marker.rounds else "scroll-unfurled")
    return Chip(label, style.tone, style.hint, style.glyph)
