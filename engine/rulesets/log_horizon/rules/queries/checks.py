"""Checks: the dice that one rolls, criticals and fumbles, and who wins."""

from functools import cache
from typing import NamedTuple

from engine.core import limits
from engine.core.copies import replace
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.actions import Action, Blow, Roll
from engine.rulesets.log_horizon.model.effects import ChangeProp, Outcome
from engine.rulesets.log_horizon.model.formulas import NOTHING, Amount, amount_of
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import REACTION_TIMINGS
from engine.rulesets.log_horizon.rules.queries.knowledge import source_name
from engine.rulesets.log_horizon.rules.queries.rulings import hate_place_for
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, suffering, target_of

# A slot says whose check is meant: the user's, or from 0 the answer of that target.
OWN = -1
FIXED_DIE = 3
_ONE_LESS = Amount(dice=-1)


class Pool(NamedTuple):
    """What a check rolls, and the parts that it adds up from. With no dice it is a fixed result."""

    amount: Amount
    parts: tuple[tuple[Wording, Amount], ...] = ()
    overconfident: bool = False
    applied: tuple[Lasting, ...] = ()

    def result(self, faces: tuple[int, ...], bonus: int | None = None) -> Roll:
        ones = faces.count(1)
        fumble = ones > 0 and (self.overconfident or ones == len(faces))
        return Roll(faces, self.amount.flat if bonus is None else bonus, faces.count(6) > 1 and not fumble, fumble)


@cache
def attribute_words(name: str) -> Wording:
    return term(name.replace("_", " ").title())


def roller(state: State, action: Action, slot: int) -> Unit | None:
    return state.units.get(action.user if slot == OWN else action.blows[slot].target)


def roll_in(action: Action, slot: int) -> Roll | None:
    return action.roll if slot == OWN else action.blows[slot].roll


def check_words(action: Action, slot: int) -> tuple[str, ...]:
    """What `Check:` can ask about it. The first is its attribute, if it has one."""
    check, other = action.skill.check, action.rolled_with and dict(action.rolled_with).get(slot)
    if slot == OWN:
        attribute = other or (check.roll if isinstance(check.roll, str) else "")
        return attribute, "hit" if check.dodged and (not action.extra or attribute in ("", "accuracy")) else ""
    attribute = other or ("athletics" if check.against == "detection" else str(check.against))
    return attribute, "dodge" if check.dodged else ""


def draws_hate(state: State, action: Action) -> bool:
    """Whether the attacker heeds Hate. Gimmicks and props do not."""
    attacker = state.units.get(action.user)
    return attacker is not None and not attacker.is_pc and "Gimmick" not in attacker.tags


def pool(state: State, action: Action, slot: int) -> Pool:
    unit, check = roller(state, action, slot), action.skill.check
    attribute, role = words = check_words(action, slot)
    if unit is None:
        return Pool(check.roll if isinstance(check.roll, Amount) else Amount(0, 2))
    scope = acting(state, action) if slot == OWN else suffering(state, action, action.blows[slot], unit)
    scope.check = words
    base = scope.value(attribute) if attribute or not isinstance(check.roll, Amount) else check.roll
    # A skill's own check value stands in for Accuracy, so what modifies the one modifies the other.
    stats = (role, "checks", "accuracy") if role and not attribute else (role, "checks")
    modified = scope.modifies(attribute, *stats)
    parts: list[tuple[Wording, Amount]] = []
    if modified:
        parts += [(source_name(state, unit, one), by) for one, by in scope.modifiers(*stats)]
    if slot == OWN and check.bonus.text != "0" and not action.extra:
        parts.append((action.skill.name, scope.amount(check.bonus)))
    parts += _penalties(scope, action, slot)
    if parts and scope.ignores("Penalties"):
        parts = [part for part in parts if part[1].flat >= 0 and part[1].dice >= 0]
    parts += [(say("Fate"), Amount(dice=action.fate_dice))] if action.fate_dice else []
    if action.adjustments:
        by_hand = action.adjusted("hit") if slot == OWN else action.adjusted("dodge", unit.id)
        parts.append((say("Adjustment"), by_hand))
    change = sum([amount for _, amount in parts], NOTHING) if parts else NOTHING
    if base.dice:
        amount = amount_of(base.flat + change.flat, min(limits.DICE, max(1, base.dice + change.dice)))
    else:
        amount = amount_of(base.flat + change.flat + FIXED_DIE * change.dice)
    applied = scope.applying(attribute, *stats) if modified else ()
    first = (attribute_words(attribute) if attribute else action.skill.name, amount_of(base.flat))
    return Pool(amount, (first, *parts), scope.has("Overconfident"), applied)


def hampering(action: Action, slot: int) -> list[str]:
    """The Bad Statuses that take a die from this check."""
    if slot != OWN:
        return ["Confusion", "Dazed"] if action.skill.check.kind == "Opposed" else ["Confusion"]
    return ["Confusion", "Staggered"] if action.timing in ("Major", "Main Process") else ["Confusion"]


def _penalties(scope: Scope, action: Action, slot: int) -> list[tuple[Wording, Amount]]:
    parts: list[tuple[Wording, Amount]] = []
    if held := [status.name for status in scope.statuses()]:
        names = hampering(action, slot) + ["Swimming"] * ("Swimming" in held and "Aquatic" not in scope.tags())
        parts += [(term(name), _ONE_LESS) for name in names if name in held]
    dodging = slot != OWN and action.skill.check.dodged
    if dodging and draws_hate(scope.state, action) and hate_place_for(scope.state, action, scope.unit) == "Hate Under":
        parts.append((say("Hate Under"), amount_of(2)))
    return parts


@per_record
def _own_outcomes(skill: Skill) -> list[Outcome]:
    return [] if skill.timing in REACTION_TIMINGS else [one for one in skill.effects if type(one) is Outcome]


def with_own_outcomes(state: State, action: Action) -> Action:
    """With what the skill decides for its own check, and for each target's answer to it."""
    fated = list(action.fated)
    for effect in _own_outcomes(action.skill):
        met = [slot for slot, blow in enumerate(action.blows) if acting(state, action, blow).holds(effect.when)]
        slots = met if effect.outcome in ("hit", "dodged") else [OWN] * bool(met)
        fated += ((slot, effect.outcome) for slot in slots)
    return replace(action, fated=tuple(fated)) if fated else action


def verdict(action: Action, blow: Blow) -> bool | None:
    """Whether it hits, if an effect has decided that. The latest has the last word."""
    for slot, outcome in reversed(action.fated):
        if outcome in ("hit", "dodged") and (slot == OWN or action.blows[slot].written == blow.written):
            return outcome == "hit"
    return None


def as_fated(action: Action, slot: int, roll: Roll) -> Roll:
    for whose, outcome in action.fated:
        if whose == slot and outcome in ("critical", "fumble"):
            roll = replace(roll, critical=outcome == "critical", fumble=outcome == "fumble")
    return roll


def merit(roll: Roll) -> tuple[bool, bool, int]:
    return roll.critical, not roll.fumble, roll.total


def result_words(roll: Roll) -> tuple[str, ...]:
    """What `Check:` can ask about it once it is rolled."""
    facts = {"Critical": roll.critical, "Fumble": roll.fumble, "Six": 6 in roll.faces, "One": 1 in roll.faces}
    facts["High Pair"] = roll.faces.count(5) + roll.faces.count(6) > 1
    return tuple([word for word, so in facts.items() if so])


def beats(attack: Roll, defence: Roll) -> bool:
    if attack.fumble or defence.critical:
        return False
    return attack.critical or defence.fumble or attack.total > defence.total


def _disarms(action: Action, blow: Blow) -> bool:
    """A skill that a character would resist, and that stops a prop, meets the prop's Disable Difficulty."""
    stops = any(isinstance(effect, ChangeProp) and effect.change_prop == "stop" for effect in action.skill.effects)
    return blow.prop and stops and action.skill.check.against == "resistance"


def difficulty(state: State, action: Action, blow: Blow) -> int | str | None:
    """A number, "Auto" or "Impossible"; None where the check has none, or the target rolls it."""
    against, target = action.skill.check.against, target_of(state, blow)
    if against == "analyze_difficulty" and action.id == "item_appraisal":
        return state.items[action.names[0]].analyze
    if isinstance(target, Prop):
        numbers = {"detection": target.detection, "analyze_difficulty": target.analyze}
        numbers["disable_difficulty"] = target.disable
        against = "disable_difficulty" if _disarms(action, blow) else against
    else:
        numbers = {"identification": target.identification, "disable_difficulty": target.disable_difficulty}
    return against if isinstance(against, int) else numbers.get(against or "")


def answers_with_a_roll(state: State, action: Action, blow: Blow) -> bool:
    check = action.skill.check
    if blow.prop or state.units[blow.target].down:
        return False
    return check.kind == "Opposed" or check.against == "detection"


def succeeds(state: State, action: Action, blow: Blow) -> bool:
    """Against a target that cannot roll, such as a prop, an opposed check meets a 0."""
    if action.fated and (decided := verdict(action, blow)) is not None:
        return decided
    needed = difficulty(state, action, blow)
    if action.roll is None or isinstance(needed, str):
        return needed != "Impossible"
    if action.skill.check.kind == "Opposed" and not (blow.prop and _disarms(action, blow)):
        return beats(action.roll, blow.roll or Roll())
    if blow.roll:
        # A hider's Athletics stands as the difficulty of a basic check, so a tie goes by the reading.
        return beats(action.roll, replace(blow.roll, bonus=blow.roll.bonus + state.reading.margin - 1))
    if action.roll.critical or action.roll.fumble or needed is None:
        return not action.roll.fumble
    return action.roll.total >= needed + state.reading.margin


def went_badly(state: State, action: Action, slot: int) -> bool:
    """As far as the roller can tell. A Hit Check comes before the dodge, so it is judged by its dice alone."""
    roll = roll_in(action, slot)
    assert roll
    if slot != OWN:
        return succeeds(state, action, action.blows[slot])
    if action.extra and action.skill.check.kind == "Opposed":
        return not any(succeeds(state, action, blow) for blow in action.blows)
    if isinstance(action.skill.check.against, int) and action.blows:
        return not succeeds(state, action, action.blows[0])
    return roll.fumble or (not roll.critical and sum(roll.faces) < FIXED_DIE * len(roll.faces))


def roll_words(roll: Roll) -> Wording:
    if roll.fumble:
        return say("Fumble")
    return say("{total} Critical", total=roll.total) if roll.critical else roll.total
