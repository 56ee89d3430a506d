"""The flow of a game: Pre-Play, four phases of scenes, and After Play."""

from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.characters.ties import without_temporary
from engine.rulesets.log_horizon.campaign.play.listeners import heard
from engine.rulesets.log_horizon.campaign.session import announce, with_session
from engine.rulesets.log_horizon.model.session import AFTER_PLAY, FREE_PLAY, PHASES, PRE_PLAY
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import LIFE
from engine.rulesets.log_horizon.model.tables.difficulty import SCENARIOS
from engine.rulesets.log_horizon.rules.queries.figures import figure
from engine.rulesets.log_horizon.rules.queries.guesses import as_asked, most_hp
from engine.rulesets.log_horizon.rules.resolution import scenes
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game

STAGE_NAMES: dict[str, Wording] = {
    PRE_PLAY: say("Pre-Play"),
    "Opening": say("Opening Phase"),
    "Middle": say("Middle Phase"),
    "Climax": say("Climax Phase"),
    "Ending": say("Ending Phase"),
    AFTER_PLAY: say("After Play"),
}


def scene_ended(state: State, context: Context) -> State:
    game = Game(state, context)
    scenes.end_scene(game)
    return heard(finish(game), context)


def enter_stage(state: State, stage: str, context: Context) -> State:
    context.log(Event("stage", STAGE_NAMES[stage], EVERYONE, "heading"))
    return with_session(state, stage=stage, interlude=False, resting=False)


def restored(state: State, context: Context) -> State:
    """As a game ends, and again as the next begins in case the last was cut short."""
    game = Game(replace(state, gm_fate=0), context)
    scenes.reset_scenario(game)
    state = finish(game)
    for member in state.party:
        cured = replace(member, statuses=tuple(status for status in member.statuses if status.name not in LIFE))
        state = state.with_unit(
            replace(cured, hp=most_hp(state, cured), fate=figure(as_asked(state, cured), cured, "starting_fate"))
        )
    return with_session(state, exhaustion_counter=0, inquiries=())


def with_fate(state: State, points: int) -> State:
    for member in state.party:
        state = state.with_unit(replace(member, fate=capped(member.fate + points)))
    return state


def finish_game(state: State, context: Context) -> State:
    for member in state.party:
        kept = without_temporary(member)
        if kept is not member:
            announce(context, "ties_lost", say("{unit}’s temporary ties are lost.", unit=member.named))
        state = state.with_unit(kept)
    context.log(Event("stage", say("The game is over"), EVERYONE, "heading"))
    return with_session(state, stage=FREE_PLAY, scene=0, events=0, prizes=0, tickets_given=False)


def begin_main_play(state: State, context: Context) -> State:
    gift = SCENARIOS[state.session.difficulty]
    state = with_session(enter_stage(state, PHASES[0], context), scene=1)
    if gift.pc:
        announce(context, "difficulty", say("The scenario’s difficulty gives each PC Fate."), f"+{gift.pc}")
    if for_gm := gift.gm * len(state.party):
        announce(context, "difficulty", say("The scenario’s difficulty gives the GM Fate."), f"+{for_gm}")
    return replace(with_fate(state, gift.pc), gm_fate=capped(state.gm_fate + for_gm))
