"""The buttons that lead to these dialogs: in the table's menu, and in the action bar outside a fight."""

from collections.abc import Iterator

from engine.core.viewer import Viewer
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.campaign.amounts import gold
from engine.rulesets.log_horizon.campaign.characters import tickets, ties
from engine.rulesets.log_horizon.campaign.members import career_of, own_characters
from engine.rulesets.log_horizon.campaign.play.inquiries import open_to
from engine.rulesets.log_horizon.commands.campaign import requests
from engine.rulesets.log_horizon.model.session import AFTER_PLAY, FREE_PLAY, PHASES, PRE_PLAY, Tickets
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.drops import unlooted
from engine.rulesets.log_horizon.views.campaign.game import next_steps
from engine.ui.buttons import Button, act

_BUILD = Button(say("Build a character"), act(open="builder"), say("Or take a ready one"), "visored-helm")
_LOOT = Button(say("Loot"), act(open="loot"), glyph="open-treasure-chest")
_ASK = Button(say("Ask for a check"), act(open="ask_check"), glyph="rolling-dices")
_EXHAUST = Button(say("Exhaustion"), act(open="exhaustion"), glyph="campfire")
_TICKETS = Button(say("Hand out Log Tickets"), act(open="tickets"), glyph="ticket")
_TOPICS = Button(say("What the party knows"), act(open="topics"), glyph="open-book")
_GM_MENU = (
    Button(say("The game"), act(open="game"), say("Phases, scenes and After Play"), "sands-of-time"),
    _ASK,
    _EXHAUST,
    _LOOT,
    Button(say("Library"), act(open="library"), glyph="bookshelf"),
    Button(say("Enemy builder"), act(open="enemy_builder"), glyph="orc-head"),
    Button(say("Encounter budget"), act(open="budget"), glyph="scales"),
    Button(say("Try this fight"), act(open="trial", start=True), glyph="crystal-ball"),
    _BUILD,
)
_PLAYER_MENU = (_LOOT, _BUILD)


def _requests(state: State, viewer: Viewer) -> tuple[Button, ...]:
    if not (state.session.requests and (waiting := requests.waiting_for(state, viewer))):
        return ()
    label = say("Requests ({count})", count=len(waiting)) if viewer.gm else say("Waiting for the GM")
    return (Button(label, act(open="requests"), glyph="tied-scroll", primary=viewer.gm),)


def campaign_menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    usual = _GM_MENU if viewer.gm else _PLAYER_MENU
    if not (state.session.requests or state.session.inquiries):
        return usual
    return (*_requests(state, viewer), *_topics(state), *usual)


def _for_player(state: State, viewer: Viewer) -> Iterator[Button]:
    mine = own_characters(state, viewer)
    if not mine and not _requests(state, viewer):
        yield _BUILD
    for unit in mine if state.session.between_games else ():
        held, career = tickets.held_for(state, (viewer,), unit), career_of(unit)
        if held.rank_up:
            yield Button(say("Rank up"), act(open="rank_up", unit=unit.id), unit.name, "upgrade", primary=True)
        if career.combat_picks or career.general_picks:
            yield Button(say("New skills"), act(open="learn", unit=unit.id), unit.name, "upgrade")
        if state.session.stage == FREE_PLAY:
            continue
        if len(state.party) > 1 and ties.is_owed(unit, "connections"):
            yield Button(say("Connection"), act(open="ties", unit=unit.id), say("Choose another PC"), "three-friends")
        if held.but(rank_up=0) != Tickets():
            yield Button(say("Log Tickets"), act(open="career", unit=unit.id), unit.name, "ticket")
        yield Button(say("Shop"), act(open="shop", unit=unit.id), gold(unit.gold), "two-coins")


def _gathering(state: State, mine: list[Unit]) -> Iterator[Button]:
    for unit in mine:
        if topics := [inquiry.topic for inquiry in open_to(state, unit)]:
            label = say("Gather Information") if len(mine) == 1 else say("{unit} gathers information", unit=unit.name)
            yield Button(label, act(open="gather", unit=unit.id), series(*topics), "magnifying-glass", primary=True)


def _topics(state: State) -> tuple[Button, ...]:
    return (_TOPICS,) if state.session.inquiries else ()


def _for_gm(state: State) -> Iterator[Button]:
    session, steps = state.session, next_steps(state)
    if session.stage == AFTER_PLAY and not session.tickets_given:
        yield _TICKETS
    if session.stage == PRE_PLAY:
        yield Button(say("Scenario difficulty"), act(open="game"), term(session.difficulty), "scales")
    yield from steps[:2]
    if session.stage in PHASES:
        yield from (_ASK, _EXHAUST, *steps[2:])


def campaign_offers(state: State, viewer: Viewer) -> tuple[Button, ...]:
    """A Briefing keeps the bar for itself."""
    if state.round.process:
        return _requests(state, viewer)
    session, mine = state.session, own_characters(state, viewer)
    waiting = mine and (session.loot or session.gold >= len(state.party) or unlooted(state, viewer))
    first = (*_requests(state, viewer), *([_LOOT] if waiting else []))
    if viewer.gm:
        return (*first, *_for_gm(state), *_topics(state))
    return (*_gathering(state, mine), *first, *_for_player(state, viewer), *_topics(state))
