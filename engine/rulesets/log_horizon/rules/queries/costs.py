"""What an action costs: its riders, what its user chooses to spend, and whether that can be paid."""

from collections import Counter
from collections.abc import Iterator

from engine.core import absences
from engine.core.absences import Absent
from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.actions import Action, Due
from engine.rulesets.log_horizon.model.bindings import with_chosen, with_item_effects, with_number, within_limits
from engine.rulesets.log_horizon.model.block import Price
from engine.rulesets.log_horizon.model.conditions import Rider
from engine.rulesets.log_horizon.model.effects import Modify
from engine.rulesets.log_horizon.model.formulas import Amount, Name
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.duration import with_durations
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.passives import in_circle
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting

_MOST_OFFERED = 10


@per_record
def required_riders(skill: Skill) -> list[Rider]:
    return list(dict.fromkeys(rider for rider in skill.requires.riders() if rider.optional))


def choosable(state: State, unit: Unit, skill: Skill) -> list[str]:
    found: list[str] = []
    for word in skill.choose:
        head, colon, wanted = word.partition(":")
        if colon and key(head) == "item":
            held = (state.items[one] for one in (*unit.inventory, *unit.equipment))
            found += (one.name for one in held if key(wanted) in keys((one.name, "Any", *one.tags)))
        elif colon and key(head) in ("skill", "used"):
            spent = [use.action for use in unit.uses]
            known = (state.skills[one] for one, _ in unit.skills)
            known = (one for one in known if key(head) == "skill" or one.name in spent)
            found += (
                one.name
                for one in known
                if key(wanted) in keys((one.name, one.category, f"Per {one.limit.per}", *one.tags))
            )
        else:
            found.append(word)
    return list(dict.fromkeys(found))


def riders_taken(state: State, unit: Unit, skill: Skill, orders: Orders) -> list[Rider]:
    """Each entry of `pay` takes the first rider of its price that is left. Of `choose`, just one is taken."""
    if not (orders.pay or skill.choose):
        return required_riders(skill)
    choices = [Rider("Choice", word=word) for word in choosable(state, unit, skill)]
    offered = sorted((*skill.optional_riders, *required_riders(skill), *choices), key=lambda rider: rider.ordinal)
    taken: list[Rider] = []
    for name in sorted(orders.pay, key=lambda name: "#" not in name):
        head, _, word = name.partition(":")
        fitting = [one for one in offered if key(name) in (key(one.label), key(one.price))]
        fitting += (one for one in choices if key(head) == "choice" and key(word) == key(one.word))
        if not fitting:
            raise Absent(
                "no_such_rider",
                absences.CHOICE,
                say("{action} has no rider “{name}”.", action=term(skill.name), name=name),
            )
        taken += [one for one in fitting if one not in taken][:1]
    chosen = [one for one in taken if one in choices]
    if len(chosen) > 1:
        raise Refusal("one_choice", say("Only one of these can be chosen: {words}", words=lines.words(skill.choose)))
    return list(dict.fromkeys((*required_riders(skill), *taken, *(chosen or choices[:1]))))


def _fit_to_pay(state: State, unit: Unit, skill: Skill, item_id: str) -> bool:
    item = state.items[item_id]
    using = Action(f"item:{item_id}", item.action or Skill(name=item.name), unit.id, tags=item.tags)
    return acting(state, using).holds(skill.item_only)


def payable_items(state: State, unit: Unit, skill: Skill, price: Price) -> list[str]:
    """The cheapest first, each as often as it is carried."""
    wanted, items = keys(price.words), state.items
    fitting = (one for one in unit.inventory if not wanted.isdisjoint(keys((one, items[one].name, *items[one].tags))))
    fitting = (one for one in fitting if not skill.item_only or _fit_to_pay(state, unit, skill, one))
    return sorted(fitting, key=lambda one: items[one].price)


def _items_paid(state: State, unit: Unit, skill: Skill, price: Price, amount: int, orders: Orders) -> list[str]:
    carried = payable_items(state, unit, skill, price)
    for name in orders.items or ():
        if key(name) not in keys(carried):
            raise absences.no_item(name)
    return sorted(carried, key=lambda one: key(one) not in keys(orders.items or ()))[:amount]


def _bounds(scope: Scope, price: Price) -> tuple[int, int]:
    least = max(0, scope.number(price.amount))
    return least, max(least, scope.number(price.most or price.amount))


def amounts_offered(scope: Scope, skill: Skill) -> list[int]:
    """Those that the user can afford of a variable cost. A wide range is offered in even steps."""
    if (price := skill.cost.variable) is None:
        return []
    least, most = _bounds(scope, price)
    most = max(least, min(most, _held(scope, skill, price))) if price.resource not in ("Hate", "Fatigue") else most
    return list(dict.fromkeys((*range(least, most, -(-(most - least) // _MOST_OFFERED) or 1), most)))


def _held(scope: Scope, skill: Skill, price: Price) -> int:
    """Less what the actions under way have reserved. Nobody pays with their last HP."""
    state, unit = scope.state, scope.unit
    assert unit
    if price.resource == "Fate":
        return fate_of(state, unit)
    if price.resource == "Tag":
        return sum(_tags_left(scope, word) for word in price.words)
    reserved = [due for one in state.under_way if one.user == unit.id for due in one.dues]
    if price.resource == "HP":
        return unit.hp - 1 - sum(due.amount for due in reserved if due.resource == "HP")
    carried = payable_items(state, unit, skill, price)
    return len(carried) - sum(due.amount for due in reserved if due.resource == "Item" and due.name in carried)


def _tags_left(scope: Scope, tag: str) -> int:
    assert scope.unit
    dues = (due for one in scope.state.under_way if one.user == scope.unit.id for due in one.dues)
    return scope.tag_count(tag) - sum(due.amount for due in dues if (due.resource, due.name) == ("Tag", tag))


def as_chosen(state: State, action: Action, riders: list[Rider], orders: Orders) -> Action:
    """With Spent, Chosen and the effects of the item that is paid written into its skill."""
    skill, unit, spent = action.skill, state.units[action.user], 0
    if variable := skill.cost.variable:
        least, most = _bounds(acting(state, action), variable)
        spent = least if orders.spend is None else orders.spend
        if not least <= spent <= most:
            raise Refusal(
                "spend", say("{action} takes from {least} to {most}.", action=term(skill.name), least=least, most=most)
            )
        skill = with_number(skill, "Spent", spent)
    choices = choosable(state, unit, skill)
    if word := next((rider.word for rider in riders if rider.name == "Choice" and rider.word in choices), ""):
        skill = with_chosen(skill, word)
    for price in skill.cost.prices:
        for item in _items_paid(state, unit, skill, price, 1, orders) if price.resource == "Item" else ():
            use = state.items[item].action
            skill = skill.but(effects=with_item_effects(skill.effects, with_durations(use) if use else ()))
    skill = within_limits(skill, action.skill)
    return replace(action, skill=skill, tags=skill.tags, spent=spent)


def _amount(scope: Scope, action: Action, price: Price) -> int:
    if price.most is not None:
        return action.spent
    if Name("Hate Cost", False) in price.amount.reads and scope.state.actions:
        # Its own is not known yet, so the action that it answers is meant.
        scope = scope.but(action=scope.state.actions[-1])
    return max(0, scope.number(price.amount))


def _dues(scope: Scope, skill: Skill, price: Price, amount: int, orders: Orders) -> Iterator[Due]:
    """What cannot be paid is left with no name, for `objections_to_dues` to find."""
    assert scope.unit
    if price.resource == "HP":
        amount = max(0, scope.modified("hp_cost", Amount(amount)).flat)
    if price.resource in ("HP", "Fatigue") or amount > _held(scope, skill, price):
        yield Due(price.resource, amount)
    elif price.resource == "Item":
        paid = Counter(_items_paid(scope.state, scope.unit, skill, price, amount, orders))
        yield from (Due("Item", count, item) for item, count in paid.items())
    else:
        for tag in price.words:
            taken = min(amount, _tags_left(scope, tag))
            amount -= taken
            yield Due("Tag", taken, tag)


def may_pay_in_full(scope: Scope) -> bool:
    return any(effect.optional and effect.modify == "hate_cost" for effect, _, _ in scope.held(Modify))


def with_costs(state: State, action: Action, riders: list[Rider], orders: Orders) -> Action:
    if not (action.skill.cost.prices or riders or action.fate_dice or action.skill.requires.sub_classes):
        return action
    scope, user = acting(state, action), state.units[action.user]
    owed = {"Hate": {user.id: 0}, "Fate": {user.id: 0}}
    dues: list[Due] = []
    for price in action.skill.cost.prices:
        amount = _amount(scope, action, price)
        if price.resource not in owed:
            dues += (due for due in _dues(scope, action.skill, price, amount, orders) if due.amount)
            continue
        circle = (unit for unit in state.units.values() if unit.standing and in_circle(user, price.payer.lower(), unit))
        for payer in circle if price.payer else (user,):
            owed[price.resource][payer.id] = owed[price.resource].get(payer.id, 0) + amount
    if listed := owed["Hate"][user.id]:
        # A modifier may ask about the Hate Cost. The scope is new, and has worked nothing out from its action.
        scope.action = scope.own = replace(action, listed_hate=listed)
        owed["Hate"][user.id] = max(0, scope.modified("hate_cost", Amount(listed), orders.full_hate).flat)
    for rider in riders:
        if rider.name in owed:
            owed[rider.name][user.id] += rider.number
    if owed["Fate"][user.id]:
        owed["Fate"][user.id] = max(0, scope.modified("fate_cost", Amount(owed["Fate"][user.id])).flat)
    if (needed := action.skill.requires.sub_classes) and keys(needed).isdisjoint(keys(scope.tags())):
        owed["Fate"][user.id] += max(0, scope.bonus("sub_class_fate").flat)
    owed["Fate"][user.id] += action.fate_dice
    hate = tuple([due for due in owed["Hate"].items() if due[1] and user.is_pc and state.fighting])
    fate = tuple([due for due in owed["Fate"].items() if due[1]])
    return replace(
        action, hate_costs=hate, fate_costs=fate, dues=tuple(dues), listed_hate=listed, full_hate=orders.full_hate
    )


def objections_to_dues(scope: Scope, action: Action) -> Iterator[Refusal]:
    for price in action.skill.cost.prices:
        dues = [due for due in action.dues if due.resource == price.resource and not due.name]
        if price.words and dues:
            yield Illegal("cannot_pay", say("Needs {cost}", cost=lines.spending(price, dues[0].amount)))
        elif price.resource == "HP" and (amount := sum(due.amount for due in dues)) > max(
            0, _held(scope, action.skill, price)
        ):
            yield Illegal("cannot_pay", say("Needs more than {hp} HP", hp=amount))


def asks_fate(action: Action) -> bool:
    """Before any modifier, and not for dice."""
    prices = (price for price in action.skill.cost.prices if price.most is None or action.spent)
    return any(price.resource == "Fate" for price in prices) or any(one.startswith("Fate") for one in action.paid)
