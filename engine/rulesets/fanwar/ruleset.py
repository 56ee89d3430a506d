"""Fanwar at the seam: its commands and its dialogs."""

from collections.abc import Callable
from typing import TypeVar

from engine.board import BoardEdit
from engine.core.errors import Refusal
from engine.core.looks import Dress
from engine.core.reading import Document, Json, read
from engine.core.ruleset import Context, Handler, Query, Ruleset, dispatch, handler
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar import hands
from engine.rulesets.fanwar.editing import encounter, house_rules, roster
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.party import PARTY
from engine.rulesets.fanwar.play import actions, attacks, exchanges, movement, turns
from engine.rulesets.fanwar.play.turns import ForUnit, NoFields
from engine.rulesets.fanwar.shipped import shipped
from engine.rulesets.fanwar.views import aiming, hand, sheets, small_cards, table
from engine.ui.cards import Dialog

D = TypeVar("D", bound=Document)

_COMMANDS: dict[str, Handler[State]] = {
    "start": handler(turns.Start, turns.start),
    "end_turn": handler(actions.EndTurn, actions.end_turn),
    "standby": handler(ForUnit, turns.standby),
    "end_fight": handler(NoFields, turns.end_fight),
    "end_scene": handler(NoFields, turns.end_scene),
    "end_phase": handler(NoFields, turns.end_scene),
    "select": handler(ForUnit, actions.select),
    "attack": handler(attacks.AttackOrder, attacks.attack),
    "move": handler(movement.Move, movement.move),
    "use": handler(actions.Use, actions.use),
    "ready": handler(ForUnit, actions.ready),
    "retrieve": handler(ForUnit, actions.retrieve),
    "guard": handler(actions.Guard, actions.guard),
    "react": handler(actions.React, actions.react),
    "check": handler(actions.Check, actions.check),
    "draw": handler(hands.Draw, hands.draw),
    "discard": handler(hands.Discard, hands.discard),
    "play": handler(actions.Play, actions.play),
    "answer": exchanges.answer,
    "abandon": handler(NoFields, exchanges.abandon),
    "add": roster.add,
    "set": roster.set_unit,
    "give": handler(roster.Give, roster.give),
    "clear": handler(roster.Clear, roster.clear),
    "dress": handler(Dress, roster.dress),
    "place": handler(movement.Place, movement.place),
    "duplicate": handler(roster.Selection, roster.duplicate),
    "remove": handler(roster.Selection, roster.remove),
    "board": handler(BoardEdit, roster.board),
    "chart": handler(house_rules.EditChart, house_rules.edit_chart),
    "save_card": handler(house_rules.SaveCard, house_rules.save_card),
    "remove_card": handler(house_rules.RemoveCard, house_rules.remove_card),
    "battle_options": handler(house_rules.OptionFields, house_rules.edit_options),
}


def _drafted(model: type[D], show: Callable[[State, Viewer, D], Dialog]) -> Callable[[State, Query], Dialog]:
    def shown(state: State, query: Query) -> Dialog:
        # A menu's empty choice means that nothing is chosen.
        return show(state, query.viewer, read(model, {key: value for key, value in query.draft.items() if value != ""}))

    return shown


_DIALOGS = {
    "attack": _drafted(aiming.AimDraft, aiming.attack_card),
    "move": _drafted(movement.Move, small_cards.move_card),
    "guard": _drafted(small_cards.GuardDraft, small_cards.guard_card),
    "use": _drafted(ForUnit, small_cards.use_card),
    "react": _drafted(ForUnit, small_cards.react_card),
    "check": _drafted(ForUnit, small_cards.check_card),
    "switch": _drafted(NoFields, small_cards.switch_card),
    "draw": _drafted(hand.HandDraft, hand.draw_card),
    "discard": _drafted(hand.HandDraft, hand.discard_card),
    "play": _drafted(ForUnit, hand.play_card),
    "sheet": _drafted(ForUnit, sheets.unit_sheet),
    "edit": _drafted(ForUnit, sheets.unit_editor),
    "builder": _drafted(NoFields, sheets.builder),
    "tray": _drafted(NoFields, sheets.tray),
    "chart": _drafted(NoFields, sheets.chart_sheet),
    "decks": _drafted(NoFields, sheets.decks),
    "card": _drafted(sheets.CardDraft, sheets.card_editor),
    "options": _drafted(NoFields, sheets.options),
}


def apply(state: State, command: Json, context: Context) -> State:
    state = dispatch(_COMMANDS, hands.follow_seats(state, context.players), command, context)
    return hands.follow_seats(turns.pass_priority(state, context), context.players)


def dialog(state: State, query: Query) -> Dialog:
    if query.name not in _DIALOGS:
        raise Refusal("unknown_dialog", say("There is no dialog “{name}”.", name=query.name[:80]))
    return _DIALOGS[query.name](state, query)


RULESET = Ruleset(
    id="fanwar",
    title="Fanwar",
    summary=say("Whole teams act at once, and a d20 says where each blow lands."),
    state_type=State,
    demo=lambda: shipped("demo"),
    start=encounter.start,
    apply=apply,
    party=PARTY,
    faces=lambda state, viewer: table.project(state, viewer).faces,
    project=table.project,
    dialog=dialog,
    report=table.report,
    prompts=State.prompts,
    export=encounter.export,
    has_builder=True,
)
