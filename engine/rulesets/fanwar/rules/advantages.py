"""Every plus and minus to an attack, each with its name."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.words import Wording, say
from engine.rulesets.fanwar.content.shipped import worded
from engine.rulesets.fanwar.model.cards import CombatCard
from engine.rulesets.fanwar.model.markers import HIDING
from engine.rulesets.fanwar.model.orders import Manner
from engine.rulesets.fanwar.model.units import INTELLIGENCE, Unit

GANG_LIMIT = 3
# Steps of weapon length that make one much longer than another.
MUCH_LONGER = 2


class Modifier(NamedTuple):
    label: Wording
    value: int


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def range_penalty(feet: int) -> int:
    if feet <= 100:
        return (feet > 30) + (feet > 60)
    return 2 + (feet - 100 + 4) // 5


def gang_size(attacker: Unit, target: Unit, joined: bool) -> int:
    """How many are on this target, the attacker included. `joined` counts an ally who has yet to swing."""
    assailants = list(dict.fromkeys((*target.turn.assailants, attacker.id)))
    if attacker.id in assailants[:GANG_LIMIT]:
        return max(min(len(assailants), GANG_LIMIT), 1 + joined)
    return len(assailants)


def modifiers(
    attacker: Unit,
    target: Unit,
    manner: Manner,
    *,
    feet: int | None = None,
    steady: int = 0,
    joined: bool = False,
    card: CombatCard | None = None,
) -> list[Modifier]:
    """`feet` is the range of a missile attack, and None in melee."""
    found = [
        *(
            _weapons(attacker, target)
            if feet is None
            else [Modifier(say("Range {feet} ft", feet=feet), -range_penalty(feet))]
        ),
        *_position(attacker, target, manner, joined),
        Modifier(say("Tower shield"), -(attacker.gear.off_hand == "tower shield")),
        Modifier(say("Aimed at a limb"), int(manner.limb or manner.hack or bool(card and card.hack))),
        Modifier(say("Invoking"), -manner.invoke),
        Modifier(say("Two-handed Convoke") if manner.convoke == 2 else say("Convoking"), -manner.convoke),
        Modifier(say("Extra actions spent"), min(steady, manner.convoke)),
        Modifier(INTELLIGENCE[attacker.intelligence][1], attacker.wits),
        Modifier(say("Target: {wits}", wits=INTELLIGENCE[target.intelligence][1]), max(0, -target.wits)),
        Modifier(worded(card.name), card.bonus) if card else Modifier("", 0),
        Modifier(say("Other modifiers"), manner.bonus),
    ]
    return [modifier for modifier in found if modifier.value]


def _weapons(attacker: Unit, target: Unit) -> Iterator[Modifier]:
    if attacker.gear.length - target.gear.length >= MUCH_LONGER:
        yield Modifier(say("Much longer weapon"), 1)
    if attacker.gear.weapons == 2 > target.gear.weapons:
        yield Modifier(say("Two weapons against one"), 1)


def _position(attacker: Unit, target: Unit, manner: Manner, joined: bool) -> Iterator[Modifier]:
    if attacker.has(HIDING) or attacker.hidden or manner.approach == "unaware":
        yield Modifier(say("Surprise attack"), 4)
    elif manner.approach == "behind":
        yield Modifier(say("From behind"), 2)
    if target.has(HIDING):
        yield Modifier(say("Target is hiding"), -4)
    if not target.standing:
        yield Modifier(say("Target is down"), 6)
    if 1 < gang_size(attacker, target, joined) <= GANG_LIMIT:
        yield Modifier(say("Ganging up"), 1)
