"""The action bar, and the GM's entries in the menu."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.declaration import why_not
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.initiative import objections_to_standby, tied_with_active
from engine.rulesets.log_horizon.rules.queries.knowledge import public_units
from engine.rulesets.log_horizon.rules.queries.memo import by_unit
from engine.rulesets.log_horizon.rules.queries.usable import find_usable, usables
from engine.rulesets.log_horizon.rules.queries.windows import only_basics_left
from engine.rulesets.log_horizon.views.campaign.offers import campaign_offers
from engine.rulesets.log_horizon.views.table.offers import Offers, button, offers
from engine.rulesets.log_horizon.views.table.pieces import face_of
from engine.ui.buttons import ActionBar, Button, Chip, act

_ACT_FOR = Button(say("Act for…"), act(open="act_for"), say("Any character, at any time"), "three-friends")
_END_FIGHT = Button(say("End the fight"), act(do="end_fight"), glyph="round-table")
_END_SCENE = Button(say("End the scene…"), act(open="end_scene"), glyph="hourglass")
_ABANDON = Button(say("Abandon the action"), act(do="abandon"), glyph="trash-can")
_OPENINGS = (
    Button(say("Start the fight"), act(do="start"), say("Round 1 begins"), "crossed-swords", primary=True),
    Button(say("Surprise…"), act(open="surprise"), say("Catch someone unawares"), "hood"),
    Button(term("Briefing"), act(do="briefing"), say("Scout and prepare first"), "treasure-map"),
)
_ADD = Button(say("Add to the map"), act(open="tray"), say("Enemies, PCs and props"), "three-friends", primary=True)
_WATCHING = ActionBar(say("You are watching"), note=say("To play, take a free character in Menu → At the table."))
_BEFORE_THE_ROUND = say("Each character may take a Setup action. Beginning the round passes for whoever has not.")
_BETWEEN_TURNS = say("Someone may act before play goes on. Going on rolls or passes for them.")


@per_table
def decided(state: State, gm: bool) -> bool:
    if not state.fighting:
        return False
    known = state.units if gm else public_units(state)

    def fighters(side: str) -> Iterator[Unit]:
        return (unit for unit in state.units.values() if unit.side == side and unit.present and unit.id in known)

    sides = "party", "enemy"
    beaten = any(all(unit.down for unit in fighters(side)) for side in sides)
    return beaten and all(next(fighters(side), None) for side in sides)


def action_button(state: State, viewer: Viewer, unit: Unit, action_id: str) -> Button | None:
    """For a sheet. None for what is never used, such as a Constant skill."""
    usable = find_usable(usables(state, unit), action_id) if viewer.controls(unit.id) else None
    return button(state, unit, usable, why_not(state, unit, usable)) if usable else None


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


def _turn_controls(state: State, unit: Unit) -> tuple[Button, ...]:
    if state.flow.prompts:
        return ()
    if any(tied is unit for tied in tied_with_active(state)):
        return (Button(say("Go first"), act(do="go_first", unit=unit.id)),)
    if state.round.active != unit.id:
        return ()
    spent = "Major" not in state.round.left
    end = Button(say("End turn"), act(do="end_turn", unit=unit.id), primary=spent)
    if next(objections_to_standby(state, unit), None):
        return (end,)
    return Button(term("Standby"), act(do="standby", unit=unit.id)), end


@by_unit
def _habits(state: State, unit: Unit) -> Button:
    return Button(say("Reactions…"), act(open="habits", unit=unit.id), say("Ask, always or never"), "cog")


def unit_bar(state: State, unit: Unit, title: Wording) -> ActionBar:
    found, active = offers(state, unit), state.round.active == unit.id
    budget = _budget(state.round.left if active else None, fate_of(state, unit), unit.is_pc)
    return ActionBar(
        title, active, budget, found.first, (*found.more, _habits(state, unit)), _turn_controls(state, unit)
    )


@by_unit
def _goes_first(state: State, unit: Unit) -> Button:
    return Button(say("{unit} goes first", unit=unit.name), act(do="go_first", unit=unit.id))


@per_table
def _gm_bar(state: State) -> ActionBar:
    if not state.fighting:
        briefing = state.round.process == "Briefing"
        title = term("Briefing") if briefing else say("Between fights")
        if not briefing and all(unit.is_pc or unit.down for unit in state.units.values()):
            return ActionBar(title, offers=(_ADD, replace(_OPENINGS[0], primary=False), _ACT_FOR), more=_OPENINGS[1:])
        return ActionBar(title, offers=(_OPENINGS[0], _ACT_FOR) if briefing else (*_OPENINGS, _ACT_FOR))
    ending = (replace(_END_FIGHT, primary=True),) if decided(state, True) else ()
    if (active := state.units.get(state.round.active or "")) is None:
        if not state.flow.prompts:
            return ActionBar(term(state.round.process), controls=ending)
        setup = state.round.process == "Setup"
        label, note = (say("Begin the round"), _BEFORE_THE_ROUND) if setup else (say("Go on"), _BETWEEN_TURNS)
        go_on = Button(label, act(do="proceed"), primary=not ending and only_basics_left(state))
        return ActionBar(term(state.round.process), controls=(*ending, go_on), note=note)
    bar = unit_bar(state, active, say("{unit}'s turn", unit=active.named))
    swaps = (_goes_first(state, other) for other in ([] if state.flow.prompts else tied_with_active(state)[:8]))
    more = (*bar.more, *swaps, _ACT_FOR)
    return replace(bar, my_turn=not active.is_pc, more=more, controls=(*bar.controls, *ending), face=face_of(active))


@per_table
def _idle_bar(unit: Unit, found: Offers, fate: int, *more: Button) -> ActionBar:
    """It bears the unit's own name, since the Fate and the actions on it are that unit's."""
    budget = _budget(None, fate, unit.is_pc)
    return ActionBar(unit.named, False, budget, found.first, (*found.more, *more), face=face_of(unit))


@per_table
def _player_bar(state: State, unit: Unit, has_others: bool) -> ActionBar:
    others = (_ACT_FOR,) if has_others else ()
    if state.round.active != unit.id:
        bar = _idle_bar(unit, offers(state, unit), fate_of(state, unit), _habits(state, unit), *others)
        return replace(bar, controls=controls) if (controls := _turn_controls(state, unit)) else bar
    if not has_others:
        return unit_bar(state, unit, say("Your turn"))
    bar = unit_bar(state, unit, say("{unit}'s turn", unit=unit.named))
    return replace(bar, more=(*bar.more, *others), face=face_of(unit))


def action_bar(state: State, viewer: Viewer) -> ActionBar:
    own = [state.units[unit] for unit in sorted(viewer.units) if unit in state.units]
    if viewer.gm:
        bar = _gm_bar(state)
    elif own:
        unit = next((unit for unit in own if unit.id == state.round.active), own[0])
        bar = _player_bar(state, unit, len(own) > 1)
    else:
        bar = _WATCHING
    return bar if state.fighting else _with_campaign(state, viewer, bar)


def _with_campaign(state: State, viewer: Viewer, bar: ActionBar) -> ActionBar:
    asked = campaign_offers(state, viewer)
    if not asked:
        return bar
    first = (*bar.offers[:1], *asked, *bar.offers[1:]) if viewer.gm else (*asked, *bar.offers)
    return replace(bar, offers=first[:4], more=(*first[4:], *bar.more))


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    if not viewer.gm:
        return ()
    return (*([_ABANDON] if state.flow.prompts else []), *([_END_FIGHT] if state.round.process else []), _END_SCENE)
