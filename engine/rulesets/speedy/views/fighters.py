"""How one combatant appears. Of an enemy the players get what can be seen: conditions, injuries and the note."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.words import Name, Wording, say, series
from engine.rulesets.boardless.notation import signed
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import EFFECTS, LACKS, LEVELS, PARTS, REGION_OF
from engine.rulesets.speedy.model.conditions import CONDITIONS
from engine.rulesets.speedy.model.state import Rules
from engine.rulesets.speedy.model.units import Outcome, Unit
from engine.rulesets.speedy.rules.combat.declarations import deed
from engine.ui.buttons import Act, Chip

_OUTCOMES: dict[Outcome, Wording] = {
    "pending": "",
    "begun": say("Under way"),
    "success": say("Success"),
    "failure": say("Failure"),
    "void": say("No effect"),
}


@dataclass(frozen=True, slots=True)
class Note:
    deed: Wording
    target: Name | None
    words: str
    outcome: Outcome
    verdict: Wording


@dataclass(frozen=True, slots=True)
class Fighter:
    face: Face
    initiative: int | None
    gauge: tuple[int, int] | None
    hero_points: int
    chips: tuple[Chip, ...]
    note: Note | None
    front: bool
    active: bool
    out: bool


@dataclass(frozen=True, slots=True)
class Limb:
    """One part on the body diagram."""

    key: str
    name: Wording
    level: str
    act: Act | None = None
    chosen: bool = False


def body(unit: Unit, act: Callable[[str], Act | None] = lambda _: None, chosen: str = "") -> tuple[Limb, ...]:
    return tuple(
        Limb(part, name, unit.injuries.get(part, ""), act(part) if part in unit.parts else None, part == chosen)
        for part, name in PARTS.items()
        if REGION_OF[part] not in LACKS[unit.body]
    )


def effects(unit: Unit, part: str) -> Wording:
    injured, crippled = EFFECTS[REGION_OF[part]]
    return injured if unit.injuries[part] == "injured" else series(injured, crippled, separator=" · ")


def condition_chips(unit: Unit) -> list[Chip]:
    return [Chip(name, "bad", hint) for key, (name, hint) in CONDITIONS.items() if health.has(unit, key)]


def chips(unit: Unit, rules: Rules, known: bool) -> tuple[Chip, ...]:
    place = unit.place
    if place.fled:
        return (Chip(say("Fled"), "quiet"),)
    found = condition_chips(unit)
    if health.has(unit, "dead"):
        return tuple(found)
    if known and health.is_bloodied(unit, rules.bloodied) and not health.is_down(unit):
        found.append(Chip(say("Bloodied"), "enemy", say("Counts against their side's morale.")))
    if place.disruption:
        label = series(say("Disrupted"), signed(-place.disruption) if known else None, separator=" ")
        found.append(Chip(label, "hate", say("A penalty on every d20 of this round's action.")))
    if place.demoralised:
        found.append(Chip(say("Demoralised"), "hate", say("−2 on every d20 this round.")))
    if unit.nerd_bonus:
        label = series(say("Nerd Bonus"), signed(unit.nerd_bonus), separator=" ")
        found.append(Chip(label, "good", say("Added to the next roll that they choose to make.")))
    for part, level in unit.injuries.items():
        label = series(PARTS[part], LEVELS[level], separator=" · ")
        found.append(Chip(label, "" if level == "injured" else "bad", effects(unit, part)))
    return tuple(found)


@per_table
def fighter(unit: Unit, target: Unit | None, rules: Rules, active: bool, known: bool) -> Fighter:
    plan, out = unit.plan, not health.in_the_fight(unit)
    note = None
    if plan and not (plan.action == "wait" and out):
        note = Note(deed(plan), target.label if target else None, plan.note, plan.outcome, _OUTCOMES[plan.outcome])
    return Fighter(
        unit.face,
        unit.place.initiative,
        (health.hp(unit), health.max_hp(unit)) if known else None,
        unit.hero_points if known else 0,
        chips(unit, rules, known),
        note,
        unit.place.front,
        active,
        out,
    )
