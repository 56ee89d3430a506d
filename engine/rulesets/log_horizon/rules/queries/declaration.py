"""Declaring an action: its riders, costs, tags and targets, and everything that may be said against it."""

from collections.abc import Iterator

from engine.board import Square
from engine.core.absences import Absent
from engine.core.copies import frozen, replace
from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import Knowledge
from engine.core.reading import spelling
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.model.actions import Action, Blow, Boost
from engine.rulesets.log_horizon.model.effects import ActionTag, AddEffects, Move, RegainUse, Suspend
from engine.rulesets.log_horizon.model.happenings import Occurrence
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.orders import NO_ORDERS, Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, ELEMENTS, WEAPON_TYPES, key, keys
from engine.rulesets.log_horizon.model.wording.riders import condition
from engine.rulesets.log_horizon.rules.queries import adjustments, basic_actions, timing
from engine.rulesets.log_horizon.rules.queries.amendments import objections_to_retiming, with_added_effects
from engine.rulesets.log_horizon.rules.queries.costs import (
    as_chosen,
    objections_to_dues,
    required_riders,
    riders_taken,
    with_costs,
)
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.duration import own_boosts, shapes_answered_action
from engine.rulesets.log_horizon.rules.queries.fate import fate_of, forbidden
from engine.rulesets.log_horizon.rules.queries.hands import RANGED, empty_handed, magic_focus, main_weapon
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.moot import moot_riders
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.targeting import Aim, needs_its_area
from engine.rulesets.log_horizon.rules.queries.triggers import moment
from engine.rulesets.log_horizon.rules.queries.usable import Usable, find_usable, repertoire, usables

# Copying it is several times as fast as making an action.
_BLANK = Action("", Skill())
_RIVALS = frozenset((*ELEMENTS, *WEAPON_TYPES))
# The tags with which a skill needs such a thing in hand.
# A skill with several of these needs any one.
_IMPLEMENTS = (*WEAPON_TYPES, "Light", "Instrument")
_HELD = frozenset((*_IMPLEMENTS, "Shield", "Two-Handed"))


@frozen()
class Occasion:
    """A window's leave to act. With `reaction`, the action answers the one under way."""

    reaction: bool = False
    slot: int = -1
    other: str = ""
    check: tuple[str, ...] = ()
    # Granted by an effect: it may be one that was used already.
    granted: bool = False
    quiet: bool = False
    cause: Occurrence | None = None
    # Who takes on the Hate that its user would pay.
    payer: str = ""
    # See `Action.origin`.
    origin: Square | None = None
    primary: tuple[Blow, ...] = ()
    # The riders that the action under way has paid for, which also shape this part of it.
    paid: tuple[str, ...] = ()


def _own_tags(scope: Scope, tags: tuple[str, ...]) -> tuple[str, ...]:
    """Without the weapon types that its user has suspended."""
    if Suspend not in scope.kinds:
        return tags
    return tuple([tag for tag in tags if not (tag in WEAPON_TYPES and scope.suspends(tag))])


def inheritable(scope: Scope, skill: Skill) -> list[str]:
    """The tags of the action, its weapon and its user, in the order in which they are preferred."""
    return list(scope.remembered(_inheritable, *skill.tags))


def _inheritable(scope: Scope, *own: str) -> tuple[str, ...]:
    tags = [*(tag for effect, _, _ in scope.held(ActionTag) for tag in effect.action_tag), *_own_tags(scope, own)]
    if any(tag in ATTACK_TAGS[:3] for tag in own):
        weapon = main_weapon(scope.gear())
        held = weapon.tags if weapon else ()
        if "Melee Attack" not in tags and "Ranged Attack" not in tags:
            ranged = "Melee Attack" not in held and any(tag in RANGED for tag in held)
            tags += ["Ranged Attack"] if ranged else ["Melee Attack"]
        tags += ["Weapon Attack", *(tag for tag in held if tag not in ATTACK_TAGS)]
    elif "Magic Attack" in own and (focus := magic_focus(scope.gear())):
        tags += [tag for tag in focus.tags if tag not in ATTACK_TAGS]
    return tuple(dict.fromkeys((*tags, *(tag for tag in scope.tags() if tag not in ATTACK_TAGS))))


def _swings(scope: Scope, skill: Skill, weapon_type: str) -> bool:
    """Whether the type that was picked is that of a ranged weapon which an effect makes fit for melee too."""
    if key(weapon_type) in keys(RANGED) or "Ranged Attack" in skill.tags or scope.action is None:
        return False
    weapon = main_weapon(scope.but(action=replace(scope.action, tags=("Melee Attack",))).gear())
    return weapon is not None and "Melee Attack" in weapon.tags


def _inherited(scope: Scope, skill: Skill, orders: Orders) -> tuple[str, ...]:
    """All are inherited, but only one element and one weapon type."""
    tags = inheritable(scope, skill)
    if not (orders.element or orders.weapon) and len(_RIVALS.intersection(tags)) < 2:
        return tuple(tags)
    if orders.weapon and _swings(scope, skill, orders.weapon):
        tags = ["Melee Attack" if tag == "Ranged Attack" else tag for tag in tags]
    for group, wanted in ((ELEMENTS, orders.element), (WEAPON_TYPES, orders.weapon)):
        rivals = [tag for tag in tags if tag in group]
        kept = spelling(rivals, wanted) if wanted else next(iter(rivals), "")
        if kept is None:
            raise Refusal("no_such_tag", say("This action cannot inherit the tag “{tag}”.", tag=wanted))
        tags = [tag for tag in tags if tag == kept or tag not in group]
    return tuple(tags)


def paid_along(skill: Skill, pay: tuple[str, ...]) -> tuple[str, ...]:
    """Those of the riders taken for the Action skills that are this one's."""
    return tuple([rider.label for rider in skill.optional_riders if key(rider.label) in keys(pay)]) if pay else ()


def _no_action(unit: Unit, name: str) -> Absent:
    gone = say("{unit} no longer has that action.", unit=unit.named)
    return Absent("unknown_action", gone, say("{unit} has no action “{name}”.", unit=unit.named, name=name))


def _accompanying(state: State, unit: Unit, orders: Orders) -> Iterator[Boost]:
    """What the Action skills declared with it will add, so that they can change its targets, range and cost."""
    for name in orders.along or ():
        usable = find_usable(usables(state, unit), name)
        if usable is None or usable.skill.timing != "Action":
            raise _no_action(unit, name)
        paid = paid_along(usable.skill, orders.along_pay)
        for effect in usable.skill.effects:
            if shapes_answered_action(usable.skill, effect):
                yield Boost(unit.id, Lasting(effect, usable.skill.name, unit.id, usable.rank, "action", paid=paid))


def prepared(state: State, unit: Unit, usable: Usable, orders: Orders, occasion: Occasion | None) -> Action:
    """The action with its riders, tags and costs, and no targets yet."""
    if occasion and occasion.quiet:
        # It is part of an action whose riders and dice are settled.
        orders = orders.model_copy(update={"pay": (), "fate_dice": 0})
    skill, riders = usable.skill, riders_taken(state, unit, usable.skill, orders)
    action = replace(
        _BLANK,
        id=usable.variant_of or usable.id,
        skill=skill,
        user=unit.id,
        rank=usable.rank,
        timing="" if occasion and occasion.quiet else timing.timing_now(state, skill),
        paid=tuple(map(str, riders)),
        hate_place=hate_place(state, unit),
        tags=skill.tags,
        boosts=(
            *own_boosts(skill, unit.id, usable.rank),
            *(_accompanying(state, unit, orders) if orders.along else ()),
        ),
        fate_dice=orders.fate_dice if skill.check.rolled else 0,
        one_click=orders.brisk,
        pressed=True,
        along=orders.along,
        along_pay=orders.along_pay,
        names=(orders.ending,) if orders.ending else (),
    )
    if orders.adjust:
        action = adjustments.declared(state, action, orders.adjust)
    if occasion:
        action = replace(
            action,
            reaction=occasion.reaction,
            slot=occasion.slot,
            free=True,
            quiet=occasion.quiet,
            cause=occasion.cause,
            origin=occasion.origin,
            primary=occasion.primary,
            paid=occasion.paid + action.paid,
        )
    scope = acting(state, action)
    if (bonus := scope.modifies("skill_rank") and scope.bonus("skill_rank").flat) or skill.leaves_a_choice:
        action = as_chosen(state, replace(action, rank=usable.rank + bonus), riders, orders)
        skill = action.skill
        action = replace(action, boosts=(*own_boosts(skill, unit.id, action.rank), *_accompanying(state, unit, orders)))
        scope = acting(state, action)
    if (tags := _inherited(scope, skill, orders)) != action.tags:
        action = replace(action, tags=tags)
    if AddEffects in scope.kinds:
        action = with_added_effects(state, action)
    return with_costs(state, action, riders, orders)


def objections(state: State, action: Action, usable: Usable, occasion: Occasion | None) -> Iterator[Refusal]:
    """Everything against it but its targets."""
    unit, skill, scope = state.units[action.user], action.skill, acting(state, action)
    if not unit.present:
        yield Refusal("absent", say("{unit} is not in this scene.", unit=unit.named))
        return
    if occasion and occasion.quiet:
        return
    if unit.down and not _for_the_fallen(skill) and not (occasion and occasion.granted and _last_act(state, unit)):
        yield Illegal("incapacitated", say("{unit} is Incapacitated.", unit=unit.named))
    if occasion is None:
        yield from timing.objections_to_moment(state, unit, usable, "Minor" in action.paid)
    if "Minor" in action.paid and skill.timing == "Action" and occasion:
        yield from timing.objections_to_spending(state, unit, "Minor")
    elif "Minor" in action.paid and (occasion or skill.timing not in ("Move", "Major")):
        yield Illegal("minor_rider", say("A Minor rider goes only with a Move or a Major of your turn."))
    if not (occasion and occasion.granted):
        yield from timing.objections_to_repeat(state, unit, usable)
    if timing.counted_as(skill):
        yield from timing.objections_to_limit(scope, skill)
    if "Movement" in skill.tags and scope.has("Rigor"):
        yield Illegal("rigor", say("Rigor bars movement"))
    if source := forbidden(scope, action.id, skill.name, skill.replaces or skill.name, action.timing, *skill.tags):
        yield Illegal("forbidden", say("Barred by {source}", source=term(source)))
    if skill.requires.text and not _asked_of(state, action, occasion).may_hold(skill.requires):
        yield Illegal("requires", say("Requires: {condition}", condition=condition(skill.requires)))
    for payer, cost in action.fate_costs:
        if fate_of(state, state.units[payer]) < cost:
            yield Illegal("no_fate", say("{unit} has too little Fate.", unit=state.units[payer].named))
    if usable.allowed_by:
        yield from objections_to_retiming(scope, usable)
    if action.dues:
        yield from objections_to_dues(scope, action)
    if unit.needs_equipment:
        yield from _lacking_equipment(scope, usable)
    yield from basic_actions.objections(state, unit, usable)


def _for_the_fallen(skill: Skill) -> bool:
    return skill.on == "Incapacitated" or key("Incapacitated") in keys(skill.requires.words_about("Self"))


def _last_act(state: State, unit: Unit) -> bool:
    """Whether the action under way was set off by its fall."""
    cause = state.actions[-1].cause
    return cause is not None and (cause.happening, cause.unit) == ("Incapacitated", unit.id)


def _asked_of(state: State, action: Action, occasion: Occasion | None) -> Scope:
    """A reaction's requirement is about the action that it answers."""
    if occasion is None or not (state.actions or occasion.cause):
        return acting(state, action)
    around = moment(state, state.units[action.user], occasion.other)
    return around.but(rank=action.rank, own=action, check=occasion.check)


def _lacking_equipment(scope: Scope, usable: Usable) -> Iterator[Refusal]:
    skill = usable.skill
    if (not skill.is_attack and _HELD.isdisjoint(skill.tags)) or usable.id.startswith("item:"):
        return
    if scope.ignores("Required Equipment"):
        return
    gear = scope.gear()
    weapon = main_weapon(gear)
    struck = "Shield" not in skill.tags and any(tag in ATTACK_TAGS[:3] for tag in skill.tags)
    if not (weapon or empty_handed(gear)) and struck:
        yield Illegal("equipment", say("Needs a weapon, or both hands empty"))
    wielded = weapon.tags if weapon else ("Martial Arts",)
    worn = [tag for item in gear for tag in item.tags]
    types = [tag for tag in _own_tags(scope, skill.tags) if tag in _IMPLEMENTS]
    needs = [(types, (*wielded, *worn))] if types else []
    needs += [(list(RANGED[1:]), (*wielded, "Bow") if "Ranged Attack" in wielded else wielded)] * (
        "Ranged Attack" in skill.tags
    )
    needs += [([tag], tuple(worn)) for tag in ("Shield", "Two-Handed") if tag in skill.tags]
    needs += [(["Staff", "Magic Stone"], tuple(worn))] * (usable.id == "basic_magic_attack")
    for wanted, held in needs:
        if not set(wanted) & set(held):
            yield Illegal("equipment", say("Needs one of: {tags}", tags=series(*map(term, wanted))))
    if "Melee Attack" in skill.tags and "Melee Attack" not in wielded and {"Bow", "Artillery"} & set(wielded):
        yield Illegal("equipment", say("Needs a melee weapon"))


@per_record
def reuse_riders(skill: Skill) -> tuple[str, ...]:
    """The riders that buy a use past the limit."""
    regains = (effect for effect in skill.effects if isinstance(effect, RegainUse))
    return tuple(str(rider) for effect in regains for rider in effect.when.riders() if rider.optional)[:1]


def opening_orders(state: State, unit: Unit, usable: Usable, target: Unit | None = None) -> Orders:
    """What must be paid for it to be usable at all."""
    again = reuse_riders(usable.skill)
    spent = again and timing.uses_left(Scope(state, unit, target, usable.rank), usable.skill) == 0
    return Orders(pay=again) if spent else NO_ORDERS


def why_not(state: State, unit: Unit, usable: Usable, occasion: Occasion | None = None) -> Refusal | None:
    if occasion is None and unit.standing:
        minor_too = any(rider.name == "Minor" for rider in required_riders(usable.skill))
        if untimely := next(timing.objections_to_moment(state, unit, usable, minor_too), None):
            return untimely
    action = prepared(state, unit, usable, opening_orders(state, unit, usable), occasion)
    return next(objections(state, action, usable, occasion), None)


def declared_move(scope: Scope, aim: Aim) -> Course | None:
    """The move of its user that is aimed with the action itself."""
    skill = aim.action.skill
    for effect in skill.effects if aim.target.kind == "Self" else ():
        if isinstance(effect, Move) and is_declared(skill, effect) and scope.holds(effect.when):
            return Course.of(scope, effect, aim.user, aim.knowledge)
    return None


def is_declared(skill: Skill, effect: Move) -> bool:
    """An Action skill has no card of its own to aim a move on, so its moves are asked about as others' are."""
    own = skill.target.kind == "Self" and skill.timing != "Action" and effect.to in ("", "self", "target", "party")
    return effect in skill.effects and (effect.aim_after or (own and not (effect.toward or effect.change_places)))


def declare(
    state: State, known: Knowledge, unit: Unit, usable: Usable, orders: Orders, occasion: Occasion | None = None
) -> tuple[Action, list[Refusal]]:
    action = prepared(state, unit, usable, orders, occasion)
    if not unit.present:
        return action, list(objections(state, action, usable, occasion))
    aim = Aim.of(acting(state, action), action, known)
    blows, centre, faults = aim.take(orders)
    if orders.pay and (
        moot := moot_riders(state, replace(action, blows=blows), riders_taken(state, unit, usable.skill, orders))
    ):
        left_out = keys(str(rider) for rider in moot if rider not in required_riders(usable.skill))
        if len(pay := tuple(name for name in orders.pay if key(name) not in left_out)) < len(orders.pay):
            return declare(state, known, unit, usable, orders.model_copy(update={"pay": pay}), occasion)
    action = replace(action, blows=blows, square=centre or orders.square, path=None if centre else orders.path)
    if course := declared_move(aim.scope, aim):
        found = course.route(orders.square) if orders.square else ()
        action = replace(action, path=found if orders.path is None else orders.path)
        faults += course.objections(action.path or ())
    elif aim.target.is_area and needs_its_area(action.skill):
        action = replace(action, area=aim.area(*aim.centre(orders, list(blows))))
    action, unnamed = basic_actions.with_names(state, action, orders)
    if action.skill.cost.prices and action.blows:
        # A cost may rest on the targets.
        action = with_costs(state, action, riders_taken(state, unit, usable.skill, orders), orders)
    if action.adjustments:
        action = adjustments.with_hate(action)
    # The Action skills add their effects again when they are carried out.
    final = replace(action, boosts=own_boosts(action.skill, unit.id, action.rank)) if orders.along else action
    return final, [*objections(state, action, usable, occasion), *faults, *unnamed]


_ALONG = Occasion(reaction=True)


def busy() -> Refusal:
    return Refusal("question_open", say("Waiting for an answer"))


def known_action(state: State, unit: Unit, name: str) -> Usable:
    known = repertoire(state, unit)
    if usable := known.by_id.get(name) or find_usable(known.usables, name):
        return usable
    raise _no_action(unit, name)


def company(state: State, action: Action) -> Iterator[tuple[Action, Usable]]:
    """The Action skills declared with it."""
    unit, during = state.units[action.user], replace(state, actions=(*state.actions, action))
    for name in action.along or ():
        usable = known_action(state, unit, name)
        blows = (Blow(unit.id),) if usable.skill.target.kind == "Self" else action.blows
        orders = Orders(pay=paid_along(usable.skill, action.along_pay))
        yield replace(prepared(during, unit, usable, orders, _ALONG), blows=blows), usable


def objections_to_company(state: State, action: Action) -> Iterator[Refusal]:
    for companion, usable in company(state, action) if action.along else ():
        yield from objections(replace(state, actions=(*state.actions, action)), companion, usable, _ALONG)
