"""Changes to numbers, as the fields of effects."""

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.formulas import minus, plus
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import (
    bearers_view,
    of_action,
    users_view,
    written,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.setting import DANGLING, MISPLACED, UNCLEAR, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Act, Rider, Span, leaves
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, ELEMENTS, TURN_TIMINGS

_AFTER_THE_CHECK = ("Result", "Success", "Failure", "Critical", "Fumble", "Extra")
_SETTLED_EARLY = ("hit", "checks", "range", "dodge", "evasion", "resistance", "hate_cost")
_OF_AN_EFFECT = {"damage": says.Damage, "healing": says.Heal, "move": says.Move}
# Those that a text may halve or double.
_FIGURES = {"hate": "Hate", "initiative": "Initiative", "speed": "Speed", "hate_multiplier": "Hate Multiplier"}
_FIGURES |= {"physical_defense": "Physical Defense", "magic_defense": "Magic Defense"}
CHECKS = ("hit", "dodge", "checks", *ATTRIBUTES)


def is_own(draft: Draft, clause: Clause) -> bool:
    """Whether it changes the skill's own action, and nothing else."""
    statement, setting = clause.says, draft.setting
    if clause.span == Span("action"):
        return True
    if isinstance(statement, says.Happens):
        acts = setting.attacks or statement.act.which == "this"
        return statement.name in ("rule", "ignore") and acts and clause.who.role == "self" and not clause.span
    if isinstance(statement, says.Reshape) and statement.aim.timing:
        return False
    if not isinstance(statement, says.Change | says.Reshape) or clause.event or setting.constant:
        return False
    if statement.act.which == "this":
        return not (setting.reacts and not draft.does(says.Damage) and getattr(statement, "stat", "") == "damage")
    if isinstance(statement, says.Change) and statement.against and statement.act.by == "self":
        return setting.attacks and statement.act.groups == (("Attack",),) and not clause.span
    if not isinstance(statement, says.Change) or statement.act.groups or clause.who.role != "self":
        return False
    if clause.span == Span("turn") and draft.does(says.Damage) and setting.timing in TURN_TIMINGS[2::2]:
        # What an attack gives its user for the rest of the turn is meant for that very attack.
        return True
    # In an attack's rider, "your Hit Check" is this one.
    if clause.span or not (clause.implied or (setting.attacks and clause.riders and not setting.reacts)):
        return False
    if statement.stat in ("hit", "checks", "range"):
        return setting.attacks and bool(clause.riders or clause.tests)
    return statement.stat == "hate_cost" or draft.does(_OF_AN_EFFECT.get(statement.stat, type(None)))


def changed(draft: Draft, clause: Clause, change: says.Change) -> list[Json]:
    stat, amount, setting = change.stat, change.amount, draft.setting
    need(stat and change.how != "replace" and "~" not in amount, DANGLING)
    if change.how == "times":
        supported(stat in _FIGURES and not (setting.constant or change.act), "multiplying a figure")
        need(clause.who.role == "self" or (clause.who.role == "target" and not clause.event), UNCLEAR)
        amount = f"{'Target ' * (clause.who.role == 'target' and setting.aims)}{_FIGURES[stat]} x {amount}"
        change = change.but(amount=amount, how="set")
    if stat in ("hate", "fate", "hp"):
        need(not change.act, DANGLING)
        if (stat, change.how) == ("hp", "set") and any(_revives(one, clause) for one in draft.earlier):
            return [{"heal": f"max(0, {amount} - {'Target ' * (clause.who.role == 'target' and setting.aims)}HP)"}]
        supported(stat != "hp" and (stat == "hate" or change.how == "add"), "setting HP or Fate")
        return [{stat: amount, "set": change.how == "set"}]
    if stat == "targets":
        return _more_targets(draft, change)
    if stat in ("damage", "damage_taken") and (change.how, amount) == ("set", "0") and setting.constant:
        (*groups,) = (group for group in change.act.groups if group != ("Attack",))
        taken = (stat == "damage_taken" or not change.act.by) and change.act == Act(change.act.groups)
        need(taken and len(groups) == 1 and set(groups[0]) <= set(ELEMENTS), MISPLACED)
        need(stat == "damage_taken" or len(change.act.groups) == 1, MISPLACED)
        return [{"immune": list(groups[0])}]
    if (stat, change.how, amount) == ("damage_taken", "set", "0"):
        need(setting.timing == "Before Damage" and not change.act.but(which=""), MISPLACED)
        return [{"immune": ["All Damage"]}]
    if stat in ("rating", "count"):
        return [_rating(draft, clause, change)]
    pushed = clause.event and (clause.event.kind, clause.event.words) == ("Moves", ("forced",))
    if stat == "move" and (pushed or draft.fields.get("on") == "Starts Moving") and amount.startswith("-"):
        return [{"cancel": "move", "by": minus(amount)}]
    if stat == "damage" and draft.fields.get("on") == "Rolls Damage" and amount.startswith("-"):
        return [{"cancel": "damage", "by": minus(amount)}]
    if stat == "exhaustion_roll" and draft.fields.get("on") == "Rolls Exhaustion":
        return [{"modify": stat, "by": amount, "set": change.how == "set", "until": "once"}]
    own = is_own(draft, clause)
    need(stat not in CHECKS or own or clause.span or draft.fields.get("on") not in ("Dodged", "Misses"), MISPLACED)
    if own and stat in _SETTLED_EARLY:
        riders = (leaf for rider in clause.riders for leaf in leaves(rider))
        need(
            not any(isinstance(one, Rider) and one.name in _AFTER_THE_CHECK for one in riders),
            "a change that waits for the outcome",
        )
    if stat in _OF_AN_EFFECT:
        # With nobody named, these can only belong to a part of this skill that was not read.
        standing = not clause.implied or clause.span or change.act or setting.reacts or setting.constant
        need(draft.does(_OF_AN_EFFECT[stat]) if own else standing, DANGLING)
        supported(change.how == "add" or (stat == "move" and change.act.groups), "setting an action's amount")
    theirs = change.against and (change.act.by == "self" or change.act.which == "this")
    if theirs and not own:
        plain = change.act.by and change.act == Act(change.act.groups[:1], by="self")
        supported(plain and change.act.groups, "a modifier to the dodges against one's attacks")
        added = {"modify": stat, "by": amount, "set": change.how == "set", "to": "target", "until": "action"}
        return [{"add_to": list(change.act.groups[0]), "effects": [added]}]
    stat = "hit" if stat == "checks" and own and setting.attacks else stat
    only = of_action(
        change.act, bearers_view(clause.who.role), setting, "Damage" if stat == "damage_taken" else "Action"
    )
    if stat == "damage_taken":
        return [_damage_taken(draft, change) | {"only": only}]
    if stat == "damage":
        return [{"bonus_damage": amount, "only": only}]
    if stat == "hate_cost" and change.how == "set":
        need(amount == "0", DANGLING)
    fields = {"modify": stat, "by": amount, "set": change.how == "set", "only": only}
    return [fields | {"optional": clause.optional and stat == "hate_cost"}]


def _revives(earlier: Clause, clause: Clause) -> bool:
    revives = isinstance(earlier.says, says.Remove) and "Incapacitated" in earlier.says.words
    return revives and earlier.who == clause.who and clause.who.role in ("self", "target")


def _more_targets(draft: Draft, change: says.Change) -> list[Json]:
    """The last `retarget` that holds is the one that counts, so two riders need a third for both."""
    setting = draft.setting
    need(setting.target == "Single" or setting.target.endswith(" targets"), MISPLACED)
    size = "1" if setting.target == "Single" else str(Target.of(setting.target).size)
    before = [(one, one.says.amount) for one in draft.earlier if isinstance(one.says, says.Change)]
    before = [(one, amount) for one, amount in before if getattr(one.says, "stat", "") == "targets"]
    need(len(before) <= 1, "too many variants")
    total = plus(size, change.amount)
    return [{"retarget": f"{total} targets"}] + [
        {
            "retarget": f"{plus(total, amount)} targets",
            "when": written((*one.riders, *one.tests), users_view(setting), setting),
        }
        for one, amount in before
    ]


def _damage_taken(draft: Draft, change: says.Change) -> Json:
    supported(change.how == "add", "setting the damage taken")
    need(draft.setting.timing not in ("After Damage", "Damage Roll"), MISPLACED)
    if change.amount.startswith("-"):
        return {"reduce_damage": minus(change.amount)}
    if draft.setting.timing == "Before Damage":
        return {"bonus_damage": change.amount}
    return {"modify": "damage_taken", "by": change.amount}


def _rating(draft: Draft, clause: Clause, change: says.Change) -> Json:
    event = clause.event
    taken = event.words if event and event.kind == "Gains" and event.who.role == clause.who.role else ()
    status = change.status or (taken[0] if len(taken) == 1 else "")
    need(change.stat == "rating" and status and change.how == "add", DANGLING)
    if change.flow or status in taken:
        only = of_action(change.act, bearers_view(clause.who.role), draft.setting)
        return {"modify": f"{status.lower()}_{change.flow or 'taken'}", "by": change.amount, "only": only}
    need(not change.act, DANGLING)
    if status == "Fatigue":
        return {"status": f"Fatigue: {change.amount}"}
    supported(not change.amount.startswith("-"), "lowering a rating")
    need(not clause.implied and clause.who.role in ("self", "target"), DANGLING)
    holder = "Target" if clause.who.role == "target" and draft.setting.aims else "Self"
    return {"status": f"{status}: {change.amount}", "adds": True, "when": f"{holder}: {status}"}
