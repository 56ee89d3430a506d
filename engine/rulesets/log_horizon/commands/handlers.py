"""The table of commands, and what follows every one of them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from engine.board import BoardEdit
from engine.looks import Dress
from engine.reading import Document, Json, read
from engine.ruleset import Context, Handler
from engine.rulesets.log_horizon.acting.lasting import end_lapsed
from engine.rulesets.log_horizon.combat import rounds, scenes
from engine.rulesets.log_horizon.combat.game import Game
from engine.rulesets.log_horizon.commands import directing, playing
from engine.rulesets.log_horizon.model.state import State

C = TypeVar("C", bound=Document)


def _played(carry_out: Callable[[Game, Json], None]) -> Handler[State]:
    def handle(state: State, fields: Json, context: Context) -> State:
        game = Game(state, context)
        carry_out(game, fields)
        return game.finish()

    return handle


def _command(model: type[C], carry_out: Callable[[Game, C], None]) -> Handler[State]:
    return _played(lambda game, fields: carry_out(game, read(model, fields)))


HANDLERS: dict[str, Handler[State]] = {
    "use": _command(playing.Use, playing.use),
    "answer": _command(playing.Answer, playing.answer),
    "end_turn": _command(playing.OfUnit, playing.end_turn),
    "standby": _command(playing.OfUnit, playing.standby),
    "go_first": _command(playing.OfUnit, playing.go_first),
    "cure": _command(playing.Cure, playing.cure),
    "check": _command(playing.PlainCheck, playing.check),
    "habit": _command(playing.Habit, playing.habit),
    "dress": _command(Dress, playing.dress),
    "briefing": _command(directing.Nothing, directing.briefing),
    "start": _command(directing.Start, directing.start),
    "end_fight": _command(directing.Nothing, directing.end_fight),
    "end_scene": _command(directing.EndScene, directing.end_scene),
    "abandon": _command(directing.Nothing, directing.abandon),
    "set": _played(directing.set_values),
    "give": _command(directing.Give, directing.give),
    "take": _command(directing.Take, directing.take),
    "place": _command(directing.Place, directing.place),
    "board": _command(BoardEdit, directing.board),
}


def settled(before: State, after: State, context: Context) -> State:
    """Ask an open question again, since the command may have changed who can do what, and keep the round going."""
    if after is before:
        return after
    game = Game(after, context)
    scenes.drop_if_broken(game)
    end_lapsed(game)
    if game.state.flow.prompts and game.state.flow.prompts is before.flow.prompts:
        game.state = replace(game.state, flow=replace(game.state.flow, prompts=()))
    game.state = game.finish()
    while rounds.resume(game):
        game.state = game.finish()
    return game.state
