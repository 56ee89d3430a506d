"""The tick boxes of an aiming card for what is spent and what is chosen."""

from collections.abc import Iterator

from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.bindings import with_chosen, with_number
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.model.wording.effects import in_a_line
from engine.rulesets.log_horizon.rules.queries.costs import amounts_offered, choosable, may_pay_in_full, payable_items
from engine.rulesets.log_horizon.rules.queries.duration import fixed
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.views.table.drafts import Draft
from engine.ui.buttons import Toggle


def _bought(skill: Skill, scope: Scope, amount: int) -> Wording:
    """What that amount comes to. What rests on the target is left as it is written, since it may be secret."""
    pairs = ((effect, with_number(effect, "Spent", amount)) for effect in skill.effects)
    changed = (bound for effect, bound in pairs if bound != effect)
    due = (effect for effect in changed if effect.when.reads_target or scope.holds(effect.when))
    return in_a_line(fixed(effect, scope) for effect in due)


def spending(draft: Draft, action: Action) -> Iterator[Toggle]:
    state, unit, skill = draft.state, draft.unit, draft.usable.skill
    scope = acting(state, action)
    labels = {f"Choice: {word}": word for word in choosable(state, unit, skill)}
    others = [paid for paid in action.paid if paid not in labels]
    for label, word in labels.items():
        yield Toggle(lines.word(word), label in action.paid, draft.changed(pay=[*others, label]), sole=True)
    if chosen := next((word for label, word in labels.items() if label in action.paid), ""):
        skill = with_chosen(skill, chosen)
    if price := skill.cost.variable:
        for amount in sorted({*amounts_offered(scope, skill), action.spent}):
            words = say("Spend {cost}", cost=lines.spending(price, amount))
            yield Toggle(
                words, amount == action.spent, draft.changed(spend=amount), _bought(skill, scope, amount), sole=True
            )
    paid = [due.name for due in action.dues if due.resource == "Item"]
    for price in (price for price in skill.cost.prices if price.resource == "Item"):
        for item in dict.fromkeys(payable_items(state, unit, skill, price)):
            yield Toggle(
                say("Spend {cost}", cost=term(state.items[item].name)), item in paid, draft.changed(items=[item])
            )
    if action.listed_hate and unit.is_pc and may_pay_in_full(scope):
        full = draft.orders.full_hate
        yield Toggle(say("Take the full Hate"), full, draft.changed(full_hate=not full))
