"""Which names of a formula stand for something that a veil keeps from the players. See `veils.py`."""

from engine.core.knowledge import Knowledge
from engine.core.memo import per_table
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.conditions import Comparison, Condition
from engine.rulesets.log_horizon.model.formulas import RATED, SCENE_NAMES
from engine.rulesets.log_horizon.model.happenings import MIRRORS
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State, Veil, Veiled
from engine.rulesets.log_horizon.rules.queries.moment import Moment
from engine.rulesets.log_horizon.rules.queries.profiles import forget_for_a_veil

# What an enemy has lost tells its defence.
AMOUNTS = ("Damage Dealt", "Event Amount")
_WOUNDS = ("Hit", "Hits", "Damaged", "Deals Damage", "Healed", "Heals")
# What anyone can tell of an enemy in view, and then of one that is Identified.
_APPARENT = frozenset(("CR", "initiative", "Bad Statuses", "Combat Statuses", "Squares Moved", "Height", "Descent"))
_APPARENT |= frozenset(RATED)
_APPARENT_ABOUT = ("count(", "tags(", "times(", "cancel(", "weakness(")


def with_veil(state: State, veil: Veil | None) -> State:
    made = object.__new__(State if veil is None else Veiled)
    # What was remembered for the situation is left behind. The rest checks itself, and rests on no secret.
    made.__dict__.update(state.__dict__)
    made.__dict__.pop("_situation", None)
    made.__dict__.pop("veil", None)
    if veil is not None:
        made.__dict__["veil"] = veil
    forget_for_a_veil(made)
    return made


@per_table
def as_guessed(state: State, known: Knowledge) -> State:
    return with_veil(state, Veil(known, known, felt=True))


def is_apparent(name: str) -> bool:
    return name in _APPARENT or name.startswith(_APPARENT_ABOUT)


def is_own_secret(name: str) -> bool:
    """Whether an enemy's formula, by this name, reads a figure of that enemy's which does not show."""
    return not (is_apparent(name) or name in SCENE_NAMES)


def compares_figures(condition: Condition) -> bool:
    sides = (side for leaf in condition.leaves() if type(leaf) is Comparison for side in (leaf.left, leaf.right))
    return not all(is_apparent(name) or name == "SR" for side in sides for name, _ in side.reads)


def known_blows(state: State, action: Action) -> tuple[Blow, ...]:
    if not (veil := state.veil):
        return action.blows
    return tuple(
        [blow for blow in action.blows if (veil.known.sees_prop if blow.prop else veil.known.sees)(blow.target)]
    )


def known_props(state: State) -> list[Prop]:
    """Each as much of it as is clear of the fog."""
    if not (veil := state.veil):
        return list(state.props.values())
    fog, seen = state.board.fog, (prop for name, prop in state.props.items() if veil.known.sees_prop(name))
    return [one if fog.isdisjoint(one.at) else one.but(at=tuple(at for at in one.at if at not in fog)) for one in seen]


def is_withheld(scope: Moment, name: str, of_target: bool) -> bool:
    """Such a name reads as 0, and a comparison with it is undecided."""
    if not (of_target or name in AMOUNTS or name == "Distance") or not (veil := scope.state.veil):
        return False
    target, known = scope.target, veil.known
    if name in AMOUNTS:
        return not _reads_all_concerned(scope, known)
    if isinstance(target, Prop):
        return of_target and not target.understood
    if target is None or known.reads(target.id):
        # The party's sheets lie open, all but their pockets.
        return name.startswith("items(") and target is not scope.unit
    if not known.sees(target.id):
        return True
    learnt = (name == "hate_multiplier" or name.startswith("sr(")) and target.holds("Identified")
    return of_target and not (learnt or is_apparent(name))


def _reads_all_concerned(scope: Moment, known: Knowledge) -> bool:
    actions = [action for action in (*scope.state.actions, scope.own, scope.action) if action]
    if any(blow.dealt and (blow.prop or not known.reads(blow.bearer)) for one in actions for blow in one.blows):
        return False
    causes = [action.cause for action in actions if action.cause and action.cause.happening in _WOUNDS]
    sufferers = (cause.other if cause.happening in MIRRORS.values() else cause.unit for cause in causes)
    return all(map(known.reads, sufferers))
