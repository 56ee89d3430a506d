"""What each character may do in a window."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal, WrongTarget
from engine.core.knowledge import Knowledge
from engine.core.memo import kept_with
from engine.core.words import say
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.actions import Action, Roll
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.conditions import Has
from engine.rulesets.log_horizon.model.effects import (
    BonusDamage,
    Forbid,
    GiveStatus,
    Modify,
    Outcome,
    Retime,
    Secondary,
    UseAction,
)
from engine.rulesets.log_horizon.model.happenings import MIRRORS, Occurrence
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.steps import Moment, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, declare, opening_orders, prepared, why_not
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.grants import granted
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, knowledge_for
from engine.rulesets.log_horizon.rules.queries.memo import per_situation
from engine.rulesets.log_horizon.rules.queries.movement import can_hinder, watchers
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.rulings import sworn_to
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.secondary import further_aim
from engine.rulesets.log_horizon.rules.queries.sight import has_sight, hidden_from, is_seen
from engine.rulesets.log_horizon.rules.queries.targeting import Aim, plainly_out_of_range
from engine.rulesets.log_horizon.rules.queries.triggers import answers_damage, watches
from engine.rulesets.log_horizon.rules.queries.usable import (
    Usable,
    basic_actions,
    lent_by,
    repertoire,
    retimed,
    sworn_cover,
)

PROCESSES = (Moment.SETUP, Moment.INITIATIVE, Moment.CLEANUP)
CHECK_WINDOWS = (Moment.BEFORE_CHECK, Moment.ROLL, Moment.AFTER_CHECK)
_ROUTINE = ("detect_unusual", "enemy_identification")
_FOR_ONE = (Moment.ROLL, Moment.CONSENT, Moment.ACTION, Moment.GRANTED, Moment.SECONDARY, Moment.TARGETS)
_AS_IT_IS = Orders()
_ORDERS = frozenset(Orders.model_fields)


@dataclass(frozen=True, slots=True)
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


@per_record
def _exchanges_dice(skill: Skill) -> bool:
    return any(isinstance(effect, Outcome) and effect.outcome == "exchange" for effect in skill.effects)


def _moments_in_play(skills: dict[str, Skill], items: dict[str, Item], props: dict[str, Prop]) -> frozenset[str]:
    actions = (*skills.values(), *(item.action for item in items.values() if item.action), *_basic_skills())
    actions += tuple([skill for item in items.values() for skill in lent_by(item)])
    actions += tuple([variant for skill in actions for variant in retimed(skill)])
    handles = (trigger.removeprefix("Activate: ") for prop in props.values() for trigger in prop.trigger)
    answered = (
        f"on {skill.on}" for skill in map(cues.with_occasion, actions) if skill.on and not answers_damage(skill)
    )
    allowed = (e.timing for one in (*actions, *items.values()) for e in one.effects if isinstance(e, Retime))
    return frozenset((*answered, *(skill.timing for skill in actions), *handles, *allowed))


def _basic_skills() -> Iterator[Skill]:
    return (usable.skill for usable in basic_actions().values())


def in_play(state: State, title: str) -> bool:
    """Whether anything in the scene has this timing, or answers this happening."""
    return title in kept_with(state, _moments_in_play, (state.skills, state.items, state.props))


def concerned(state: State, window: Window) -> Iterable[Unit]:
    """Those who could have an option at all."""
    title = window.title
    if title in _FOR_ONE:
        return (state.units[window.chooser or window.unit],)
    if title == "Hinder":
        mover = state.units[window.unit]
        afar = watchers(state, mover.at)
        return [u for u in state.units.values() if (u.at == mover.at or u.id in afar) and u.side != mover.side]
    roller = window.unit if title == "After Check" else None
    if not in_play(state, title):
        return (state.units[roller],) if roller else ()
    units = state.units.values()
    if title == "Setup" and not any(pc.holds("Hidden") for pc in state.party):
        # Of the basic actions, an enemy is offered only Detect Unusual, and only with someone to find.
        return [unit for unit in units if unit.is_pc or _sets_up(state, unit)]
    if title == "Before Damage":
        victim = state.units[window.unit]
        sworn = sworn_to(state, victim) if victim.lasting else ()
        return [
            u
            for u in units
            if (u.is_pc and u.at == victim.at) or u.id in sworn or title in repertoire(state, u).own_moments
        ]
    return [unit for unit in units if unit.id == roller or title in repertoire(state, unit).by_moment]


def _sets_up(state: State, enemy: Unit) -> bool:
    return "Setup" in repertoire(state, enemy).own_moments or _styles(state, enemy) > 1


def _styles(state: State, unit: Unit) -> int:
    return kept_with(unit, _count_styles, (unit.skills, state.skills))


def _count_styles(learnt: tuple[tuple[str, int], ...], skills: dict[str, Skill]) -> int:
    return sum("Style" in skills[skill].tags for skill, _ in learnt)


def options(state: State, window: Window, unit: Unit) -> list[Option]:
    if unit.id in window.passed or not unit.present:
        return []
    done = (unit.id,) if unit.id in window.done else ()
    return _options(
        state,
        unit.id,
        window.cause,
        window.moment,
        window.unit,
        window.other,
        window.slot,
        window.happening,
        window.effect,
        done,
    )


@per_situation
def _options(state: State, unit_id: str, cause: Occurrence | None, *about: Any) -> list[Option]:
    unit, window = state.units[unit_id], replace(Window(*about), cause=cause) if cause else Window(*about)
    found = list(_own_choices(state, window, unit))
    if unit.id not in window.done and window.moment not in (Moment.HINDER, Moment.CONSENT):
        found += _actions(state, window, unit)
    return [option for option in found if unit.habit(option.id) != "never"]


def compelled(state: State, unit: Unit, found: list[Option]) -> list[str]:
    """The ids of those on offer of which one must be taken."""
    skills = ((option.id, option.usable) for option in found if option.usable and option.usable.skill.compulsory.text)
    return [name for name, one in skills if Scope(state, unit, rank=one.rank).holds(one.skill.compulsory)]


def _own_choices(state: State, window: Window, unit: Unit) -> Iterator[Option]:
    if window.moment == Moment.HINDER and can_hinder(state, unit, state.units[window.unit]):
        yield Option("hinder")
    if unit.id != window.unit:
        return
    if window.moment == Moment.CONSENT:
        friendly = unit.side == state.units[state.actions[-1].user].side
        yield from () if friendly and not unit.ask_consent else (Option("refuse"),)
    if window.moment not in (Moment.ROLL, Moment.AFTER_CHECK) or not fate_of(state, unit):
        return
    action = state.actions[-1]
    if window.moment == Moment.ROLL:
        # The button that declared the action offered the die already, and an enemy's dodge has no button.
        pressed = window.slot == checks.OWN and action.pressed
        unasked = action.one_click and (pressed or not (unit.is_pc or unit.ask_every_roll))
        yield from () if unasked and unit.habit("fate_die") != "always" else (Option("fate_die"),)
    elif (roll := checks.roll_in(action, window.slot)) and roll.faces:
        tempted = unit.is_pc or _tempts_the_gm(action, unit, window.slot)
        wanted = tempted and checks.went_badly(state, action, window.slot)
        if wanted or (unit.habit("fate_reroll") != "always" and (unit.ask_every_roll or not action.one_click)):
            yield Option("fate_reroll")


def _tempts_the_gm(action: Action, enemy: Unit, slot: int) -> bool:
    """Most attacks on a Boss hit. The table waits for its reroll only if fours on the dice would turn the blow."""
    if not (enemy.fate or "Boss" in enemy.tags):
        return False
    dodge = checks.roll_in(action, slot)
    if slot == checks.OWN or not (action.roll and dodge):
        return True
    return not checks.beats(action.roll, Roll((4,) * len(dodge.faces), dodge.bonus))


def _actions(state: State, window: Window, unit: Unit) -> Iterator[Option]:
    if isinstance(window.effect, Secondary) or window.moment == Moment.TARGETS:
        yield from _further_targets(state, window, unit) if unit.id == window.unit else ()
        return
    known = repertoire(state, unit)
    if isinstance(window.effect, UseAction):
        yield from _granted(state, window, window.effect, unit)
    elif window.happening:
        for usable in known.by_moment.get(window.title, ()):
            if not answers_damage(usable.skill):
                yield from _on_happening(state, window, unit, usable)
    else:
        timing = "Before Check" if window.moment == Moment.ROLL else window.moment
        for usable in known.by_moment.get(timing, ()):
            if timing not in PROCESSES:
                yield from _reaction(state, window, unit, usable)
            elif not _may_set_up(state, unit, usable):
                continue
            elif usable.id in _ROUTINE and usable.basic and Forbid not in profile(state, unit).by_kind:
                yield from _routine(state, unit, usable)
            else:
                yield from _freely(state, unit, usable, Occasion())


def _granted(state: State, window: Window, grant: UseAction, asked: Unit) -> Iterator[Option]:
    unit = state.units[window.unit]
    occasion = Occasion(granted=True, payer=state.actions[-1].user if grant.giver_pays else "")
    for usable in granted(state, grant, unit) if unit.present and (grant.giver_chooses or asked is unit) else ():
        aimed = window.other and usable.skill.target.kind == "Count"
        found = (
            _aimed_at(state, unit, usable, occasion, window.other) if aimed else _freely(state, unit, usable, occasion)
        )
        yield from (replace(option, user=unit.id) if asked is not unit else option for option in found)


def _routine(state: State, unit: Unit, usable: Usable) -> Iterator[Option]:
    """`_freely`, cut short for the two actions that every PC is offered in every round."""
    assert unit.at
    if unit.down:
        return
    if usable.id == "detect_unusual":
        yield Option(usable.id, usable, Occasion(), _AS_IT_IS)
        return
    reach = Scope(state, unit).number(usable.skill.range.squares)
    for other in _unidentified(state):
        assert other.at
        near = unit.at.distance(other.at) <= reach and not hidden_from(state, other, unit)
        if near and has_sight(state, unit.at, other.at, common_knowledge(state)):
            yield Option(usable.id, usable, Occasion())
            return


@per_situation
def _unidentified(state: State) -> list[Unit]:
    known = common_knowledge(state)
    seen = (unit for unit in state.units.values() if not unit.is_pc and known.sees(unit.id))
    return [unit for unit in seen if not (unit.holds("Dead") or has(state, unit, "Identified"))]


def _may_set_up(state: State, unit: Unit, usable: Usable) -> bool:
    if state.round.process == "Setup" and unit.id in state.round.surprised:
        return False
    if usable.id == "change_style" and _styles(state, unit) < 2:
        return False
    if unit.is_pc or usable.id not in _ROUTINE:
        return True
    return usable.id == "detect_unusual" and any(pc.holds("Hidden") for pc in state.party)


def _freely(state: State, unit: Unit, usable: Usable, occasion: Occasion) -> Iterator[Option]:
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
    if aim.target.is_area or any(legal) or (harms(usable.skill) and _raises_hate(unit, usable)):
        yield Option(usable.id, usable, occasion)


def _further_targets(state: State, window: Window, unit: Unit) -> Iterator[Option]:
    """An area that takes all, and can lie in only one place, leaves nothing to ask."""
    usable, occasion = further_aim(state, window)
    for option in _freely(state, unit, usable, occasion):
        action = prepared(state, unit, usable, _AS_IT_IS, occasion)
        aim = Aim.of(acting(state, action), action, knowledge_for(state, unit))
        settled = aim.target.kind in ("Area", "Wide") and not (aim.target.pick or aim.range)
        yield replace(option, orders=_AS_IT_IS) if settled else option


def _aimed_at(state: State, unit: Unit, usable: Usable, occasion: Occasion, target: str) -> Iterator[Option]:
    if not target or plainly_out_of_range(state, unit, usable.skill, state.units[target]):
        return
    orders = opening_orders(state, unit, usable, state.units[target]).model_copy(update={"targets": (target,)})
    try:
        _, faults = declare(state, knowledge_for(state, unit), unit, usable, orders, occasion)
        if faults and faults[0].code == "out_of_range" and (further := _range_riders(usable.skill)):
            orders = orders.model_copy(update={"pay": (*orders.pay, *further)})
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


def _watching(
    state: State, unit: Unit, usable: Usable, occasion: Occasion, subject: str, other: str
) -> Iterator[Option]:
    skill, party = usable.skill, other if usable.skill.culprit else subject
    offered = Action(usable.id, skill, unit.id, usable.rank, cause=occasion.cause)
    if party and watches(state, unit, skill.watch, state.units[subject], offered):
        occasion = replace(occasion, other=party)
        single = skill.target.kind == "Count"
        yield from _aimed_at(state, unit, usable, occasion, party) if single else _freely(state, unit, usable, occasion)


def _countering(state: State, unit: Unit, usable: Usable, occasion: Occasion, attacker: str) -> Iterator[Option]:
    """Out of reach, it can still be used at no target for the sake of its Hate."""
    found = list(_aimed_at(state, unit, usable, occasion, attacker)) if attacker else []
    if not (found or usable.skill.only) and _raises_hate(unit, usable) and not why_not(state, unit, usable, occasion):
        orders = opening_orders(state, unit, usable).model_copy(update={"targets": ()})
        found.append(Option(usable.id, usable, occasion, orders))
    yield from found


def _raises_hate(unit: Unit, usable: Usable) -> bool:
    return unit.is_pc and any(price.resource == "Hate" for price in usable.skill.cost.prices)


def _on_happening(state: State, window: Window, unit: Unit, usable: Usable) -> Iterator[Option]:
    skill = usable.skill
    if unit.id != window.unit and not (skill.watch or skill.on == "Acts" or skill.target.kind == "Count"):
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
        yield from _aimed_at(state, unit, usable, watching, window.unit)
    elif skill.on == "Acts":
        yield from _freely(state, unit, usable, watching) if is_seen(state, state.units[window.unit]) else ()
    elif (
        unit.id == window.unit
        and skill.target.kind == "Count"
        and window.other
        and harms(skill)
        and skill.on != "Defeats"
    ):
        yield from _countering(state, unit, usable, occasion, window.other)
    elif unit.id == window.unit:
        yield from _freely(state, unit, usable, occasion)


def _reaction(state: State, window: Window, unit: Unit, usable: Usable) -> Iterator[Option]:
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
    occasion = Occasion(True, slot, other if unit.id == subject else subject, check)
    if window.moment == Moment.AFTER_CHECK and _exchanges_dice(skill):
        rolls = (action.roll, action.blows[slot].roll) if slot != checks.OWN else (None,)
        if unit.id in (subject, other) and all(roll and roll.faces for roll in rolls):
            yield from _aimed_at(state, unit, usable, occasion, occasion.other)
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
            yield from _freely(state, unit, usable, occasion)
        elif occasion.other:
            # A prop's damage leaves nobody to strike back at.
            yield from _countering(state, unit, usable, occasion, occasion.other)
        return
    if by_hand:
        # Whom it is meant for is unknown, so it is offered if either party is within its reach.
        either = (other, subject) if unit.id == subject and (harms(skill) or "damage" in about) else (subject, other)
        yield from islice((one for party in either for one in _aimed_at(state, unit, usable, occasion, party)), 1)
        return
    # What helps is for the user's own side, and what harms is for the other.
    parties = [state.units[party] for party in (subject, other if on_damage and harms(skill) else "") if party]
    fitting = [party for party in parties if (party.side != unit.side) == harms(skill)]
    unknown_intent = not usable.basic and skill.only
    for party in (fitting or (parties if unknown_intent else []))[:1]:
        yield from _aimed_at(state, unit, usable, occasion, party.id)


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
        if state.units[one].side == unit.side and any(_aimed_at(state, unit, usable, occasion, one))
    )
    if any(reached):
        yield Option(usable.id, usable, occasion)


def given_over(option: Option, orders: Orders) -> Orders:
    """The option's own orders, with those that the answer states."""
    stated = {name: getattr(orders, name) for name in orders.model_fields_set & _ORDERS}
    return (option.orders or _AS_IT_IS).model_copy(update=stated)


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


def only_basics_left(state: State) -> bool:
    """Setup is open only because anyone may always Detect or Identify."""
    prompts = state.flow.prompts
    routine = {"detect_unusual", "enemy_identification", "change_style", "pass"}
    return bool(prompts) and all(p.kind in PROCESSES and routine.issuperset(p.choices) for p in prompts)
