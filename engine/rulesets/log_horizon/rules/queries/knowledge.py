"""What each side may know, and what things are called when they are told of."""

from engine.board import Board
from engine.core import absences
from engine.core.absences import Absent
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.memo import per_table
from engine.core.reading import spelling
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say, term
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.rules.queries.memo import per_situation
from engine.rulesets.log_horizon.rules.queries.passives import radiates
from engine.rulesets.log_horizon.rules.queries.sight import hidden_from, is_obscured, is_seen, public_prop

# What an item does until it is appraised, and a prop until it is Analyzed.
WORKINGS = "workings"
# An enemy's drops and Identification Difficulty, even if its numbers are shown.
FINE_PRINT = "fine print"
_SECRETS = frozenset((WORKINGS, FINE_PRINT))


def is_public(state: State, thing: Unit | Prop | None) -> bool:
    if thing is None:
        return True
    return is_seen(state, state.units.get(thing.id, thing)) if isinstance(thing, Unit) else public_prop(state, thing)


def is_open_book(thing: Unit | Prop | None) -> bool:
    """Whether the players may know its numbers."""
    return thing.understood if isinstance(thing, Prop) else thing is not None and (thing.is_pc or thing.shown)


def named(thing: Unit | Prop) -> Wording:
    return thing.named if isinstance(thing, Unit) else Name(thing.name, "prop")


def unseen() -> Wording:
    return say("Something unseen")


def action_name(action: Action) -> Wording:
    return term(action.skill.name)


def source_name(state: State, bearer: Unit | None, lasting: Lasting) -> str:
    """For a sum that the players read. A Concealed prop or a Hidden enemy's aura is not named for its part in it."""
    if bearer is None or lasting.giver == bearer.id or not is_open_book(bearer):
        return lasting.source
    if lasting.giver:
        hidden = radiates(lasting.effect) and not is_public(state, state.units.get(lasting.giver))
    else:
        unseen = _unseen_props(state.props, state.board)
        hidden = any(state.props[prop].name == lasting.source for prop in unseen)
    return "?" if hidden else lasting.source


def in_the_open(state: State, action: Action) -> bool:
    """Whether the players know that the action happens: they see its user, or someone whom it strikes."""
    struck = (blow.target for blow in action.blows if not blow.prop)
    return any(is_seen(state, state.units[unit]) for unit in (action.user, *struck) if unit)


@per_situation
def common_knowledge(state: State) -> Knowledge:
    """What every player knows."""
    enemies = [unit for unit in state.units.values() if unit.side != "party"]
    return Knowledge(
        unseen=frozenset([unit.id for unit in enemies if not is_seen(state, unit)]),
        unseen_props=_unseen_props(state.props, state.board),
        unread=frozenset([unit.id for unit in enemies if not unit.shown]),
        fogged=True,
        secrets=_SECRETS,
    )


@per_table
def _unseen_props(props: dict[str, Prop], board: Board) -> frozenset[str]:
    scenery = State(board=board, props=props)
    return frozenset([prop_id for prop_id, prop in props.items() if not public_prop(scenery, prop)])


@per_situation
def _enemy_knowledge(state: State) -> Knowledge:
    """Enemies know their ground, but not where a PC is who is hidden from them all."""
    lookers = [unit for unit in state.units.values() if unit.side != "party" and unit.standing]
    doubtful = [pc for pc in state.party if not (lookers and pc.present) or is_obscured(state, pc)]
    hidden = [pc.id for pc in doubtful if not pc.present or all(hidden_from(state, pc, one) for one in lookers)]
    return Knowledge(unseen=frozenset(hidden)) if hidden else EVERYTHING


def knowledge(state: State, viewer: Viewer) -> Knowledge:
    if viewer.gm:
        return EVERYTHING
    if viewer.side == "enemy":
        return _enemy_knowledge(state)
    common = common_knowledge(state)
    if viewer.units.isdisjoint(common.unread) and viewer.units.isdisjoint(common.unseen):
        return common
    return replace(common, unseen=common.unseen - viewer.units, unread=common.unread - viewer.units)


def knowledge_for(state: State, unit: Unit) -> Knowledge:
    """By which a unit is offered things. What is offered to a PC must not depend on what its player cannot see."""
    return common_knowledge(state) if unit.is_pc else EVERYTHING


def knows(known: Knowledge, blow: Blow) -> bool:
    return known.sees_prop(blow.target) if blow.prop else known.sees(blow.target)


@per_situation
def public_units(state: State) -> frozenset[str]:
    return frozenset(state.units.keys() - common_knowledge(state).unseen)


def sees_unit(state: State, viewer: Viewer, unit: Unit) -> bool:
    return viewer.controls(unit.id) or is_seen(state, unit)


def sees_prop(state: State, viewer: Viewer, prop: Prop) -> bool:
    return viewer.gm or public_prop(state, prop)


def nobody(name: str, reason: Wording = absences.UNIT) -> Refusal:
    return Absent("unknown_unit", reason, say("There is no “{name}” here.", name=name[:80]))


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
