"""The flow of a game: Pre-Play, four phases of scenes, and After Play."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, one_of
from engine.core.ruleset import Context
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign.characters.ties import without_temporary
from engine.rulesets.log_horizon.campaign.common import (
    Nothing,
    announce,
    capped,
    in_a_fight,
    must_be_at_rest,
    with_session,
)
from engine.rulesets.log_horizon.campaign.listeners import heard
from engine.rulesets.log_horizon.campaign.play.powers import without_handouts
from engine.rulesets.log_horizon.model.session import AFTER_PLAY, FREE_PLAY, PHASES, PRE_PLAY, STAGES
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import LIFE
from engine.rulesets.log_horizon.model.tables.build import ClassName
from engine.rulesets.log_horizon.model.tables.difficulty import SCENARIOS
from engine.rulesets.log_horizon.model.vocabulary import Tags
from engine.rulesets.log_horizon.rules.queries.figures import figure, max_hp
from engine.rulesets.log_horizon.rules.resolution import scenes
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game

Difficulty = Annotated[str, one_of(*SCENARIOS)]
STAGE_NAMES: dict[str, Wording] = {
    PRE_PLAY: say("Pre-Play"),
    "Opening": say("Opening Phase"),
    "Middle": say("Middle Phase"),
    "Climax": say("Climax Phase"),
    "Ending": say("Ending Phase"),
    AFTER_PLAY: say("After Play"),
}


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
    equippable: (
        Annotated[dict[ClassName, Annotated[Tags, BeforeValidator(_comma_separated)]], Field(max_length=12)] | None
    ) = None


def subtitle(state: State) -> Wording:
    """The pause comes first, since a phone cuts the end off."""
    session = state.session
    if session.stage == FREE_PLAY:
        return ""
    pause = say("Rest Time") if session.resting else say("Interlude") if session.interlude else None
    return series(None if state.fighting else pause, STAGE_NAMES[session.stage], separator=" · ")


def _scene_ended(state: State, context: Context) -> State:
    game = Game(state, context)
    scenes.end_scene(game)
    return heard(finish(game), context)


def _enter(state: State, stage: str, context: Context) -> State:
    context.log(Event("stage", STAGE_NAMES[stage], EVERYONE, "heading"))
    return with_session(state, stage=stage, interlude=False, resting=False)


def _restored(state: State, context: Context) -> State:
    """As a game ends, and again as the next begins in case the last was cut short."""
    game = Game(replace(state, gm_fate=0), context)
    scenes.reset_scenario(game)
    state = finish(game)
    for member in state.party:
        cured = replace(member, statuses=tuple(status for status in member.statuses if status.name not in LIFE))
        state = state.with_unit(replace(cured, hp=max_hp(state, cured), fate=figure(state, cured, "starting_fate")))
    return with_session(state, exhaustion_counter=0, inquiry=None)


def _with_fate(state: State, points: int) -> State:
    for member in state.party:
        state = state.with_unit(replace(member, fate=capped(member.fate + points)))
    return state


def _finish(state: State, context: Context) -> State:
    for member in state.party:
        kept = without_temporary(member)
        if kept is not member:
            announce(context, "ties_lost", say("{unit}’s temporary ties are lost.", unit=member.named))
        state = state.with_unit(kept)
    context.log(Event("stage", say("The game is over"), EVERYONE, "heading"))
    return with_session(state, stage=FREE_PLAY, scene=0, events=0, prizes=0, tickets_given=False)


def begin_game(state: State, command: BeginGame, context: Context) -> State:
    context.actor.must_be_gm()
    must_be_at_rest(state)
    if state.session.stage not in (FREE_PLAY, AFTER_PLAY):
        raise Refusal("game_running", say("A game is already under way."))
    for objection in in_a_fight(state):
        raise Refusal(objection.code, objection.reason)
    state = _finish(state, context) if state.session.stage == AFTER_PLAY else state
    difficulty = command.difficulty or state.session.difficulty
    state = with_session(_restored(state, context), difficulty=difficulty, events=0, prizes=0, tickets_given=False)
    return _enter(state, PRE_PLAY, context)


def _begin_main_play(state: State, context: Context) -> State:
    gift = SCENARIOS[state.session.difficulty]
    state = with_session(_enter(state, PHASES[0], context), scene=1)
    if gift.pc:
        announce(context, "difficulty", say("The scenario’s difficulty gives each PC Fate."), f"+{gift.pc}")
    if for_gm := gift.gm * len(state.party):
        announce(context, "difficulty", say("The scenario’s difficulty gives the GM Fate."), f"+{for_gm}")
    return replace(_with_fate(state, gift.pc), gm_fate=capped(state.gm_fate + for_gm))


def end_phase(state: State, command: Nothing, context: Context) -> State:
    """On to what follows. In free play it ends a phase that has no name."""
    context.actor.must_be_gm()
    stage = state.session.stage
    # What was used in Pre-Play or an Interlude is meant for the next scene, and the GM has had their say on recovery.
    between_scenes = stage in (PRE_PLAY, AFTER_PLAY) or (state.session.interlude and stage != PHASES[-1])
    if state.round.process or not between_scenes:
        state = _scene_ended(state, context)
    must_be_at_rest(state)
    if stage == PRE_PLAY:
        return _begin_main_play(state, context)
    if stage == AFTER_PLAY:
        return _finish(state, context)
    if stage == PHASES[-1]:
        state = _enter(without_handouts(_restored(state, context), context), AFTER_PLAY, context)
        announce(context, "restored", say("Everyone is back at full HP and starting Fate."))
        return state
    announce(context, "phase_ended", say("The phase ends. Each PC gains a Fate Point."))
    state = _with_fate(state, 1)
    if stage == FREE_PLAY:
        return state
    return with_session(_enter(state, STAGES[STAGES.index(stage) + 1], context), interlude=True)


def next_scene(state: State, command: Nothing, context: Context) -> State:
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
