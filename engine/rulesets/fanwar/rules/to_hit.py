"""What a number on the chart does to one target, and the odds of each result."""

from fractions import Fraction
from typing import Literal

from engine.core.words import Phrase, say
from engine.rulesets.fanwar.model.chart import FUMBLE, HANDS, LIMBS, PERFECT, Chart, cascade, within_reach
from engine.rulesets.fanwar.model.gear import Gear
from engine.rulesets.fanwar.model.steps import Attack

Outcome = Literal["hit", "miss", "shield", "parry", "no limb"]
OUTCOMES: dict[Outcome, Phrase] = {
    "hit": say("Hit"),
    "miss": say("Miss"),
    "shield": say("Shield blocks"),
    "parry": say("Parried"),
    "no limb": say("Not a limb"),
}


def outcome(chart: Chart, gear: Gear, attack: Attack, number: int) -> Outcome:
    spot = chart[number].lands
    if spot == "miss":
        return "miss"
    if gear.covers(number) and not attack.unblockable:
        return "shield"
    if spot == "weapon":
        return "miss" if attack.unblockable else "parry"
    if spot in HANDS and not (attack.unblockable or gear.bare(spot)):
        return "parry"
    return "no limb" if attack.limb and spot not in (*LIMBS, "anywhere") else "hit"


def hits_from(chart: Chart, gear: Gear, attack: Attack, number: int) -> int:
    return sum(outcome(chart, gear, attack, each) == "hit" for each in cascade(number, attack.arrows))


def chance_to_hit(chart: Chart, gear: Gear, attack: Attack, modifier: int) -> Fraction:
    """That something lands, if the attacker picks well and the target does not answer."""
    rolls = range(FUMBLE, PERFECT + 1)
    good = sum(any(hits_from(chart, gear, attack, number) for number in within_reach(roll, modifier)) for roll in rolls)
    return Fraction(good, len(rolls))
