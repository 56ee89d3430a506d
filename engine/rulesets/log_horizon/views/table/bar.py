"""The action bar, and the GM's entries in the menu."""

from collections.abc import Iterator
from functools import lru_cache

from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say, term
from engine.rulesets.log_horizon.campaign.characters.powers import scenario_actions
from engine.rulesets.log_horizon.model.session import PHASES
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.choices import outcome, turn_choices, use_of
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.initiative import tied_with_active
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by
from engine.rulesets.log_horizon.rules.queries.usable import find_usable, usables
from engine.rulesets.log_horizon.rules.queries.windows import only_basics_left
from engine.rulesets.log_horizon.views.campaign.offers import campaign_offers
from engine.rulesets.log_horizon.views.table.manual import list_button
from engine.rulesets.log_horizon.views.table.offers import button, further_offers, offers, sent
from engine.rulesets.log_horizon.views.table.pieces import face_of
from engine.ui.buttons import ActionBar, Button, Chip, Later, act

_ACT_FOR = Button(say("Act for…"), act(open="act_for"), say("Any character, at any time"), "three-friends")
_END_FIGHT = Button(say("End the fight"), act(do="end_fight"), glyph="round-table")
_END_SCENE = Button(say("End the scene…"), act(open="end_scene"), glyph="hourglass")
_BY_HAND = (
    Button(say("Add an effect…"), act(open="effect"), say("A modifier or a status, for a time"), "hourglass"),
    Button(say("Damage or healing…"), act(open="by_hand"), say("For one or for several"), "hand"),
)
_LIST = Button(say("To run by hand"), act(open="manual"), glyph="scroll-unfurled")
_ABANDON = Button(say("Abandon the action"), act(do="abandon"), glyph="trash-can")
_NOTHING_TO_ABANDON = _ABANDON._replace(why_not=say("No action is under way."))
_OPENINGS = (
    Button(
        say("Start the fight"), act(do="start"), say("Round 1 begins"), "crossed-swords", primary=True, tactical=True
    ),
    Button(say("Surprise…"), act(open="surprise"), say("Catch someone unawares"), "hood", tactical=True),
    Button(term("Briefing"), act(do="briefing"), say("Scout and prepare first"), "treasure-map", tactical=True),
)
_ADD = Button(
    say("Add to the map"), act(open="tray"), say("Enemies, PCs and props"), "three-friends", primary=True, tactical=True
)
_WATCHING = ActionBar(say("You are watching"))
_TURN_LABELS = {"standby": term("Standby"), "end_turn": say("End turn"), "go_first": say("Go first")}
_BEFORE_THE_ROUND = say("Each character may take a Setup action. Beginning the round passes for whoever has not.")
_BETWEEN_TURNS = say("Someone may act before play goes on. Going on rolls or passes for them.")


def action_button(state: State, viewer: Viewer, unit: Unit, action_id: str) -> Button | None:
    """For a sheet. None for what is never used, such as a Constant skill."""
    usable = find_usable(usables(state, unit), action_id) if viewer.controls(unit.id) else None
    return button(state, use_of(as_met_by(state, unit.id), unit, usable)) if usable else None


@lru_cache(256)
def _budget(left: tuple[str, ...] | None, fate: int, is_pc: bool) -> tuple[Chip, ...]:
    """`left` is None out of turn."""
    chips = []
    if left is not None:
        chips = [Chip(term(p), spent=p not in left) for p in timing.A_TURN for _ in range(max(1, left.count(p)))]
    if fate or is_pc:
        hint = say("Spend 1 to add a die, to reroll a check, or to be rid of a Bad Status.")
        chips.append(Chip(say("Fate {count}", count=fate), "mine" if fate else "quiet", hint))
    return tuple(chips)


@lru_cache(1024)
def _control(do: str, unit: str, primary: bool) -> Button:
    return Button(_TURN_LABELS[do], act(do=do, unit=unit), primary=primary)


def _turn_controls(state: State, unit: Unit) -> tuple[Button, ...]:
    legal = [choice.do for choice in turn_choices(state, unit) if choice.why_not is None]
    return tuple([_control(do, unit.id, do == "end_turn" and "Major" not in state.round.left) for do in legal])


def _more(state: State, unit: Unit, gm: bool, has_others: bool) -> Iterator[Button]:
    yield from further_offers(state, unit)
    yield Button(say("Reactions…"), act(open="habits", unit=unit.id), say("Ask, always or never"), "cog")
    for other in tied_with_active(state)[:8] if gm else ():
        for choice in turn_choices(state, other):
            yield Button(say("{unit} goes first", unit=other.name), sent(state, choice))
    yield from (_ACT_FOR,) if has_others else ()
    yield from _BY_HAND if gm else ()


@per_table
def _in_turn(state: State, unit: Unit) -> tuple[tuple[Chip, ...], tuple[Button, ...], tuple[Button, ...]]:
    """Its player and the GM are both shown these."""
    return _budget(state.round.left, fate_of(state, unit), unit.is_pc), offers(state, unit), _turn_controls(state, unit)


def unit_bar(state: State, unit: Unit, gm: bool = False, has_others: bool = False) -> ActionBar:
    """Out of turn it bears the unit's own name, since the Fate and the actions on it are that unit's."""
    state = as_met_by(state, unit.id)
    more = Later(_more, (state, unit, gm, has_others))
    if state.round.active != unit.id:
        budget, controls = _budget(None, fate_of(state, unit), unit.is_pc), _turn_controls(state, unit)
        return ActionBar(unit.named, False, budget, offers(state, unit), more, controls, face_of(unit))
    budget, first, controls = _in_turn(state, unit)
    if not has_others:
        return ActionBar(say("Your turn"), True, budget, first, more, controls)
    return ActionBar(_turn_of(unit.named), not (gm and unit.is_pc), budget, first, more, controls, face_of(unit))


@per_table
def _turn_of(unit: Name) -> Wording:
    return say("{unit}'s turn", unit=unit)


@per_table
def _gm_bar(state: State) -> ActionBar:
    # What comes as a fight starts may ask a question before round 1.
    if not state.fighting and state.round.process != "Setup":
        briefing = state.round.process == "Briefing"
        title = term("Briefing") if briefing else say("Between fights")
        if not briefing and all(unit.is_pc or unit.down for unit in state.units.values()):
            return ActionBar(title, offers=(_ADD, _OPENINGS[0]._replace(primary=False), _ACT_FOR), more=_OPENINGS[1:])
        offered = (_OPENINGS[0], _ACT_FOR) if briefing else (*_OPENINGS, _ACT_FOR)
        return ActionBar(title, offers=offered, controls=list_button(state))
    ending = (_END_FIGHT._replace(primary=True),) if outcome(state) else ()
    if (active := state.units.get(state.round.active or "")) is None:
        if not state.flow.prompts:
            return ActionBar(term(state.round.process), controls=ending)
        setup = state.round.process == "Setup"
        label, note = (say("Begin the round"), _BEFORE_THE_ROUND) if setup else (say("Go on"), _BETWEEN_TURNS)
        go_on = Button(label, act(do="proceed"), primary=not ending and only_basics_left(state))
        listed = list_button(state) if setup and state.round.number == 1 else ()
        return ActionBar(term(state.round.process), controls=(*ending, go_on, *listed), note=note)
    bar = unit_bar(state, active, gm=True, has_others=True)
    return bar._replace(controls=(*bar.controls, *ending)) if ending else bar


def action_bar(state: State, viewer: Viewer) -> ActionBar:
    if viewer.gm:
        bar = _gm_bar(state)
    elif own := state.units.keys() & viewer.units:
        unit = state.round.active if state.round.active in own else min(own)
        bar = unit_bar(state, state.units[unit], has_others=len(own) > 1)
    else:
        bar = _WATCHING
    return bar if state.fighting else _with_campaign(state, viewer, bar)


def _with_campaign(state: State, viewer: Viewer, bar: ActionBar) -> ActionBar:
    asked = campaign_offers(state, viewer)
    if not asked:
        return bar
    first = (*bar.offers[:1], *asked, *bar.offers[1:]) if viewer.gm else (*asked, *bar.offers)
    if not viewer.gm and state.session.stage in PHASES and scenario_actions(state):
        # In a mission they are what a player reaches for, more than the loot.
        pressing = [one for one in asked if one.primary]
        first = (*pressing, *bar.offers, *(one for one in asked if not one.primary))
    return bar._replace(offers=first[:4], more=(*first[4:], *bar.more))


def gm_menu(state: State) -> tuple[Button, ...]:
    return (
        # In a fight it keeps its place, so that the menu does not jump under the pointer.
        *([_ABANDON] if state.flow.prompts else [_NOTHING_TO_ABANDON] if state.fighting else []),
        *([_END_FIGHT] if state.round.process else []),
        _END_SCENE,
        *_BY_HAND,
        _LIST,
    )
