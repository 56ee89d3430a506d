"""The `auto` command, and giving the autopilot's commands one after another."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any

from engine.core import work
from engine.core.errors import Refusal
from engine.core.reading import Document, Id, Json, read
from engine.core.viewer import GM
from engine.core.words import say
from engine.rulesets.log_horizon.bots.answers import answer
from engine.rulesets.log_horizon.bots.beliefs import knowledge_of, viewer_of
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.turns import Planner, Step, is_spent
from engine.rulesets.log_horizon.commands import turns
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.declaration import busy
from engine.rulesets.log_horizon.rules.queries.initiative import queue
from engine.rulesets.log_horizon.rules.queries.knowledge import own_unit
from engine.rulesets.log_horizon.rules.queries.timing import not_their_turn
from engine.rulesets.log_horizon.rules.queries.windows import only_basics_left
from engine.rulesets.log_horizon.rules.resolution.duration import end_lapsed
from engine.rulesets.log_horizon.rules.resolution.flow import run_on
from engine.rulesets.log_horizon.rules.resolution.game import Chain, Game
from engine.rulesets.log_horizon.rules.resolution.log import tell

_COMMANDS: dict[str, tuple[type[Document], Callable[[Game, Any], None]]] = {
    "use": (turns.Use, turns.use),
    "answer": (turns.Answer, turns.answer),
    "cure": (turns.Cure, turns.cure),
    "end_turn": (turns.OfUnit, turns.end_turn),
}
# No real turn comes near this many commands.
_MOST_COMMANDS = 300


class Auto(Document):
    unit: Id | None = None
    # Stop after its first move, so that people see that land. Given again, it goes on as the same action.
    in_parts: bool = False


@lru_cache(2048)
def _read(*fields: tuple[str, Any]) -> Document:
    """The same few commands come up in fight after fight."""
    command = dict(fields)
    return read(_COMMANDS[command.pop("do")][0], command)


def _give(game: Game, unit_id: str | None, command: Json) -> bool:
    """As that unit's own controller would, so under the rules and with no more than its side knows."""
    context, state, logged = game.context, game.state, len(game.context.events)
    actor, force = context.actor, context.force
    game.chain = Chain()
    context.actor, context.force = viewer_of(state.units[unit_id]) if unit_id else GM, False
    try:
        fields = [(name, tuple(value) if type(value) is list else value) for name, value in command.items()]
        _COMMANDS[command["do"]][1](game, _read(*fields))
    except Refusal:
        game.state = state
        del game.set_off[:], context.events[logged:]
        return False
    finally:
        context.actor, context.force = actor, force
    run_on(game)
    state = game.state
    end_lapsed(game)
    if game.state is not state or game.set_off:
        run_on(game)
    return True


def commands_given(game: Game, plays: Callable[[str | None], bool], simple: Collection[str] = ()) -> Iterator[Json]:
    """Play until somebody else is to decide, and tell of each command. `simple` are the sides that play simply."""
    library, agenda, barred = game.context.library, list[Step](), set[str]()
    turn = 0, ""

    def planned(unit: Unit) -> list[Step]:
        if is_spent(game.state, unit):
            return []
        situation = Situation(game.state, unit.id, knowledge_of(game.state, unit.id), library, unit.side in simple)
        return Planner(situation, barred).plan().steps

    while True:
        state = game.state
        if state.flow.prompts:
            if (prompt := next((prompt for prompt in state.flow.prompts if plays(prompt.unit)), None)) is None:
                return
            command: Json = {"do": "answer", "prompt": prompt.id}
            if prompt.unit:
                plain = state.units[prompt.unit].side in simple
                chosen = answer(state, prompt, knowledge_of(state, prompt.unit), library, plain)
                if _give(game, prompt.unit, chosen):
                    yield chosen
                    continue
            if not _give(game, prompt.unit, command):
                return
            yield command
            continue
        if (unit := state.units.get(state.round.active or "")) is None or not plays(unit.id):
            return
        if turn != (turn := (state.round.number, state.round.turn)):
            agenda, barred = [], set()
        if not (agenda and agenda[0].holds(state)):
            agenda = planned(unit)
        while agenda and not _give(game, unit.id, agenda[0].command):
            barred.add(agenda[0].action)
            agenda = planned(unit)
        if agenda:
            yield agenda.pop(0).command
        elif _give(game, unit.id, command := {"do": "end_turn", "unit": unit.id}):
            yield command
        else:
            return


def _play(game: Game, plays: Callable[[str | None], bool]) -> None:
    reserve = work.left() / 4
    for count, _ in enumerate(commands_given(game, plays)):
        if count > _MOST_COMMANDS or work.left() < reserve:
            game.change_round(piloted="")
            words = say("The autopilot has stopped. Play the rest by hand.")
            tell(game, "endless", words, game.state.units.get(game.state.round.active or ""), style="override")
            return


def carry_on(game: Game) -> None:
    """With a turn that was handed to the autopilot, and had to wait for somebody."""
    if game.state.round.piloted:
        _play(game, lambda unit: unit == game.state.round.piloted)


def _stops_after_moving(game: Game, unit_id: str) -> bool:
    """Play the turn as far as its first move. False if the turn has ended, or somebody else is being asked."""
    start = game.state.round.number, game.state.round.turn
    for count, _ in enumerate(commands_given(game, lambda unit: unit == unit_id)):
        now = game.state.round
        if count > _MOST_COMMANDS or (now.number, now.turn) != start or now.active != unit_id:
            break
        if _has_moved(game.state, unit_id) and not game.state.flow.prompts:
            return True
    return False


def _has_moved(state: State, unit_id: str) -> bool:
    return any(unit == unit_id for unit, _ in state.round.starts)


def auto(game: Game, command: Auto) -> None:
    """The turn is marked as the autopilot's, and `carry_on` plays it. Out of turn, it answers the unit's prompt."""
    state, actor = game.state, game.context.actor
    unit_id = own_unit(state, actor, command.unit).id if command.unit else None
    if not (state.fighting or any(prompt.unit == unit_id for prompt in state.flow.prompts if unit_id)):
        raise Refusal("no_fight", say("The fight has not started"))
    if only_basics_left(state) and unit_id in (None, *(unit.id for unit in queue(state)[:1])):
        turns.take_the_floor(game)
        state = game.state
    asked = [prompt.unit for prompt in state.flow.prompts if prompt.unit and actor.controls(prompt.unit)]
    unit_id = unit_id or state.round.active or min(asked, key=lambda unit: state.units[unit].is_pc, default=None)
    actor.must_control(unit_id)
    if unit_id and unit_id == state.round.active:
        game.change_round(piloted=unit_id)
        if command.in_parts and _has_moved(state, unit_id):
            game.context.joins_last_action = True
        elif command.in_parts and _stops_after_moving(game, unit_id):
            game.change_round(piloted="")
    elif unit_id in asked:
        game.context.joins_last_action = True
        _play(
            game,
            lambda unit: (
                unit == unit_id and bool(game.state.flow.prompts) and game.state.round.turn == state.round.turn
            ),
        )
    else:
        raise not_their_turn(state.units[unit_id].named) if unit_id else busy()
