"""What an action will do to the Hate table."""

from dataclasses import dataclass

from engine.core.copies import replace
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.conditions import Comparison
from engine.rulesets.log_horizon.model.effects import ChangeHate, Refund, every_effect
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Accompany, ActionPhase, BlowPhase, OfAction, OfBlow
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.declaration import company
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.rules.queries.knowledge import is_open_book
from engine.rulesets.log_horizon.rules.queries.passives import in_circle
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.ui.buttons import Chip
from engine.ui.panels import Part


@dataclass(frozen=True, slots=True)
class HateForecast:
    """Each PC whose Hate changes, with its new value, and who is Top then."""

    changes: tuple[tuple[Unit, int], ...]
    top: tuple[Unit, ...]
    # A choice, a trigger or a delayed effect of the action may change Hate too.
    open_ended: bool = False

    def note(self, user: Unit, cause: Wording | None = None) -> Chip:
        changes = (say("{unit}'s Hate {change}", unit=u.name, change=f"{u.hate} → {to}") for u, to in self.changes)
        top = series(*(unit.name for unit in self.top))
        words = say("{changes}. Hate Top: {top}", changes=series(*changes), top=top)
        more = say("More may follow") if self.open_ended else None
        return Chip(series(cause, words, more, separator=" · "), "hate" if user in self.top else "quiet", glyph="crown")

    @property
    def in_the_table(self) -> Part:
        return Part("hate_forecast", tuple((unit.id, hate) for unit, hate in self.changes))


def hate_forecast(state: State, *actions: Action) -> HateForecast:
    """If the actions succeed, one after another, and then those that are under way."""
    hate = {unit.id: unit.hate for unit in state.party if unit.standing and state.fighting}
    for action in actions:
        _foresee(state, _landed(action), hate)
    # One whose Hate the rest brings back to where it was is still listed.
    touched = [unit_id for unit_id, value in hate.items() if value != state.units[unit_id].hate]
    if state.actions:
        _foresee_the_rest(state, hate)
    after = {unit_id: replace(state.units[unit_id], hate=value) for unit_id, value in hate.items()}
    pairs = ((state.units[unit_id], value) for unit_id, value in hate.items())
    changes = ((unit, value) for unit, value in pairs if value != unit.hate or unit.id in touched)
    nested = (effect for action in actions for one in action.skill.effects for effect in every_effect((one,))[1:])
    open_ended = any(isinstance(effect, ChangeHate | Refund) for effect in nested)
    return HateForecast(tuple(changes), tuple(state.units[unit_id] for unit_id in hate_top(after)), open_ended)


def _foresee_the_rest(state: State, hate: dict[str, int]) -> None:
    """The steps that are left of the actions under way. What an enemy's skill will do is its secret."""
    stack, judged = list(state.actions), True
    for step in state.flow.steps:
        if not stack:
            return
        action = stack[-1]
        ours = action.user in hate
        match step:
            case Accompany(skill=skill) if ours:
                for companion, _ in company(state, replace(action, along=(skill,))):
                    _foresee(state, _landed(companion), hate)
            case OfAction(phase=ActionPhase.ACTION_SKILLS) if ours:
                for companion, _ in company(state, action):
                    _foresee(state, _landed(companion), hate)
            case OfAction(phase=ActionPhase.VERDICT):
                judged = False
            case OfAction(phase=ActionPhase.TARGETS) | OfBlow(phase=BlowPhase.HATE) if action.user and not ours:
                for blow in action.blows if isinstance(step, OfAction) else (action.blows[step.slot],):
                    if blow.failed_dodge and blow.target in hate:
                        hate[blow.target] = max(0, hate[blow.target] - 1)
            case OfAction(phase=ActionPhase.SECONDARY_EFFECTS) if ours:
                struck = tuple(blow for blow in action.blows if blow.hit) if judged else _landed(action).blows
                _changes(state, replace(action, blows=struck), hate)
            case OfAction(phase=ActionPhase.COSTS):
                _costs(state, action if judged else _landed(action), hate)
            case OfAction(phase=ActionPhase.END | ActionPhase.EXTRA_VERDICT):
                stack, judged = stack[:-1], True


def _landed(action: Action) -> Action:
    return replace(action, blows=tuple(replace(blow, hit=True) for blow in action.blows))


def _foresee(state: State, action: Action, hate: dict[str, int]) -> None:
    _changes(state, action, hate)
    _costs(state, action, hate)


def _changes(state: State, action: Action, hate: dict[str, int]) -> None:
    for effect in (effect for effect in action.skill.effects if isinstance(effect, ChangeHate)):
        for unit_id, blow in _recipients(state, action, effect):
            scope = acting(state, action, blow)
            secret = action.user in hate and _reads_numbers(effect) and not is_open_book(scope.target)
            if unit_id in hate and not secret and scope.holds(effect.when):
                hate[unit_id] = max(0, scope.number(effect.hate) + (0 if effect.set else hate[unit_id]))


def _costs(state: State, action: Action, hate: dict[str, int]) -> None:
    for payer, cost in _owed(state, action).items():
        if payer in hate:
            hate[payer] += cost


def _owed(state: State, action: Action) -> dict[str, int]:
    """Less its refunds, but for those that rest on a target's numbers, which may be secret."""
    owed = dict(action.hate_costs)
    for effect in action.skill.effects:
        if isinstance(effect, Refund) and not (effect.when.reads_target or effect.refund.reads_target):
            for unit_id, blow in _recipients(state, action, effect):
                if unit_id in owed and (scope := acting(state, action, blow)).holds(effect.when):
                    owed[unit_id] = max(0, owed[unit_id] - scope.number(effect.refund))
    return owed


def _reads_numbers(effect: ChangeHate) -> bool:
    """The target's, which for an enemy are secret."""
    compared = (
        side for leaf in effect.when.leaves() if isinstance(leaf, Comparison) for side in (leaf.left, leaf.right)
    )
    return any(formula.reads_target for formula in (effect.hate, *compared))


def _recipients(state: State, action: Action, effect: ChangeHate | Refund) -> list[tuple[str, Blow | None]]:
    if effect.to in ("", "target"):
        return [(blow.target, blow) for blow in action.blows if not blow.prop]
    user = state.units[action.user]
    circle = [user] if effect.to == "self" else [unit for unit in state.party if in_circle(user, effect.to, unit)]
    return [(unit.id, None) for unit in circle]
