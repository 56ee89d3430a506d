"""The GM's page for the flow of a game."""

from engine.core.ruleset import Query
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign.play.phases import STAGE_NAMES
from engine.rulesets.log_horizon.model.session import AFTER_PLAY, FREE_PLAY, PHASES, PRE_PLAY
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.tables.difficulty import SCENARIOS
from engine.rulesets.log_horizon.views.campaign.parts import sheet
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet


def next_steps(state: State) -> tuple[Button, ...]:
    """What moves the game on from where it stands, the likeliest first."""
    stage = state.session.stage
    onward = act(do="end_phase")
    if stage == FREE_PLAY:
        return (Button(say("Start a game"), act(do="begin_game"), say("A whole session"), "sands-of-time"),)
    if stage == PRE_PLAY:
        return (Button(say("Begin the Opening Phase"), onward, say("Deals the difficulty’s Fate"), "sands-of-time"),)
    if stage == AFTER_PLAY:
        return (Button(say("Finish the game"), onward, say("Temporary ties are lost"), "sands-of-time"),)
    last = stage == PHASES[-1]
    return (
        Button(say("Next scene"), act(do="next_scene"), say("Ends the Interlude"), "sands-of-time")
        if state.session.interlude
        else Button(say("End the scene"), act(open="end_scene"), say("Then an Interlude"), "sands-of-time"),
        Button(say("Go to After Play"), onward, say("Full recovery"), "sands-of-time")
        if last
        else Button(say("End the phase"), onward, say("Each PC gains a Fate Point"), "sands-of-time"),
        Button(say("End Rest Time"), act(do="rest", resting=False), glyph="campfire")
        if state.session.resting
        else Button(say("Rest Time"), act(do="rest"), say("Opens skills of that timing"), "campfire"),
    )


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    session = state.session
    data = {
        "session": session,
        "stages": STAGE_NAMES,
        "steps": next_steps(state),
        "difficulties": SCENARIOS,
        "pcs": len(state.party),
        "gm_fate": state.gm_fate,
        "budget": treasure.prize_budget(len(state.party), session.events),
    }
    return sheet(say("The game"), "game", data)


def stage_line(state: State) -> Wording:
    """The pause comes first, since a phone cuts the end off."""
    session = state.session
    if session.stage == FREE_PLAY:
        return ""
    pause = say("Rest Time") if session.resting else say("Interlude") if session.interlude else None
    return series(None if state.fighting else pause, STAGE_NAMES[session.stage], separator=" · ")
