"""Every command, by its name."""

from engine.board import BoardEdit
from engine.core.looks import Dress
from engine.core.reading import Json, NoFields
from engine.core.ruleset import Context, Handler, dispatch, handler
from engine.rulesets.fanwar.commands import (
    actions,
    attacks,
    cards,
    corrections,
    house_rules,
    markers,
    movement,
    roster,
    turns,
)
from engine.rulesets.fanwar.model.house_rules import OptionFields
from engine.rulesets.fanwar.model.orders import AttackOrder, ForUnit, MoveOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.rules.hands import follow_seats
from engine.rulesets.fanwar.rules.rounds import pass_priority

_COMMANDS: dict[str, Handler[State]] = {
    "start": handler(turns.Start, turns.start),
    "end_turn": handler(turns.EndTurn, turns.end_turn),
    "standby": handler(ForUnit, turns.standby),
    "end_fight": handler(NoFields, turns.end_fight),
    "end_scene": handler(NoFields, turns.end_scene),
    "end_phase": handler(NoFields, turns.end_scene),
    "select": handler(ForUnit, turns.select),
    "attack": handler(AttackOrder, attacks.attack),
    "answer": attacks.answer,
    "abandon": handler(NoFields, attacks.abandon),
    "move": handler(MoveOrder, movement.move),
    "place": handler(movement.Place, movement.place),
    "board": handler(BoardEdit, movement.board),
    "use": handler(actions.Use, actions.use),
    "ready": handler(ForUnit, actions.ready),
    "retrieve": handler(ForUnit, actions.retrieve),
    "guard": handler(actions.Guard, actions.guard),
    "react": handler(actions.React, actions.react),
    "check": handler(actions.Check, actions.check),
    "draw": handler(cards.Draw, cards.draw),
    "discard": handler(cards.Discard, cards.discard),
    "play": handler(cards.Play, cards.play),
    "add": roster.add,
    "duplicate": handler(roster.Selection, roster.duplicate),
    "remove": handler(roster.Selection, roster.remove),
    "set": corrections.set_unit,
    "dress": handler(Dress, corrections.dress),
    "give": handler(markers.Give, markers.give),
    "clear": handler(markers.Clear, markers.clear),
    "chart": handler(house_rules.EditChart, house_rules.edit_chart),
    "save_card": house_rules.save_card,
    "remove_card": handler(house_rules.RemoveCard, house_rules.remove_card),
    "battle_options": handler(OptionFields, house_rules.edit_options),
}


def apply(state: State, command: Json, context: Context) -> State:
    state = dispatch(_COMMANDS, follow_seats(state, context.players), command, context)
    return follow_seats(pass_priority(state, context), context.players)
