"""The table of commands."""

from collections.abc import Callable
from typing import TypeVar

from engine.board import BoardEdit
from engine.core.looks import Dress
from engine.core.reading import Document, Json, read
from engine.core.ruleset import Context, Handler, handler
from engine.rulesets.log_horizon.commands import (
    autopilot,
    grants,
    options,
    overrides,
    own_values,
    rebalance,
    revisions,
    roster,
    rulings,
    turns,
)
from engine.rulesets.log_horizon.commands.campaign import handlers as campaign
from engine.rulesets.log_horizon.commands.editors import edit
from engine.rulesets.log_horizon.model.state import Options, State
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game

C = TypeVar("C", bound=Document)


def _played(carry_out: Callable[[Game, Json], None]) -> Handler[State]:
    def handle(state: State, fields: Json, context: Context) -> State:
        game = Game(state, context)
        carry_out(game, fields)
        return finish(game)

    return handle


def _command(model: type[C], carry_out: Callable[[Game, C], None]) -> Handler[State]:
    return _played(lambda game, fields: carry_out(game, read(model, fields)))


HANDLERS: dict[str, Handler[State]] = {
    "use": _command(turns.Use, turns.use),
    "answer": _command(turns.Answer, turns.answer),
    "end_turn": _command(turns.OfUnit, turns.end_turn),
    "auto": _command(autopilot.Auto, autopilot.auto),
    "tactic": _command(turns.SetTactic, turns.set_tactic),
    "standby": _command(turns.OfUnit, turns.standby),
    "go_first": _command(turns.OfUnit, turns.go_first),
    "cure": _command(turns.Cure, turns.cure),
    "check": _command(turns.PlainCheck, turns.check),
    "habit": _command(turns.Habit, turns.habit),
    "dress": _command(Dress, turns.dress),
    "own_value": _command(own_values.SetOwnValue, own_values.set_own_value),
    "briefing": _command(overrides.Nothing, overrides.briefing),
    "start": _command(overrides.Start, overrides.start),
    "end_fight": _command(overrides.Nothing, overrides.end_fight),
    "end_scene": _command(overrides.EndScene, overrides.end_scene),
    "abandon": _command(overrides.Nothing, overrides.abandon),
    "set": _played(overrides.set_values),
    "give": _command(rulings.Give, rulings.give),
    "take": _command(rulings.Take, rulings.take),
    "by_hand": _command(rulings.ByHand, rulings.by_hand),
    "place": _command(overrides.Place, overrides.place),
    "board": _command(BoardEdit, overrides.board),
    "add": handler(roster.Add, roster.add),
    "remove": handler(roster.Selection, roster.remove),
    "duplicate": handler(roster.Selection, roster.duplicate),
    "rebalance": handler(rebalance.Rebalance, rebalance.rebalance),
    "edit": handler(edit.Edit, edit.edit),
    "grant": handler(grants.Grant, grants.grant),
    "options": handler(Options, options.choose),
    "reread": handler(revisions.Reread, revisions.reread),
    **campaign.HANDLERS,
}
