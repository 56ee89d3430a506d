"""The GM moves the game on, and corrects the session."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, NoFields, one_of
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.characters.powers import without_handouts
from engine.rulesets.log_horizon.campaign.play.phases import (
    begin_main_play,
    enter_stage,
    finish_game,
    restored,
    scene_ended,
    with_fate,
)
from engine.rulesets.log_horizon.campaign.session import announce, in_a_fight, must_be_at_rest, with_session
from engine.rulesets.log_horizon.model.session import AFTER_PLAY, FREE_PLAY, PHASES, PRE_PLAY, STAGES
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.build import ClassName
from engine.rulesets.log_horizon.model.tables.difficulty import SCENARIOS
from engine.rulesets.log_horizon.model.vocabulary import Tags

Difficulty = Annotated[str, one_of(*SCENARIOS)]


def _comma_separated(value: object) -> object:
    return re.split("[,、，]", value) if isinstance(value, str) else value


class BeginGame(Document):
    difficulty: Difficulty | None = None


class Rest(Document):
    resting: bool = True


class SetSession(Document):
    difficulty: Difficulty | None = None
    events: Count | None = None
    prizes: Count | None = None
    exhaustion_counter: Count | None = None
    gold: Count | None = None
    gm_fate: Count | None = None
    magic_for_sale: bool | None = None
    crafting: bool | None = None
    official_only: bool | None = None
    equippable: (
        Annotated[dict[ClassName, Annotated[Tags, BeforeValidator(_comma_separated)]], Field(max_length=12)] | None
    ) = None


def begin_game(state: State, command: BeginGame, context: Context) -> State:
    context.actor.must_be_gm()
    must_be_at_rest(state)
    if state.session.stage not in (FREE_PLAY, AFTER_PLAY):
        raise Refusal("game_running", say("A game is already under way."))
    for objection in in_a_fight(state):
        raise Refusal(objection.code, objection.reason)
    state = finish_game(state, context) if state.session.stage == AFTER_PLAY else state
    difficulty = command.difficulty or state.session.difficulty
    state = with_session(restored(state, context), difficulty=difficulty, events=0, prizes=0, tickets_given=False)
    return enter_stage(state, PRE_PLAY, context)


def end_phase(state: State, command: NoFields, context: Context) -> State:
    """On to what follows. In free play it ends a phase that has no name."""
    context.actor.must_be_gm()
    stage = state.session.stage
    # What was used in Pre-Play or an Interlude is meant for the next scene, and the GM has had their say on recovery.
    between_scenes = stage in (PRE_PLAY, AFTER_PLAY) or (state.session.interlude and stage != PHASES[-1])
    if state.round.process or not between_scenes:
        state = scene_ended(state, context)
    must_be_at_rest(state)
    if stage == PRE_PLAY:
        return begin_main_play(state, context)
    if stage == AFTER_PLAY:
        return finish_game(state, context)
    if stage == PHASES[-1]:
        state = enter_stage(without_handouts(restored(state, context), context), AFTER_PLAY, context)
        announce(context, "restored", say("Everyone is back at full HP and starting Fate."))
        return state
    announce(context, "phase_ended", say("The phase ends. Each PC gains a Fate Point."))
    state = with_fate(state, 1)
    if stage == FREE_PLAY:
        return state
    return with_session(enter_stage(state, STAGES[STAGES.index(stage) + 1], context), interlude=True)


def next_scene(state: State, command: NoFields, context: Context) -> State:
    context.actor.must_be_gm()
    if not state.session.interlude:
        raise Refusal("no_interlude", say("End the present scene first."))
    scene = capped(state.session.scene + 1)
    context.log(Event("scene", say("Scene {number}", number=scene), EVERYONE, "heading"))
    return with_session(state, interlude=False, resting=False, scene=scene)


def rest(state: State, command: Rest, context: Context) -> State:
    context.actor.must_be_gm()
    if state.session.stage not in PHASES:
        raise Refusal("not_main_play", say("Outside the four phases it is always Rest Time."))
    context.uphold(in_a_fight(state) if command.resting else ())
    if command.resting == state.session.resting:
        return state
    announce(context, "rest", say("Rest Time begins.") if command.resting else say("Rest Time is over."))
    return with_session(state, resting=command.resting)


def set_session(state: State, command: SetSession, context: Context) -> State:
    context.actor.must_be_gm()
    changes = {name: getattr(command, name) for name in command.model_dump(exclude_none=True)}
    if command.exhaustion_counter not in (None, state.session.exhaustion_counter):
        announce(context, "counter", say("Exhaustion Counter"), changes["exhaustion_counter"])
    if command.equippable is not None:
        changes["equippable"] = state.session.equippable | command.equippable
    state = replace(state, gm_fate=changes.pop("gm_fate", state.gm_fate))
    return with_session(state, **changes)
