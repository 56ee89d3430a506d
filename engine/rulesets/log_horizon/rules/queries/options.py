"""One thing that a window offers: an action that can be used there, and at whom."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from engine.core.copies import frozen, replace
from engine.core.errors import Illegal, Refusal, WrongTarget
from engine.core.knowledge import Knowledge
from engine.core.words import say
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import (
    BonusDamage,
    GiveStatus,
    Modify,
    Outcome,
)
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.orders import NO_ORDERS, Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.steps import Moment
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, declare, opening_orders, prepared, why_not
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge_for
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.targeting import Aim, plainly_out_of_range
from engine.rulesets.log_horizon.rules.queries.usable import (
    Usable,
)

CHECK_WINDOWS = (Moment.BEFORE_CHECK, Moment.ROLL, Moment.AFTER_CHECK)


_ORDERS = frozenset(Orders.model_fields)


@frozen(slots=True)
class Option:
    """An action, or with no `usable`: fate_die, fate_reroll, hinder or refuse. With no `orders` it needs aiming."""

    id: str
    usable: Usable | None = None
    occasion: Occasion | None = None
    orders: Orders | None = None
    # Who uses it, if not the one who is asked.
    user: str = ""


@per_record
def harms(skill: Skill) -> bool:
    return skill.is_attack or any(
        (isinstance(effect, GiveStatus) and effect.status.name in (*BAD, "Weakness"))
        or (isinstance(effect, Modify) and str(effect.by).startswith("-") != (effect.modify == "damage_taken"))
        or (isinstance(effect, BonusDamage) and str(effect.bonus_damage).startswith("-"))
        or (isinstance(effect, Outcome) and effect.outcome == "fumble")
        for effect in skill.effects
        if effect.to != "self" and effect.kind != "hate" and getattr(effect, "modify", "") != "hate_cost"
    )


def freely(state: State, unit: Unit, usable: Usable, occasion: Occasion) -> Iterator[Option]:
    """It is offered if it can be used, and has somebody to be used on."""
    if why_not(state, unit, usable, occasion):
        return
    orders = opening_orders(state, unit, usable)
    if usable.skill.target.kind == "Self" or usable.skill.searches:
        plain = not any(effect.kind == "move" for effect in usable.skill.effects) and usable.id != "change_style"
        yield Option(usable.id, usable, occasion, orders if plain else None)
        return
    action = prepared(state, unit, usable, orders, occasion)
    aim = Aim.of(acting(state, action), action, knowledge_for(state, unit))
    legal = (blow for blow in aim.everything() if aim.knows(blow) and not next(aim.objections_to(blow), None))
    if aim.target.is_area or any(legal) or (harms(usable.skill) and raises_hate(unit, usable)):
        yield Option(usable.id, usable, occasion)


@lru_cache(1024)
def _at(target: str, pay: tuple[str, ...]) -> Orders:
    return NO_ORDERS.model_copy(update={"targets": (target,), "pay": pay} if pay else {"targets": (target,)})


def aimed_at(state: State, unit: Unit, usable: Usable, occasion: Occasion, target: str) -> Iterator[Option]:
    if not target or plainly_out_of_range(state, unit, usable.skill, state.units[target]):
        return
    orders = _at(target, opening_orders(state, unit, usable, state.units[target]).pay)
    try:
        _, faults = declare(state, knowledge_for(state, unit), unit, usable, orders, occasion)
        if faults and faults[0].code == "out_of_range" and (further := _range_riders(usable.skill)):
            orders = _at(target, (*orders.pay, *further))
            _, faults = declare(state, knowledge_for(state, unit), unit, usable, orders, occasion)
    except Refusal:
        return
    if not faults:
        yield Option(usable.id, usable, occasion, orders)


@per_record
def _range_riders(skill: Skill) -> tuple[str, ...]:
    """The rider that buys more range."""
    ranges = (effect for effect in skill.effects if isinstance(effect, Modify) and effect.modify == "range")
    return tuple(str(rider) for effect in ranges for rider in effect.when.riders() if rider.optional)[:1]


def raises_hate(unit: Unit, usable: Usable) -> bool:
    return unit.is_pc and any(price.resource == "Hate" for price in usable.skill.cost.prices)


def given_over(option: Option, orders: Orders) -> Orders:
    """The option's own orders, with those that the answer states."""
    stated = {name: getattr(orders, name) for name in orders.model_fields_set & _ORDERS}
    own = option.orders or NO_ORDERS
    return own.model_copy(update=stated) if stated else own


def declare_option(
    state: State, known: Knowledge, unit: Unit, option: Option, orders: Orders
) -> tuple[Action, list[Refusal]]:
    assert option.usable
    unit = state.units[option.user] if option.user else unit
    action, faults = declare(state, known, unit, option.usable, given_over(option, orders), option.occasion)
    if option.user and action.fate_costs:
        faults.append(Illegal("not_your_fate", say("Nobody else can spend {unit}'s Fate.", unit=unit.named)))
    if option.occasion and option.occasion.payer:
        owed = Counter[str]()
        for payer, cost in action.hate_costs:
            owed[option.occasion.payer if payer == unit.id else payer] += cost
        action = replace(action, hate_costs=tuple(owed.items()))
    skill, answering = option.usable.skill, option.occasion and option.occasion.reaction
    # Whom a manual reaction is for is only a guess.
    guessed = cues.manual_effects(skill) and not (option.occasion and option.occasion.granted)
    bound = option.orders.targets if option.orders and not guessed else None
    if (
        bound
        and (skill.watch or (option.occasion and option.occasion.granted) or (answering and not skill.is_attack))
        and action.blow(bound[0]) is None
    ):
        words = say("{unit} must be a target of this reaction.", unit=state.units[bound[0]].named)
        faults.insert(0, WrongTarget("wrong_target", words))
    return action, faults
