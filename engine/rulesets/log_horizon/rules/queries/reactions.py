"""Which reactions and Refer skills answer a moment, and whom each is about."""

from collections.abc import Iterator
from itertools import islice

from engine.core.copies import replace
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.conditions import Has
from engine.rulesets.log_horizon.model.effects import BonusDamage, Modify, Outcome
from engine.rulesets.log_horizon.model.happenings import MIRRORS
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Moment, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.damage import planned
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, opening_orders, why_not
from engine.rulesets.log_horizon.rules.queries.duration import shapes_answered_action
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.options import (
    CHECK_WINDOWS,
    Option,
    aimed_at,
    freely,
    harms,
    raises_hate,
)
from engine.rulesets.log_horizon.rules.queries.rulings import sworn_to
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sight import hidden_from, is_seen
from engine.rulesets.log_horizon.rules.queries.triggers import watches
from engine.rulesets.log_horizon.rules.queries.usable import (
    Usable,
    sworn_cover,
)


@per_record
def exchanges_dice(skill: Skill) -> bool:
    return any(isinstance(effect, Outcome) and effect.outcome == "exchange" for effect in skill.effects)


def _watching(
    state: State, unit: Unit, usable: Usable, occasion: Occasion, subject: str, other: str
) -> Iterator[Option]:
    skill, party = usable.skill, other if usable.skill.culprit else subject
    offered = Action(usable.id, skill, unit.id, usable.rank, cause=occasion.cause)
    if party and watches(state, unit, skill.watch, state.units[subject], offered):
        occasion = replace(occasion, other=party)
        single = skill.target.kind == "Count"
        yield from aimed_at(state, unit, usable, occasion, party) if single else freely(state, unit, usable, occasion)


def _countering(state: State, unit: Unit, usable: Usable, occasion: Occasion, attacker: str) -> Iterator[Option]:
    """Out of reach, it can still be used at no target for the sake of its Hate."""
    found = list(aimed_at(state, unit, usable, occasion, attacker)) if attacker else []
    if not (found or usable.skill.only) and raises_hate(unit, usable) and not why_not(state, unit, usable, occasion):
        orders = opening_orders(state, unit, usable).model_copy(update={"targets": ()})
        found.append(Option(usable.id, usable, occasion, orders))
    yield from found


def minds_others(skill: Skill) -> bool:
    """Whether it may answer what happens to somebody else than its user."""
    return bool(skill.watch or skill.on == "Acts" or skill.target.kind == "Count")


def on_happening(state: State, window: Window, unit: Unit, usable: Usable) -> Iterator[Option]:
    skill = usable.skill
    if unit.id != window.unit and not minds_others(skill):
        return
    occasion = Occasion(other=window.other, cause=window.cause)
    watching = replace(occasion, other=window.unit)
    if skill.watch:
        yield from _watching(state, unit, usable, occasion, window.unit, window.other)
        return
    if unit.is_pc and skill.on in MIRRORS.values() and not is_seen(state, state.units[window.other]):
        return
    if state.units[window.unit].down and skill.on != "Incapacitated":
        return
    if skill.on == "Acts" and (unit.id == window.unit or hidden_from(state, state.units[window.unit], unit)):
        return
    if skill.on in ("Post-Action", "Acts") and skill.target.kind == "Count":
        yield from aimed_at(state, unit, usable, watching, window.unit)
    elif skill.on == "Acts":
        yield from freely(state, unit, usable, watching) if is_seen(state, state.units[window.unit]) else ()
    elif (
        unit.id == window.unit
        and skill.target.kind == "Count"
        and window.other
        and harms(skill)
        and skill.on != "Defeats"
    ):
        yield from _countering(state, unit, usable, occasion, window.other)
    elif unit.id == window.unit:
        yield from freely(state, unit, usable, occasion)


def _bears_on_roll(state: State, action: Action, usable: Usable) -> bool:
    """False for a bonus that is only for other attacks than this, which would be spent for nothing."""
    shaping = [effect for effect in usable.skill.effects if shapes_answered_action(usable.skill, effect)]
    limits = [effect.only for effect in shaping if isinstance(effect, BonusDamage | Modify) and effect.only]
    if not shaping or len(limits) < len(shaping):
        return True
    for blow in action.blows:
        if plan := planned(state, action, blow):
            scope = acting(state, action, replace(blow, damage_type=plan.type)).but(rank=usable.rank)
            scope.source = usable.skill.name
            if any(map(scope.may_hold, limits)):
                return True
    return False


def reaction_to(state: State, window: Window, unit: Unit, usable: Usable) -> Iterator[Option]:
    action, skill, slot = state.actions[-1], usable.skill, window.slot
    subject, other = window.unit, window.other
    on_damage = window.moment in (Moment.BEFORE_DAMAGE, Moment.AFTER_DAMAGE)
    check = checks.check_words(action, slot) if window.moment in CHECK_WINDOWS else ()
    if (
        window.moment == Moment.AFTER_CHECK
        and slot != checks.OWN
        and checks.succeeds(state, action, action.blows[slot])
    ):
        check += ("Failed",)
    if window.moment == Moment.AFTER_CHECK and (roll := checks.roll_in(action, slot)):
        check += checks.result_words(roll)
    if on_damage:
        blow = action.blows[slot]
        # Whoever covers is damaged, but it is the target that was hit.
        subject = blow.target if skill.on == "Hit" else blow.bearer
        if usable.id == "cover" and state.units[subject].lasting and unit.id in sworn_to(state, state.units[subject]):
            usable = sworn_cover()
        elif usable.basic and not (unit.is_pc and unit.id != subject and unit.at == state.units[subject].at):
            return
        if (blow.coverer and any(effect.kind == "redirect" for effect in skill.effects)) or (
            window.moment == Moment.AFTER_DAMAGE and skill.on in ("Damaged", "Deals Damage") and not blow.dealt
        ):
            return
    if window.moment in (Moment.BEFORE_CHECK, Moment.ROLL, Moment.ACTION) and (unit.id == subject) == (
        window.moment == Moment.BEFORE_CHECK
    ):
        return
    if check and slot != checks.OWN and unit.id == subject and has(state, unit, "Dazed"):
        return
    own_roll = skill.timing == "Damage Roll" and skill.target.kind == "Self" and unit.id == subject
    if own_roll and not _bears_on_roll(state, action, usable):
        return
    occasion = Occasion(True, slot, other if unit.id == subject else subject, check)
    if window.moment == Moment.AFTER_CHECK and exchanges_dice(skill):
        rolls = (action.roll, action.blows[slot].roll) if slot != checks.OWN else (None,)
        if unit.id in (subject, other) and all(roll and roll.faces for roll in rolls):
            yield from aimed_at(state, unit, usable, occasion, occasion.other)
        return
    if skill.watch:
        yield from _watching(state, unit, usable, occasion, subject, other)
        return
    if window.moment == Moment.AFTER_DAMAGE and _tends_the_wounded(skill):
        yield from _after_all_damage(state, window, unit, usable, occasion)
        return
    inflicting = skill.on == "Deals Damage" or (not skill.on and any(e.kind == "bonus_damage" for e in skill.effects))
    # For a skill that is wholly manual, only its words say what it answers.
    by_hand = not usable.basic and bool(cues.manual_effects(skill)) and skill.automated == "manual"
    about = cues.topics(" ".join(one.manual for one in cues.manual_effects(skill))) if by_hand else frozenset()
    if "hit" in check and "dodge check" in about and "hit check" not in about:
        return
    inflicting = inflicting or (not skill.on and "inflicting" in about)
    if on_damage and inflicting and action.blows[slot].damage is None:
        return
    if skill.target.kind == "Self" or (on_damage and skill.on):
        if unit.id != (other if on_damage and inflicting else subject):
            return
        if skill.target.kind == "Self" or skill.target.is_area or not harms(skill):
            yield from freely(state, unit, usable, occasion)
        elif occasion.other:
            # A prop's damage leaves nobody to strike back at.
            yield from _countering(state, unit, usable, occasion, occasion.other)
        return
    if by_hand:
        # Whom it is meant for is unknown, so it is offered if either party is within its reach.
        either = (other, subject) if unit.id == subject and (harms(skill) or "damage" in about) else (subject, other)
        yield from islice((one for party in either for one in aimed_at(state, unit, usable, occasion, party)), 1)
        return
    # What helps is for the user's own side, and what harms is for the other.
    parties = [state.units[party] for party in (subject, other if on_damage and harms(skill) else "") if party]
    fitting = [party for party in parties if (party.side != unit.side) == harms(skill)]
    unknown_intent = not usable.basic and skill.only
    for party in (fitting or (parties if unknown_intent else []))[:1]:
        yield from aimed_at(state, unit, usable, occasion, party.id)


@per_record
def _tends_the_wounded(skill: Skill) -> bool:
    several = skill.target.kind != "Self" and skill.target != Target("Count")
    return several and any(isinstance(leaf, Has) and key("Just Damaged") in leaf.keys for leaf in skill.only.leaves())


def _after_all_damage(state: State, window: Window, unit: Unit, usable: Usable, occasion: Occasion) -> Iterator[Option]:
    """It picks among all whom the attack has hurt, so it waits for the last of them."""
    blows = state.actions[-1].blows
    if any(blow.hit and not blow.prop for blow in blows[window.slot + 1 :]):
        return
    friends = (blow.bearer for blow in blows if blow.dealt and not blow.prop)
    reached = (
        one
        for one in friends
        if state.units[one].side == unit.side and any(aimed_at(state, unit, usable, occasion, one))
    )
    if any(reached):
        yield Option(usable.id, usable, occasion)
