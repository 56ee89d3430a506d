"""What can be adjusted by hand, in an action that is declared or in one that waits for an answer."""

from engine.core.absences import Absent
from engine.core.copies import replace
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.effects import Damage, Heal, Move
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import CalledCheck, Moment, Step, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines

_CHECKS = (Moment.BEFORE_CHECK, Moment.ROLL, Moment.AFTER_CHECK)


def _deals_damage(skill: Skill) -> bool:
    return any(isinstance(effect, Damage) and effect.to in ("", "target") for effect in skill.effects)


def of_action(state: State, unit: Unit, skill: Skill) -> tuple[str, ...]:
    """The fields of an adjustment that mean something for this action."""
    basic = skill.category == "basic"
    aimed = not (basic and skill.target.kind == "Self")
    fields = {
        "hit": skill.check.rolled,
        "dodge": skill.check.kind == "Opposed",
        "damage": _deals_damage(skill),
        "healing": any(isinstance(effect, Heal) for effect in skill.effects),
        "move": any(isinstance(effect, Move) for effect in skill.effects),
        "hate": unit.is_pc and state.fighting,
        "target": aimed,
        "range": aimed,
    }
    return tuple(name for name, fits in fields.items() if fits)


def of_question(state: State, question: Step) -> tuple[str, ...]:
    """Those that an answer can still change in the action that waits for it."""
    if isinstance(question, CalledCheck):
        return ("hit",)
    if not isinstance(question, Window):
        return ()
    if question.moment in (Moment.DAMAGE_ROLL, Moment.BEFORE_DAMAGE):
        harmless = question.moment == Moment.BEFORE_DAMAGE and state.actions[-1].blows[question.slot].damage is None
        return () if harmless else ("damage",)
    if question.moment not in (*_CHECKS, Moment.ACTION):
        return ()
    action = state.actions[-1]
    later = ("dodge",) * (action.skill.check.kind == "Opposed") + ("damage",) * _deals_damage(action.skill)
    # An Extra check has no dodge or damage of its own.
    return ("hit",) * (question.slot < 0 and action.skill.check.rolled) + (() if action.extra else later)


def must_fit(adjustment: Adjustment, fields: tuple[str, ...]) -> None:
    """An adjustment that would change nothing is refused, so that nobody counts on it."""
    if idle := [name for name in adjustment.changes if name not in fields]:
        raise Absent(
            "cannot_adjust",
            say("That adjustment would change nothing here."),
            say("There is nothing here to adjust by “{field}”.", field=idle[0]),
        )


def declared(state: State, action: Action, adjustment: Adjustment) -> Action:
    """The action, with what applies to it of the adjustment."""
    own, skill = adjustment.only(of_action(state, state.units[action.user], action.skill)), action.skill
    if own.target or own.range:
        skill = skill.but(target=own.target or skill.target, range=own.range or skill.range)
    return replace(action, skill=skill, adjustments=(("", own),)) if own.changes else action


def with_hate(action: Action) -> Action:
    """With its user's cost in Hate adjusted, to no less than 0."""
    owed = dict(action.hate_costs)
    owed[action.user] = max(0, owed.get(action.user, 0) + action.adjustments[0][1].hate)
    return replace(action, hate_costs=tuple(due for due in owed.items() if due[1]))


def rolled_already(window: Window) -> str:
    """The field whose roll has been made, so that adjusting it changes a result."""
    if window.moment == Moment.AFTER_CHECK:
        return "hit" if window.slot < 0 else "dodge"
    return "damage" if window.moment == Moment.BEFORE_DAMAGE else ""


def for_later_rolls(action: Action, window: Window, adjustment: Adjustment) -> Action:
    later = adjustment.only(tuple(name for name in adjustment.changes if name != rolled_already(window)))
    about = action.blows[window.slot].target if window.slot >= 0 else ""
    return replace(action, adjustments=(*action.adjustments, (about, later))) if later.changes else action


def label(name: str, skill: Skill | None) -> Wording:
    attack = skill is not None and skill.check.dodged
    return {
        "hit": say("Hit Check") if attack else say("Check"),
        "dodge": say("Dodge Check") if attack else say("Opposing check"),
        "damage": say("Damage"),
        "healing": say("Healing"),
        "move": say("Squares moved"),
        "hate": say("Hate cost"),
        "target": say("Target"),
        "range": say("Range"),
    }[name]


def words(adjustment: Adjustment, skill: Skill | None) -> Wording:
    def value(name: str) -> Wording:
        if name == "target" and adjustment.target:
            return lines.target(adjustment.target)
        if name == "range" and adjustment.range:
            return lines.reach(adjustment.range)
        amount = getattr(adjustment, name)
        return amount.signed if isinstance(amount, Amount) else f"{amount:+}"

    return series(*(series(label(name, skill), value(name), separator=" ") for name in adjustment.changes))
