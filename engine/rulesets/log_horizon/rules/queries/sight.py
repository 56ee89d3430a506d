"""Who can see what: line of sight, Hidden, darkness and fog."""

from collections.abc import Callable
from functools import lru_cache, partial

from engine.board import Board, Edge, Square, in_sight, known_board
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.effects import GiveStatus, Trigger
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import has, statuses
from engine.rulesets.log_horizon.rules.queries.profiles import in_the_dark, may_be_hidden, profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope

_SIGHT_LINES = 2048


def _night_vision(state: State, unit: Unit) -> bool:
    scope = Scope(state, unit)
    return "Night Vision" in scope.tags() or scope.ignores("Darkness")


def is_obscured(state: State, unit: Unit) -> bool:
    """False if it is hidden from nobody."""
    return may_be_hidden(state, unit) and (has(state, unit, "Hidden") or in_the_dark(state, unit))


def hidden_from(state: State, unit: Unit, looker: Unit) -> bool:
    if unit.id == looker.id or not may_be_hidden(state, unit):
        return False
    hidden = has(state, unit, "Hidden") or (in_the_dark(state, unit) and not _night_vision(state, looker))
    return hidden and not Scope(state, looker).ignores("Hidden")


def hides(skill: Skill) -> bool:
    return any(isinstance(effect, GiveStatus) and effect.status.name == "Hidden" for effect in skill.effects)


def _enters_hidden(state: State, unit: Unit) -> bool:
    """It has the status only once the fight starts, and must not be on show until then."""
    triggers = (lasting.effect for lasting in profile(state, unit).by_kind.get(Trigger, ()))
    return unit.standing and any(
        isinstance(effect, GiveStatus) and effect.status.name == "Hidden"
        for trigger in triggers
        if isinstance(trigger, Trigger) and trigger.on == "Scene Start" and not trigger.watch
        for effect in trigger.effects
    )


def is_seen(state: State, unit: Unit) -> bool:
    """Whether the players know it to be there."""
    if unit.side == "party":
        return True
    if state.veil:
        return state.veil.common.sees(unit.id)
    if not unit.present or unit.at in state.board.fog:
        return False
    if state.round.number and not may_be_hidden(state, unit):
        return True
    if (
        state.props
        and in_the_dark(state, unit)
        and not any(_night_vision(state, pc) for pc in state.party if pc.standing)
    ):
        return False
    held = statuses(state, unit)
    hidden = held and any(status.name == "Hidden" for status in held)
    if not hidden and (state.fighting or not _enters_hidden(state, unit)):
        return True
    if any(pc.standing and Scope(state, pc).ignores("Hidden") for pc in state.party):
        return True
    # A Hidden attacker keeps the status until its action ends, but gives itself away as it strikes.
    return any(
        a.user == unit.id and a.timing in ("Major", "Main Process") and not hides(a.skill) for a in state.actions
    )


def public_prop(state: State, prop: Prop) -> bool:
    clear = prop.kind == "Scene Effect" or not all(map(state.board.fogged, prop.squares))
    return clear and not prop.concealed


def has_sight(state: State, start: Square, end: Square, known: Knowledge = EVERYTHING) -> bool:
    if start == end:
        return True
    lines = _sight_lines(state.board, state.props, known.unseen_props, known.fogged)
    return lines(start, end)


@per_table
def _sight_lines(
    board: Board, props: dict[str, Prop], unseen: frozenset[str], fogged: bool
) -> Callable[[Square, Square], bool]:
    screens = [prop for prop_id, prop in props.items() if prop.blocks(prop.blocks_sight) and prop_id not in unseen]
    squares, edges = places(screens, board.fog if fogged else frozenset())
    return lru_cache(_SIGHT_LINES)(partial(in_sight, known_board(board, not fogged), squares=squares, edges=edges))


def places(props: list[Prop], fog: frozenset[Square]) -> tuple[frozenset[Square], frozenset[Edge]]:
    """The squares and edges where any of these props stands clear of the fog."""
    squares = frozenset([square for prop in props for square in prop.at if square not in fog])
    return squares, frozenset([edge for prop in props for edge in prop.edges if not fog.issuperset(edge)])
