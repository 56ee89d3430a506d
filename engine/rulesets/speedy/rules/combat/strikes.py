"""Attack rolls: called shots, criticals and where they land, manoeuvres, and the disruption that they cause."""

from collections import Counter
from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.facts import Fact
from engine.core.words import Phrase, say
from engine.rulesets.boardless.notation import signed, throw
from engine.rulesets.boardless.secrets import guarded
from engine.rulesets.boardless.summaries import summary
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import CALLED_SHOT, PARTS, REGION_OF
from engine.rulesets.speedy.model.health import has
from engine.rulesets.speedy.model.stat_block import FIGURES, MAJOR, Modifier
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Attack, Guard, Outcome, Plan, Unit
from engine.rulesets.speedy.rules import figures, harm
from engine.rulesets.speedy.rules.play import Play

_MOST_LOCATION_ROLLS = 30


def disrupted(unit: Unit) -> list[Modifier]:
    return [(say("Disrupted"), -unit.place.disruption)]


def circumstances(state: State, unit: Unit, plan: Plan, attack: Attack) -> list[Modifier]:
    """What this attack adds to the unit's figure, against this target."""
    found = [*figures.wielding(unit, attack), *disrupted(unit)]
    if plan.part:
        found.append((say("Called shot"), CALLED_SHOT[REGION_OF[plan.part]]))
    target = state.units.get(plan.target)
    if attack.kind == "ranged" and target and target.place.front and not unit.precise_shot:
        friends = (ally for ally in state.standing(unit.side) if ally.id != unit.id and ally.place.front)
        if any(friends):
            found.append((say("Into a melee"), MAJOR))
    return found


def armour_class(state: State, target: Unit, attack: Attack, part: str) -> int:
    ac = figures.total(target, "touch_ac" if attack.touch else "ac", state.rules.unlisted_penalty)
    if has(target, "prone"):
        ac += MAJOR if attack.kind == "melee" else -MAJOR
    return ac if attack.touch else ac - target.guards.get(part, Guard()).ac


def _blind_miss(play: Play, unit: Unit) -> bool:
    if not has(unit, "blinded"):
        return False
    face = play.die(unit, say("Miss chance"), 100)
    play.context.log(Event("miss_chance", say("Miss chance"), EVERYONE, "row", (face,)))
    return face <= 50


def attack(play: Play, unit_id: str, plan: Plan, weapon: Attack) -> bool:
    """A full attack adds up its damage to each part before any is injured."""
    max_hp = health.max_hp(play[plan.target])
    swings = max(1, min(4, (play[unit_id].bab + 4) // 5)) if plan.full else 1
    dealt: Counter[str] = Counter()
    hits = []
    for swing in range(swings):
        if health.in_the_fight(play[plan.target]):
            blow = _swing(play, unit_id, plan, weapon, -5 * swing)
            dealt.update(blow)
            hits.append(bool(blow))
    damage = sum(dealt.values())
    for part, amount in dealt.items():
        plating = play[plan.target].guards.get(plan.part, Guard()).plating
        damage += harm.strike_part(play, plan.target, part, amount, max_hp, plating) if part else 0
    if damage or (dealt and not weapon.damage):
        disrupt(play, play[unit_id], plan.target, damage)
    if len(hits) > 1:
        target = play[plan.target]
        lost = say("{unit} loses {amount} HP", unit=target.label, amount=sum(dealt.values())) if any(hits) else None
        line = Event("summary", summary(play[unit_id], sum(hits), len(hits)), style="result")
        full = replace(line, text=summary(play[unit_id], sum(hits), len(hits), lost))
        play.context.log(guarded(target, full, line))
    return bool(dealt)


def _swing(play: Play, unit_id: str, plan: Plan, weapon: Attack, penalty: int) -> dict[str, int]:
    """The damage dealt, by part ("" for none in particular). A miss is empty."""
    nerd = play.nerd_bonus(unit_id)
    unit, target = play[unit_id], play[plan.target]
    extra = [*circumstances(play.state, unit, plan, weapon), *nerd, (say("Later attack"), penalty)]
    check = play.check(unit, weapon.kind, extra, say("Attack"))
    defence = FIGURES["touch_ac" if weapon.touch else "ac"].name
    ac = play.against(target, defence, armour_class(play.state, target, weapon, plan.part))
    if not check.meets(ac) or _blind_miss(play, unit):
        play.tell("miss", say("{unit} is not hit", unit=target.label), "result", fact=Fact("miss", target.id))
        return {}
    part, times = plan.part, 1
    if check.face >= weapon.threat:
        if play.check(unit, weapon.kind, extra, say("Confirm the critical")).meets(ac):
            times = weapon.multiplier
            play.tell("critical", say("Critical hit"), "row", f"×{times}", Fact("critical", unit.id))
        part = part or _location(play, unit, target)
    return {part: _damage(play, unit, plan, weapon, times)}


def _location(play: Play, unit: Unit, target: Unit) -> str:
    table = play.state.rules.locations
    if not any(harm.parts_named(target, region) for region in table):
        return ""
    for _ in range(_MOST_LOCATION_ROLLS):
        face = play.die(unit, say("Location"), len(table))
        parts = harm.parts_named(target, table[face - 1])
        part = play.draw(parts) if parts else ""
        play.context.log(
            Event("location", say("Location"), EVERYONE, "row", (face,), PARTS.get(part, say("Roll again")))
        )
        if part:
            return part
    return ""


def _roll_damage(play: Play, unit: Unit, label: Phrase, notation: str, bonus: int) -> int:
    dice = throw(notation)
    # Whoever is struck learns the total, from which the dice would leave the bonus.
    secret = unit.secret and not play.context.show_enemy_dice
    faces = play.throw(unit.label, label, dice.sides, secret=secret).faces
    bonus += dice.bonus
    line = Event("damage", label, style="row", dice=faces, fact=Fact("roll"))
    total = sum(faces) + bonus
    value, fact = f"{signed(bonus)} = {total}" if bonus else total, Fact("roll", amount=max(dice.sides, default=None))
    public = replace(line, dice=() if secret else faces, value=total)
    play.context.log(guarded(unit, replace(line, value=value, fact=fact), public))
    return total


def _damage(play: Play, unit: Unit, plan: Plan, weapon: Attack, times: int) -> int:
    target = play[plan.target]
    if not weapon.damage:
        play.tell("hit", say("{unit} is hit", unit=target.label), "result", fact=Fact("hurt", target.id))
        return 0
    spell = weapon.spell_level is not None
    weakness = health.ability_penalty(unit, "strength") if weapon.kind == "melee" and not spell else 0
    labels = [say("Damage"), *[say("Critical damage")] * (times - 1)]
    damage = sum(_roll_damage(play, unit, label, weapon.damage, weakness) for label in labels)
    damage += _roll_damage(play, unit, say("Extra damage"), weapon.extra, 0) if weapon.extra else 0
    reduction = 0 if spell else max(0, target.dr - target.guards.get(plan.part, Guard()).dr)
    if damage < 1:
        play.put(replace(target, nonlethal=target.nonlethal + (0 if reduction else 1)))
        play.tell("grazed", say("{unit} is grazed, for 1 nonlethal damage", unit=target.label), "result")
        return 0
    if reduction:
        play.context.log(
            Event("reduction", say("Damage reduction"), target.confidants, "row", value=signed(-reduction))
        )
    harm.lose(play, target.id, max(0, damage - reduction))
    return max(0, damage - reduction)


def manoeuvre(play: Play, unit_id: str, plan: Plan) -> bool:
    nerd = play.nerd_bonus(unit_id)
    unit, target = play[unit_id], play[plan.target]
    check = play.check(unit, "cmb", [*disrupted(unit), *nerd])
    if not check.meets(play.against(target, FIGURES["cmd"].name, play.total(target, "cmd"))) or _blind_miss(play, unit):
        return False
    if plan.manoeuvre == "trip":
        harm.inflict(play, target.id, "prone", None)
    disrupt(play, unit, target.id, 0)
    return True


def conclude(play: Play, unit_id: str, outcome: Outcome) -> None:
    if plan := play[unit_id].plan:
        play.put(play[unit_id].placed(plan=replace(plan, outcome=outcome)))


def disrupt(play: Play, source: Unit, target_id: str, damage: int) -> None:
    """Hinder an action that is still to come. Damage tests a caster's concentration instead."""
    target = play[target_id]
    plan = target.plan
    if not play.state.speedy or plan is None or plan.outcome not in ("pending", "begun") or not health.can_act(target):
        return
    if damage and (plan.spell_level is not None or plan.full):
        check = play.check(target, "concentration", text=say("{unit}: Concentration", unit=target.label))
        if not check.meets(play.against(target, say("DC"), 10 + damage + (plan.spell_level or 0))):
            conclude(play, target_id, "failure")
            play.tell("lost", say("{unit} loses concentration, and the action", unit=target.label), "result")
    elif plan.outcome == "pending" and (penalty := max(source.hd, damage // 2)):
        play.put(target.placed(disruption=target.place.disruption + penalty))
        line = Event("disrupted", say("{unit} is disrupted", unit=target.label), style="result")
        play.context.log(guarded(target, replace(line, aside=signed(-penalty)), line))
