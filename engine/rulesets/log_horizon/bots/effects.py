"""The entries of `appraisal.worth`: what each kind of effect is worth, to the side of whoever brings it about."""

from engine.core.work import spend
from engine.rulesets.log_horizon.bots.appraisal import Appraisal, worth
from engine.rulesets.log_horizon.bots.chances import likelihood
from engine.rulesets.log_horizon.bots.kit import is_fatal
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.statuses import exposure, point_worth, status_worth
from engine.rulesets.log_horizon.bots.summons import can_be_summoned
from engine.rulesets.log_horizon.bots.survival import survival
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.statuses import BAD, FALLEN, GROUPS, STAGES, Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, key, keys
from engine.rulesets.log_horizon.rules.queries.costs import payable_items
from engine.rulesets.log_horizon.rules.queries.duration import crowded_out
from engine.rulesets.log_horizon.rules.queries.figures import figure
from engine.rulesets.log_horizon.rules.queries.questions import lasting_named
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import immune, locked
from engine.rulesets.log_horizon.rules.queries.targeting import ANYWHERE
from engine.rulesets.log_horizon.rules.queries.usable import usables

_DEFENSES = {"physical": "physical_defense", "magic": "magic_defense"}
# Skills with no limit could otherwise go on without end.
_MOST_TURNS, _MOST_SUMMONED = 4, 8
_MOVING = keys(("Move", "Movement", "normal"))


@worth.register
def _(effect: kinds.Damage, at: Appraisal, unit: Unit) -> float:
    defense = figure(at.situation.state, unit, _DEFENSES[effect.type]) if effect.type in _DEFENSES else 0
    return -at.situation.sign(unit) * at.situation.loss(unit, at.mean(effect.damage) - defense)


@worth.register
def _(effect: kinds.Heal, at: Appraisal, unit: Unit) -> float:
    return at.situation.sign(unit) * at.situation.relief(unit, at.mean(effect.heal))


def _cost_of_rooting(situation: Situation, unit: Unit) -> float:
    """To take root before its turn, with nobody in reach, is to give that turn up."""
    here, waiting = unit.at, unit.stage != "Post-Action" and situation.state.round.active != unit.id
    if not (unit is situation.me and here and waiting) or unit.tactic == "hold":
        return 0
    reach = max((tool.reach - tool.approach for tool in situation.kit.attacks), default=ANYWHERE)
    return situation.kit.power * all(foe.at and here.distance(foe.at) > reach for foe in situation.quarry)


@worth.register
def _(effect: kinds.GiveStatus, at: Appraisal, unit: Unit) -> float:
    situation, name = at.situation, effect.status.name
    scope, rating = Scope(situation.state, unit), round(at.mean(effect.status.rating))
    if unit.down or (name in STAGES and (name == unit.stage or _has_had_enough_turns(at, unit, name))):
        return 0
    if kinds.Immune in scope.kinds and immune(scope, (name, "Bad Status" if name in BAD else name)):
        return 0
    if is_fatal(effect) and unit is at.user and not unit.is_pc and "Boss" not in unit.tags:
        # An enemy that can blow itself up is there to do so.
        return -situation.sign(unit) * 0.3 * situation.power(unit)
    if name == "Rigor" and not scope.has(name) and (cost := _cost_of_rooting(situation, unit)):
        return -cost
    if name == "Fatigue":
        rating = max(rating, -scope.rating(name))
    elif name == "Pursuit":
        rating *= max(0, round(at.mean(effect.count)))
    elif scope.has(name) and not effect.adds:
        held = (one.rating for one in scope.statuses() if (one.name, one.tags) == (name, effect.status.tags))
        if (rating := rating - max(held, default=0)) <= 0:
            return 0
    brief = effect.until in ("once", "action", "turn", "round") and name in ("Cancel", "Regen", "Weakness", "Decay")
    return situation.sign(unit) * status_worth(situation, unit, Status(name, rating, effect.status.tags)) / (1 + brief)


def _has_had_enough_turns(at: Appraisal, unit: Unit, stage: str = "Pre-Action") -> bool:
    return stage == "Pre-Action" and at.situation.state.round.reached.count(unit.id) >= _MOST_TURNS


def _share_of_a_life(at: Appraisal, unit: Unit) -> float:
    """Of the turns that one who is revived might have, those that it will live to take."""
    healing = sum(at.mean(one.heal) for one in at.skill.effects if isinstance(one, kinds.Heal))
    chance = survival(at.situation, unit, max(1, healing))
    return chance * (1 + 1.5 * chance) / 2.5


@worth.register
def _(effect: kinds.Remove, at: Appraisal, unit: Unit) -> float:
    situation, named = at.situation, keys(effect.remove)
    if unit.down and named.isdisjoint(keys(("Incapacitated", "Dead", "Life Status"))):
        return 0
    free = (one for one in unit.statuses if not locked(Scope(situation.state, unit), one.name))
    gains = [
        -status_worth(situation, unit, status) * (_share_of_a_life(at, unit) if status.name in FALLEN else 1)
        for status in free
        if key(status.name) in named or any(key(group) in named and status.name in GROUPS[group] for group in GROUPS)
    ]
    sources = {one.source: one.giver for one in unit.lasting if lasting_named(effect, one)}
    for giver in map(situation.state.units.get, sources.values()):
        gains.append(situation.power(unit) * (-0.2 if giver and giver.side == unit.side else 0.2))
    gains = sorted((situation.sign(unit) * gain for gain in gains), reverse=True)
    return sum(gains[: round(at.mean(effect.count)) or None])


@worth.register
def _(effect: kinds.ChangeHate, at: Appraisal, unit: Unit) -> float:
    return at.situation.hate_worth(unit, at.mean(effect.hate) - unit.hate * effect.set)


@worth.register
def _(effect: kinds.Refund, at: Appraisal, unit: Unit) -> float:
    owed = dict(at.scope.own.hate_costs if at.scope.own else ()).get(unit.id, 2)
    return -at.situation.hate_worth(unit, min(owed, at.mean(effect.refund) or owed))


@worth.register
def _(effect: kinds.ChangeFate, at: Appraisal, unit: Unit) -> float:
    return at.situation.sign(unit) * max(-unit.fate, at.mean(effect.fate)) * at.situation.fate_price


@worth.register
def _(effect: kinds.Swap, at: Appraisal, unit: Unit) -> float:
    situation, me = at.situation, at.situation.me
    if effect.swap == "Hate":
        return situation.hate_worth(me, unit.hate - me.hate) + situation.hate_worth(unit, me.hate - unit.hate)
    low, high = sorted((me, unit), key=lambda one: one.hp)
    gap = high.hp - low.hp
    return situation.sign(low) * situation.relief(low, gap) - situation.sign(high) * situation.loss(high, gap)


def _modifier(at: Appraisal, effect: kinds.Ongoing, unit: Unit, stat: str, by: float) -> float:
    return at.situation.sign(unit) * by * point_worth(at.situation, unit, stat) * at.rounds(effect, unit)


@worth.register
def _(effect: kinds.Modify, at: Appraisal, unit: Unit) -> float:
    by = at.mean(effect.by) - (figure(at.situation.state, unit, effect.modify) if effect.set else 0)
    return _modifier(at, effect, unit, effect.modify, by)


@worth.register
def _(effect: kinds.BonusDamage, at: Appraisal, unit: Unit) -> float:
    return _modifier(at, effect, unit, "damage", at.mean(effect.bonus_damage))


@worth.register
def _(effect: kinds.ReduceDamage, at: Appraisal, unit: Unit) -> float:
    return _modifier(at, effect, unit, "damage_taken", -at.mean(effect.reduce_damage))


@worth.register
def _(effect: kinds.Retarget | kinds.ChangeDamageType | kinds.AddEffects, at: Appraisal, unit: Unit) -> float:
    return at.situation.sign(unit) * 0.2 * at.situation.power(unit) * at.rounds(effect, unit)


@worth.register
def _(effect: kinds.UnitTag | kinds.CountedTag, at: Appraisal, unit: Unit) -> float:
    """A tag is worth what it unlocks, for its bearer or against it. Any other is as an unknown effect."""
    situation, counted = at.situation, isinstance(effect, kinds.CountedTag)
    tags = (effect.counted_tag,) if isinstance(effect, kinds.CountedTag) else effect.tag
    skills = [situation.state.skills[skill] for skill, _ in unit.skills]
    asking = [one for one in skills if any(key(tag) in key(f"{one.requires} {one.cost}") for tag in tags)]
    if not asking and not situation.kit_of(at.user).marks.isdisjoint(keys(tags)):
        marked = not counted and any(map(Scope(situation.state, unit).tag_count, tags))
        return -situation.sign(unit) * 0.15 * situation.power(at.user) * exposure(situation, unit) * (not marked)
    if not asking or unit.side != at.user.side or key(at.skill.name) in keys(one.name for one in asking):
        return worth.dispatch(object)(effect, at, unit)
    held = sum(map(Scope(situation.state, unit).tag_count, tags))
    share = 0.55 if any(skill.is_attack for skill in asking) else 0.25
    return situation.sign(unit) * share * situation.power(unit) * (0.5**held if counted else not held)


@worth.register
def _(effect: kinds.Immune, at: Appraisal, unit: Unit) -> float:
    return at.situation.sign(unit) * 0.05 * at.situation.power(unit) * at.rounds(effect, unit)


@worth.register
def _(effect: kinds.Forbid | kinds.Lock | kinds.Suspend, at: Appraisal, unit: Unit) -> float:
    """A ban tells most if it bars the bearer's attacks."""
    banned = keys(effect.forbid) if isinstance(effect, kinds.Forbid) else frozenset()
    if not banned.isdisjoint(_MOVING) and (cost := _cost_of_rooting(at.situation, unit)):
        return -cost
    attacks = at.situation.kit_of(unit).attacks
    barred = [not banned.isdisjoint(keys((one.skill.name, one.skill.timing, *one.action.tags))) for one in attacks]
    share = 0.1 + (0.6 * sum(barred) / len(barred) if barred else 0) + 0.2 * ("targeting" in banned)
    return -at.situation.sign(unit) * share * at.situation.power(unit) * at.rounds(effect, unit)


@worth.register
def _(effect: kinds.Rule, at: Appraisal, unit: Unit) -> float:
    share = {"no turn": -1.0, "stands by": -0.1, "no standby": -0.02, "giver hate top": -0.2}.get(effect.rule, 0.1)
    return at.situation.sign(unit) * share * at.situation.power(unit) * at.rounds(effect, unit)


@worth.register
def _(effect: kinds.Trigger, at: Appraisal, unit: Unit) -> float:
    situation = at.situation
    other = next(iter(situation.foes if situation.sign(unit) > 0 else situation.friends), unit)
    found = 0.0
    for inner in effect.effects:
        if isinstance(inner, kinds.Heal):
            # It is for wounds that are yet to come.
            found += situation.sign(unit) * at.mean(inner.heal) * exposure(situation, unit) * (2 if inner.to else 1)
        else:
            found += at.total((inner,), other if inner.to == "target" else unit)
    return 0.5 * found * at.rounds(effect, unit)


@worth.register
def _(effect: kinds.Later | kinds.RollEach | kinds.Avoid | kinds.SpendPower, at: Appraisal, unit: Unit) -> float:
    certain = (inner.but(when=ALWAYS) for inner in effect.effects)
    return 0.8 * at.total(effect.effects, unit) if isinstance(effect, kinds.Later) else 0.5 * at.total(certain, unit)


@worth.register
def _(effect: kinds.Repeat, at: Appraisal, unit: Unit) -> float:
    return at.mean(effect.repeat) * at.total(effect.effects, unit)


@worth.register
def _(effect: kinds.Choose, at: Appraisal, unit: Unit) -> float:
    ours = effect.ask == "user" or at.situation.sign(unit) > 0
    worths = sorted((at.total((inner.but(when=ALWAYS),), unit) for inner in effect.effects), reverse=ours)
    return sum(worths[: round(at.mean(effect.count))])


@worth.register
def _(effect: kinds.Secondary, at: Appraisal, unit: Unit) -> float:
    """The best of those at hand, at a discount, since they may be out of its reach."""
    units = [*at.situation.friends, *at.situation.foes]
    if at.answered and not effect.around and at.user.at:
        # A reaction is used from where its user stands, and there is no primary target to wait for.
        here, reach = at.user.at, at.scope.number(effect.range.squares) if effect.range.kind == "Squares" else ANYWHERE
        reach += at.scope.number(effect.secondary.size) if effect.secondary.is_area else 0
        near = (one for one in units if one.at and here.distance(one.at) <= reach)
        units = [one for one in near if likelihood(effect.only, at.scope.but(target=one), True)]
    return 0.6 * max([0, *(at.total(effect.effects, one) for one in units)])


@worth.register
def _(effect: kinds.Deflect, at: Appraisal, unit: Unit) -> float:
    """Where the attack is not at hand, as when a secondary target is picked for it."""
    return -at.situation.sign(unit) * 0.6 * at.situation.loss(unit, at.situation.threat_to(unit))


def _is_misplaced(situation: Situation, friend: Unit) -> bool:
    """Whether it is in a fight that it would rather be out of, or the other way round."""
    engaged = any(foe.at == friend.at for foe in situation.foes)
    return bool(situation.foes) and engaged != (situation.kit_of(friend).melee or friend is situation.tank)


@worth.register
def _(effect: kinds.Move, at: Appraisal, unit: Unit) -> float:
    """Where it goes is settled when it is asked. A move of one's own is for getting into a fight, or out of one."""
    situation, kit = at.situation, at.situation.kit_of(unit)
    if effect.early or (unit is situation.me and unit.tactic == "hold"):
        return 0
    if situation.sign(unit) < 0:
        # The tank draws a foe in to hold it, and anyone who has nobody else to attack.
        wanted = situation.me is situation.tank or (not situation.attacking and situation.kit.melee)
        drawn_in = (effect.toward == "self" or effect.direction == "closer") and unit.at != situation.me.at
        return 0.2 * kit.power if drawn_in and wanted else 0.5
    return 0.12 * kit.power * _is_misplaced(situation, unit)


@worth.register
def _(effect: kinds.ActAgain, at: Appraisal, unit: Unit) -> float:
    return 0 if _has_had_enough_turns(at, unit) else at.situation.sign(unit) * at.situation.power(unit)


@worth.register
def _(effect: kinds.ExtraAction, at: Appraisal, unit: Unit) -> float:
    share = 0.8 if effect.extra_action == "Major" else 0.1
    return at.situation.sign(unit) * share * at.situation.power(unit) * at.situation.attacking


def _share_of_lesser(effect: kinds.UseAction, at: Appraisal, unit: Unit) -> float:
    """Of a turn, for the best that the grant allows of what is no attack."""
    situation, wanted, share = at.situation, keys(effect.use), 0.0
    in_effect = {one.source for bearer in situation.state.units.values() for one in bearer.lasting if one.sustained}
    for usable in usables(situation.state, unit):
        spend(15)
        skill = usable.skill
        if skill.is_attack or wanted.isdisjoint(keys((usable.id, skill.name, skill.timing, *skill.tags))):
            continue
        if "Movement" in skill.tags:
            share = max(share, 0.12 * _is_misplaced(situation, unit))
        elif not usable.basic and skill.name not in in_effect and skill.name != at.skill.name:
            action = Action(usable.id, skill, unit.id, usable.rank)
            share = max(share, 0.1 * (not crowded_out(Scope(situation.state, unit), action)))
    return share


@worth.register
def _(effect: kinds.UseAction, at: Appraisal, unit: Unit) -> float:
    situation, kit, wanted = at.situation, at.situation.kit_of(unit), keys(effect.use)
    # A foe whose action is picked for it is turned on its own side.
    others = situation.foes if situation.sign(unit) > 0 or effect.giver_chooses else situation.friends
    others = [one for one in others if one is not unit]
    share = _share_of_lesser(effect, at, unit)
    for tool in kit.attacks:
        if not wanted.isdisjoint(keys((tool.usable.id, tool.skill.name, "Major", *ATTACK_TAGS))):
            near = any(unit.at and one.at and unit.at.distance(one.at) <= tool.reach for one in others)
            share = 0.8 if near else 0
            if near:
                break
    return (1 if effect.giver_chooses else situation.sign(unit)) * share * kit.power * min(2, at.mean(effect.count))


@worth.register
def _(effect: kinds.RestoreUse, at: Appraisal, unit: Unit) -> float:
    spent = keys(word for use in unit.uses for word in (use.action, f"Per {use.per}"))
    return 0 if spent.isdisjoint(keys(effect.restore_use)) else at.situation.sign(unit) * 0.3 * at.situation.power(unit)


@worth.register
def _(effect: kinds.Summon, at: Appraisal, unit: Unit) -> float:
    """Each that is there already makes the next less pressing."""
    situation = at.situation
    if not can_be_summoned(situation.state, situation.library, effect):
        return 0
    there = sum(friend.summoned for friend in situation.friends)
    count = max(0, min(round(at.mean(effect.count)), _MOST_SUMMONED - there))
    return sum(1.8 * situation.kit.power * 0.5 ** (there + number) for number in range(count))


@worth.register
def _(effect: kinds.PlaceProp, at: Appraisal, unit: Unit) -> float:
    """A wall or a snare is seldom worth much, and a second one nothing."""
    laid = any(key(prop.name) == key(effect.place_prop) and prop.placed for prop in at.situation.state.props.values())
    telling = any(isinstance(inner, kinds.Damage | kinds.Heal | kinds.GiveStatus) for inner in effect.effects)
    return 0 if laid or effect.on_edges else (0.3 if telling else 0.08) * at.situation.kit.power


@worth.register
def _(effect: kinds.ItemEffects, at: Appraisal, unit: Unit) -> float:
    """Those of the item that would be paid."""
    state, prices = at.situation.state, (price for price in at.skill.cost.prices if price.resource == "Item")
    paid = next((item for price in prices for item in payable_items(state, at.user, at.skill, price)), None)
    action = state.items[paid].action if paid else None
    given = (one for one in action.effects if not isinstance(one, kinds.ItemEffects)) if action else ()
    if effect.bad_statuses:
        given = (one for one in given if isinstance(one, kinds.GiveStatus) and one.status.name in BAD)
    return at.total(given, unit)


@worth.register
def _(effect: kinds.Lend, at: Appraisal, unit: Unit) -> float:
    known = keys(usable.skill.name for usable in usables(at.situation.state, unit))
    return at.situation.sign(unit) * 0.1 * at.situation.power(unit) * len(keys(effect.lend) - known)


@worth.register
def _(effect: kinds.Refit, at: Appraisal, unit: Unit) -> float:
    if effect.set:
        return worth.dispatch(object)(effect, at, unit)
    changes = ((stat, getattr(effect, stat)) for stat in ("attack", "magic", "range", *_DEFENSES.values()))
    found = [_modifier(at, effect, unit, stat, at.mean(by)) for stat, by in changes if by is not None]
    return sum(found) if found else worth.dispatch(object)(effect, at, unit)


@worth.register
def _(effect: kinds.LoseItem, at: Appraisal, unit: Unit) -> float:
    return -at.situation.sign(unit) * 0.15 * at.situation.power(unit) * bool(unit.inventory)


@worth.register(kinds.Manual)
@worth.register(kinds.AlsoAt)
@worth.register(kinds.RegainUse)
@worth.register(kinds.SwapHands)
@worth.register(kinds.ChangeProp)
@worth.register(kinds.Detect)
@worth.register(kinds.Equip)
@worth.register(kinds.Pouch)
@worth.register(kinds.Voucher)
@worth.register(kinds.Treasure)
@worth.register(kinds.Scout)
@worth.register(kinds.ExtraPick)
@worth.register(kinds.Outcome)
def _(effect: kinds.Effect, at: Appraisal, unit: Unit) -> float:
    return 0
