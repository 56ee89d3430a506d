"""What a scope knows of the happening in hand, and of those before it."""

from collections.abc import Iterator, Sequence

from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.bindings import gives_bad_status
from engine.rulesets.log_horizon.model.conditions import Has
from engine.rulesets.log_horizon.model.effects import GiveStatus, every_effect
from engine.rulesets.log_horizon.model.happenings import Occurrence
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import FALLEN
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries.moment import Moment
from engine.rulesets.log_horizon.rules.queries.secrets import known_blows

_ONCE_EACH = key("Once Per Opponent")


def cause_of(scope: Moment) -> Occurrence | None:
    """The latest, so that a secondary effect or a granted action still knows what began it."""
    causes = [action.cause for action in (*scope.state.actions, scope.own) if action and action.cause]
    return max(reversed(causes), key=lambda cause: cause.depth, default=None)


def answered(state: State) -> int | None:
    """The place, among the actions under way, of the one that the innermost answers."""
    for at, action in reversed(list(enumerate(state.actions))):
        if action.cause or action.reaction:
            below = (action.cause.depth if action.cause else at) - 1
            return below if 0 <= below < at else None
        if action.id != "secondary":
            break
    return None


def attacker(state: State) -> tuple[str, ...]:
    """The user of the action that the innermost answers, if it has one."""
    depth = answered(state)
    return (state.actions[depth].user,) if depth is not None and state.actions[depth].user else ()


def attack_under_way(actions: Sequence[Action]) -> Action | None:
    return next((one for one in reversed(actions) if one.skill.is_attack and one.id != "secondary"), None)


def part_words(scope: Moment, target: Unit) -> Iterator[str]:
    """What has become of it in the actions under way."""
    actions = [action for action in (*scope.state.actions, scope.own) if action and action.id != "secondary"]
    attack = attack_under_way(actions)
    yield from ("Attacker",) if attack and attack.user == target.id else ()
    for blow in attack.blows if attack else ():
        yield from ("Just Damaged",) if blow.dealt and blow.bearer == target.id else ()
        yield from ("Targeted",) if blow.target == target.id and not blow.prop else ()
        yield from ("Rolled One",) if blow.roll and 1 in blow.roll.faces and blow.target == target.id else ()
        yield from ("Fumbled",) if blow.roll and blow.roll.fumble and blow.target == target.id else ()
    targets = [blow.target for blow in actions[-1].blows if not blow.prop] if actions else []
    if target.id in targets and target.hate == min(scope.state.units[one].hate for one in targets):
        yield "Lowest Hate"


def _relation(unit: Unit, other: Unit) -> str:
    return "Opponent" if other.side != unit.side else "Self" if other.id == unit.id else "Ally"


def event_words(scope: Moment) -> Iterator[str]:
    if cause := cause_of(scope):
        yield from cause.words
        if scope.unit and (other := scope.state.units.get(cause.other)):
            yield f"By {_relation(scope.unit, other)}"


def distance_before(scope: Moment) -> int:
    """From Self to the square that the mover has just left."""
    cause = cause_of(scope)
    return scope.unit.at.distance(cause.left) if cause and cause.left and scope.unit and scope.unit.at else 0


@per_record
def _slays_mobs(skill: Skill) -> bool:
    effects = every_effect(skill.effects)
    fells = any(isinstance(one, GiveStatus) and one.status.name in FALLEN for one in effects)
    leaves = (leaf for condition in (skill.only, *(one.when for one in effects)) for leaf in condition.leaves())
    return fells and any(isinstance(leaf, Has) and "mob" in leaf.keys for leaf in leaves)


@per_record
def _nature(skill: Skill) -> list[str]:
    words = [f"Fate {price.amount}" for price in skill.cost.prices if price.resource == "Fate" and not price.most]
    words += ["Identification"] * (skill.check.against == "identification")
    return words + ["Gives Bad Status"] * any(map(gives_bad_status, skill.effects))


def aim_words(scope: Moment, action: Action) -> Iterator[str]:
    """Whom the action is aimed at, as Self sees it, and what else only a condition asks of it."""
    for blow in known_blows(scope.state, action) if scope.unit else ():
        if scope.unit and not blow.prop and (target := scope.state.units.get(blow.target)):
            yield f"At {_relation(scope.unit, target)}"
            yield from (f"At {tag}" for tag in target.tags if tag in ("Boss", "Raid", "Mob"))
            yield from ("At Close",) if target.at == scope.unit.at else ()
    if scope.unit and (user := scope.state.units.get(action.user)):
        yield f"By {_relation(scope.unit, user)}"
    in_effect = (one for unit in scope.state.units.values() for one in unit.lasting)
    yield from ("In Effect" for one in in_effect if (one.source, one.giver) == (action.skill.name, action.user))
    chosen = action.timing and action.skill.category != "basic"
    yield from ("Skill",) if chosen and not action.id.startswith(("item:", "prop:", "prop_")) else ()
    yield from ("Slays Mobs",) if _slays_mobs(action.skill) else ()
    yield from _nature(action.skill)
    yield from (paid.partition(" #")[0] for paid in action.paid if paid.startswith("Fate"))
    yield from ("Item",) if action.id.startswith("item:") else ()


def times(scope: Moment, unit: Unit, asked: str) -> int:
    """Such as "lastround:dealsdamage,target,flame/holy": every word must fit, or one of those that a slash joins."""
    period, _, listed = asked.partition(":")
    now, wanted = scope.state.round, [keys(word.split("/")) for word in listed.split(",")]
    number = now.number - (period == "lastround")
    across = scope.target.id if isinstance(scope.target, Unit) else None
    others = []
    for deed in now.past:
        if deed.unit == unit.id and deed.round == number and (period != "turn" or deed.turn == now.turn):
            words = (*deed.words, _ONCE_EACH, *((key("Target"), key("Self")) if deed.other == across else ()))
            if not any(some.isdisjoint(words) for some in wanted):
                others.append(deed.other)
    if {_ONCE_EACH} in wanted:
        return sum(one.id in others and one.side != unit.side for one in scope.state.units.values())
    return len(others)
