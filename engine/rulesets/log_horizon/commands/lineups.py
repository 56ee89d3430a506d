"""The party with which a scene is tried, and where it stands if the GM has not said."""

from collections import Counter, deque
from collections.abc import Iterable
from random import Random

from engine.board import Square
from engine.core.copies import replace
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.matchups import Lineup
from engine.core.ruleset import Context
from engine.core.viewer import GM
from engine.core.words import say
from engine.rulesets.log_horizon.bots.ground import ground_of
from engine.rulesets.log_horizon.campaign import members
from engine.rulesets.log_horizon.campaign.characters import drafts
from engine.rulesets.log_horizon.campaign.characters.veterans import veteran
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle
from engine.rulesets.log_horizon.rules.queries.figures import figure, max_hp
from engine.rulesets.log_horizon.rules.resolution import scenes
from engine.rulesets.log_horizon.rules.resolution.game import Game

# Any first few of these make a balanced party.
CLASSES = ("Guardian", "Cleric", "Assassin", "Sorcerer", "Bard", "Samurai")
# In steps from the nearest enemy: just past a Run, so that neither side starts in the other's reach.
_APART = 3


def heroes() -> tuple[str, ...]:
    return tuple(drafts.ready_characters()[name].name for name in CLASSES)


def party_rank(state: State) -> int:
    return max(1, members.party_rank(state)) if state.party else 0


def _is_safe(state: State, unit: Unit, at: Square) -> bool:
    ground = ground_of(state, unit)
    return ground.touch.get(at, 0) <= 0 and ground.stay.get(at, 0) <= 0 and at not in ground.stops


def safe_steps(state: State, unit: Unit, start: Square) -> list[Square]:
    """The squares one step away that would do it no harm."""
    return [at for at, *_ in ground_of(state, unit).exits(start) if _is_safe(state, unit, at)]


def _steps_from(state: State, walker: Unit, starts: Iterable[Square]) -> dict[Square, int]:
    """Through doors too, since those are opened if they part the sides."""
    ground = ground_of(replace(state, board=replace(state.board, open_doors=state.board.doors)), walker)
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        here = queue.popleft()
        for there, *_ in ground.exits(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def _placed(state: State, enemies: list[Square]) -> State:
    """At the entrance, or else with the toughest facing the enemy and the others around and behind it."""
    waiting = [unit for unit in state.party if not unit.at and not unit.summoned]
    waiting.sort(key=lambda unit: -max_hp(state, unit))
    if not waiting:
        return state
    first, steps = waiting[0], _steps_from(state, waiting[0], enemies)

    def as_front(at: Square) -> tuple[object, ...]:
        return not _is_safe(state, first, at), abs(steps[at] - _APART), -sum(map(at.distance, enemies)), at.column

    entrance = [at for at in sorted(state.board.entrance) if state.board.standable(at)]
    placed = [unit.at for unit in state.party if unit.at]
    front = next(iter(entrance or placed), None) or min(steps, key=as_front)
    behind = [at for at in safe_steps(state, first, front) if steps.get(at, 0) >= max(1, steps.get(front, 0))]
    squares = entrance or (*behind, front)
    for unit in waiting:
        crowd = Counter(member.at for member in state.party)
        state = state.with_unit(replace(unit, at=min(squares, key=crowd.__getitem__) if crowd[front] else front))
    return state


def _rested(state: State, unit: Unit) -> Unit:
    unit = replace(unit, statuses=(), lasting=(), uses=(), hate=0, stage="Pre-Action")
    state = state.with_unit(unit)
    return replace(unit, hp=max_hp(state, unit), fate=max(unit.fate, figure(state, unit, "starting_fate")))


def _between_fights(state: State, without: list[str]) -> State:
    game = Game(state, Context(GM, Dice(Random(0))))
    scenes.end_fight(game)
    scenes.remove_units(game, without)
    return game.state


def _with_ready_characters(state: State, lineup: Lineup, enemies: list[Square]) -> State:
    """They take the squares of the table's party, with the Guardian nearest to the enemy."""
    squares = sorted((unit.at for unit in state.party if unit.at), key=lambda at: min(map(at.distance, enemies)))
    gone = [unit.id for unit in state.party]
    state = _between_fights(state, gone)
    for main_class, name in zip(CLASSES, lineup.names, strict=False):
        made = drafts.make(state, veteran(main_class, lineup.rank).model_copy(update={"name": name}), {})
        state, _ = add_bundle(state, made.bundle, squares.pop(0) if squares else None, gone)
    return state


def cast(state: State, lineup: Lineup) -> tuple[State, tuple[str, ...]]:
    enemies = [unit.at for unit in state.units.values() if unit.at and unit.standing and not unit.is_pc]
    if not enemies:
        raise Refusal("no_enemy", say("No enemy is standing on this map. Add some, and try again."))
    if lineup.who == "ready":
        state = _with_ready_characters(state, lineup, enemies)
    elif not state.party:
        raise Refusal("no_party", say("The table has no party yet. Try the fight with ready characters."))
    elif lineup.who == "rested":
        state = _between_fights(state, [unit.id for unit in state.party if unit.summoned])
        state = replace(state, units=state.units | {unit.id: _rested(state, unit) for unit in state.party})
    elif all(unit.down for unit in state.party):
        raise Refusal("party_down", say("The whole party is down. Try the fight with it rested."))
    # Whoever is off the board of a fight under way has been left out of it.
    if state.fighting and any(unit.standing for unit in state.party):
        return state, ()
    return _placed(state, enemies), tuple(unit.id for unit in state.party if not unit.at and not unit.summoned)
