"""Who can see what: line of sight, Hidden, darkness and fog."""

from engine.board import Edge, Square, in_sight, known_board
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.effects import GiveStatus
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import has, statuses
from engine.rulesets.log_horizon.rules.queries.profiles import in_the_dark
from engine.rulesets.log_horizon.rules.queries.scope import Scope


def _night_vision(state: State, unit: Unit) -> bool:
    return "Night Vision" in Scope(state, unit).tags()


def hidden_from(state: State, unit: Unit, looker: Unit) -> bool:
    if unit.id == looker.id:
        return False
    return has(state, unit, "Hidden") or (in_the_dark(state, unit) and not _night_vision(state, looker))


def hides(skill: Skill) -> bool:
    return any(isinstance(effect, GiveStatus) and effect.status.name == "Hidden" for effect in skill.effects)


def is_seen(state: State, unit: Unit) -> bool:
    """Whether the players know it to be there."""
    if unit.side == "party":
        return True
    if not unit.present or unit.at in state.board.fog:
        return False
    if (
        state.props
        and in_the_dark(state, unit)
        and not any(_night_vision(state, pc) for pc in state.party if pc.standing)
    ):
        return False
    held = statuses(state, unit)
    if not (held and any(status.name == "Hidden" for status in held)):
        return True
    # A Hidden attacker keeps the status until its action ends, but gives itself away as it strikes.
    return any(
        a.user == unit.id and a.timing in ("Major", "Main Process") and not hides(a.skill) for a in state.actions
    )


def public_prop(state: State, prop: Prop) -> bool:
    clear = prop.kind == "Scene Effect" or not all(map(state.board.fogged, prop.squares))
    return clear and not prop.concealed


@per_table
def _screens(props: dict[str, Prop]) -> dict[str, Prop]:
    return {prop_id: prop for prop_id, prop in props.items() if prop.blocks(prop.blocks_sight)}


def has_sight(state: State, start: Square, end: Square, known: Knowledge = EVERYTHING) -> bool:
    if start == end:
        return True
    squares, edges = known_places(state, _screens(state.props), known)
    return in_sight(known_board(state.board, not known.fogged), start, end, squares=squares, edges=edges)


def known_places(state: State, props: dict[str, Prop], known: Knowledge) -> tuple[frozenset[Square], frozenset[Edge]]:
    """The squares and edges where any of these props is known to stand."""
    seen = [prop for prop_id, prop in props.items() if known.sees_prop(prop_id)]
    fog = state.board.fog if known.fogged else frozenset()
    squares = frozenset([square for prop in seen for square in prop.at if square not in fog])
    return squares, frozenset([edge for prop in seen for edge in prop.edges if not fog.issuperset(edge)])
