"""The commands of Bodily Harm."""

from typing import Annotated

from pydantic import Field

from engine.core.reading import Count, Document, Id
from engine.rulesets.speedy.model.body import PartName, PartOrRegion
from engine.rulesets.speedy.rules import harm, surgery
from engine.rulesets.speedy.rules.play import Play


class Wound(Document):
    unit: Id
    damage: Count
    part: PartOrRegion | None = None


class Healing(Document):
    unit: Id
    amount: Count


class Surgery(Document):
    unit: Id
    patient: Id
    part: PartName


class Time(Document):
    rounds: Annotated[Count, Field(ge=1, le=100)] = 10


def wound(play: Play, command: Wound) -> None:
    play.context.actor.must_be_gm()
    harm.wound(play, play.find(command.unit), command.damage, command.part)


def heal(play: Play, command: Healing) -> None:
    play.context.actor.must_be_gm()
    harm.heal(play, play.find(command.unit), command.amount)


def pass_time(play: Play, command: Time) -> None:
    play.context.actor.must_be_gm()
    harm.pass_time(play, command.rounds)


def operate(play: Play, command: Surgery) -> None:
    surgeon, patient = play.controlled(command.unit), play.find(command.patient)
    if patient.secret:
        play.context.actor.must_control(patient.id)
    surgery.operate(play, surgeon, patient, command.part)
