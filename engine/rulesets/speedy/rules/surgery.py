"""Surgery: the only cure for an injured part."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.words import say
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import PARTS, Level
from engine.rulesets.speedy.model.health import has
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.rules import harm
from engine.rulesets.speedy.rules.play import Play

# The share of maximum HP that the knife takes, and the Heal DC.
SURGERY: dict[Level, tuple[int, int]] = {"injured": (5, 18), "crippled": (3, 22)}


def operable(patient: Unit) -> list[str]:
    return [part for part, level in patient.injuries.items() if level in SURGERY]


def objections(state: State, surgeon: Unit, patient: Unit, part: str) -> Iterator[Refusal]:
    if patient.injuries.get(part) == "severed":
        yield Refusal("severed", say("Surgery cannot restore a severed part."))
    if part not in patient.injuries:
        yield Refusal("not_injured", say("That part needs no surgery."))
    if has(patient, "dead"):
        yield Illegal("dead", say("{unit} is dead.", unit=patient.label))
    if state.fighting:
        yield Illegal("fighting", say("Surgery takes 30 minutes: not during a fight."))
    if health.is_down(surgeon):
        yield Illegal("cannot_act", say("{unit} cannot act.", unit=surgeon.label))


def cost(patient: Unit, part: str) -> tuple[int, int]:
    """The damage and the DC."""
    share, difficulty = SURGERY[patient.injuries[part]]
    return ceil(health.max_hp(patient) / share), difficulty


def operate(play: Play, surgeon: Unit, patient: Unit, part: str) -> None:
    play.context.uphold(objections(play.state, surgeon, patient, part))
    damage, difficulty = cost(patient, part)
    title = say("{unit} operates on {patient} ({part})", unit=surgeon.label, patient=patient.label, part=PARTS[part])
    play.context.log(Event("surgery", title, EVERYONE, "title", aside=say("30 minutes")))
    harm.lose(play, patient.id, damage, struck=False)
    if has(play[patient.id], "dead"):
        return
    check = play.check(surgeon, "heal", play.nerd_bonus(surgeon.id))
    patient = play[patient.id]
    if check.meets(play.against(None, say("DC"), difficulty)):
        play.put(replace(patient, injuries={name: level for name, level in patient.injuries.items() if name != part}))
        play.tell("mended", say("The part is mended"), "result")
    else:
        worse = patient.ability_damage.get("constitution", 0) + 2
        play.put(replace(patient, ability_damage=patient.ability_damage | {"constitution": worse}))
        play.tell("botched", say("The surgery fails: 2 Con damage"), "result")
        harm.announce(play, patient)
