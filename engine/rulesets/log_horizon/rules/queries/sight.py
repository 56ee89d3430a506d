"""Who can see what: line of sight, Hidden, darkness and fog."""

from engine.board import Edge, Square, in_sight, known_board
from engine.core.errors import Refusal
from engine.core.memo import per_table
from engine.core.reading import spelling
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.log_horizon.model.effects import GiveStatus
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import glance, glances, has
from engine.rulesets.log_horizon.rules.queries.passives import in_the_dark
from engine.rulesets.log_horizon.rules.queries.scope import Scope


def _night_vision(state: State, unit: Unit) -> bool:
    return "Night Vision" in Scope(state, unit).tags()


def hidden_from(state: State, unit: Unit, looker: Unit) -> bool:
    if unit.id == looker.id:
        return False
    return has(state, unit, "Hidden") or (in_the_dark(state, unit) and not _night_vision(state, looker))


def hides(skill: Skill) -> bool:
    return any(isinstance(effect, GiveStatus) and effect.status.name == "Hidden" for effect in skill.effects)


def is_seen(state: State, unit: Unit, statuses: tuple[Status, ...] | None = None) -> bool:
    """Whether the players know it to be there. A caller that has its statuses to hand may pass them."""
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
    held = glance(state, unit).statuses if statuses is None else statuses
    if not (held and any(status.name == "Hidden" for status in held)):
        return True
    # A Hidden attacker keeps the status until its action ends, but gives itself away as it strikes.
    return any(
        a.user == unit.id and a.timing in ("Major", "Main Process") and not hides(a.skill) for a in state.actions
    )


@per_table
def public_units(state: State) -> frozenset[str]:
    now = glances(state)
    return frozenset([unit.id for unit in state.units.values() if is_seen(state, unit, now[unit.id].statuses)])


def sees_unit(state: State, viewer: Viewer, unit: Unit) -> bool:
    return viewer.controls(unit.id) or is_seen(state, unit)


def public_prop(state: State, prop: Prop) -> bool:
    clear = prop.kind == "Scene Effect" or not all(map(state.board.fogged, prop.squares))
    return clear and not prop.concealed


def sees_prop(state: State, viewer: Viewer, prop: Prop) -> bool:
    return viewer.gm or public_prop(state, prop)


def nobody(name: str) -> Refusal:
    return Refusal("unknown_unit", say("There is no “{name}” here.", name=name[:80]))


def find_unit(state: State, viewer: Viewer, name: str) -> Unit:
    """One that the viewer cannot see is refused like one that does not exist."""
    known = spelling(state.units, name)
    if known is None or not sees_unit(state, viewer, state.units[known]):
        raise nobody(name)
    return state.units[known]


def own_unit(state: State, viewer: Viewer, name: str) -> Unit:
    known = spelling(state.units, name)
    viewer.must_control(known)
    if known is None:
        raise nobody(name)
    return state.units[known]


@per_table
def _screens(props: dict[str, Prop], gm: bool) -> tuple[frozenset[Square], frozenset[Edge]]:
    screens = [prop for prop in props.values() if prop.blocks(prop.blocks_sight) and (gm or not prop.concealed)]
    return frozenset(at for prop in screens for at in prop.at), frozenset(e for prop in screens for e in prop.edges)


def has_sight(state: State, start: Square, end: Square, gm: bool = True) -> bool:
    """Without `gm`, as far as the players can tell."""
    if start == end:
        return True
    squares, edges = _screens(state.props, gm)
    if not gm:
        squares -= state.board.fog
        edges = frozenset(edge for edge in edges if not state.board.fog.issuperset(edge))
    return in_sight(known_board(state.board, gm), start, end, squares=squares, edges=edges)
