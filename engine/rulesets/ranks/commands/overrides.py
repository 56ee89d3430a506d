"""The GM's corrections, and the table's figures."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.flow import Flow
from engine.core.reading import Count, Document, Id, NoFields, Number
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.boardless.roster import controlled
from engine.rulesets.boardless.secrets import log_correction
from engine.rulesets.boardless.spellings import EitherSpelling
from engine.rulesets.ranks.commands.readings import reading
from engine.rulesets.ranks.model.chart import CHART, Rank
from engine.rulesets.ranks.model.encounter import BandFields, amended
from engine.rulesets.ranks.model.state import State


class Correction(EitherSpelling):
    unit: Id
    hp: Count | None = None
    max_hp: Annotated[Count, Field(ge=1)] | None = None
    armour: Count | None = None
    initiative: Number | None = None
    fighting: Rank | None = None
    agility: Rank | None = None
    strength: Rank | None = None
    endurance: Rank | None = None
    reason: Rank | None = None
    intuition: Rank | None = None
    psyche: Rank | None = None
    distant: bool | None = None
    defenceless: bool | None = None
    knocked_down: bool | None = None
    auto_defend: bool | None = None


class Settings(Document):
    chart: dict[Id, BandFields] = Field(default_factory=dict)
    characters_each: Annotated[Count, Field(le=20)] | None = None
    reset: bool = False


def correct(state: State, command: Correction, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    changes = command.model_dump(exclude={"unit"}, exclude_none=True)
    if changes.keys() - {"auto_defend", "hp"}:
        context.actor.must_be_gm()
    if changes.keys() <= {"auto_defend"}:
        return state.put(replace(unit, **changes))
    before = reading(state, unit)
    hp = changes.pop("hp", state.hp(unit))
    unit = replace(unit, health=changes.pop("max_hp", unit.health), **changes)
    unit = replace(unit, wounds=max(0, state.max_hp(unit) - hp))
    log_correction(before, reading(state, unit), context)
    return state.put(unit)


def settings(state: State, command: Settings, context: Context) -> State:
    context.actor.must_be_gm()
    context.log(Event("settings", say("The GM changes the table's figures."), EVERYONE, "override"))
    each = state.characters_each if command.characters_each is None else command.characters_each
    return replace(state, chart=CHART if command.reset else amended(state.chart, command.chart), characters_each=each)


def abandon(state: State, _: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    if not state.flow.prompts:
        raise Refusal("nothing_paused", say("Nothing is waiting to be resolved."))
    context.log(Event("abandoned", say("The GM abandons the attack."), EVERYONE, "override"))
    return replace(state, flow=Flow())
