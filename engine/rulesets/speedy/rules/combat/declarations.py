"""Declarations, slowest first: who ends up on the Front Line, and who may turn on a shooter there."""

from collections.abc import Iterator

from engine.core.errors import Illegal, Refusal
from engine.core.reading import fold
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.choices import why_not
from engine.rulesets.speedy.model.body import PARTS
from engine.rulesets.speedy.model.health import can_act, has, in_the_fight
from engine.rulesets.speedy.model.questions import Opening
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import ACTIONS, MANOEUVRES, Attack, Plan, Reach, Unit
from engine.rulesets.speedy.rules import harm
from engine.rulesets.speedy.rules.figures import sides_used
from engine.rulesets.speedy.rules.play import Play

UNARMED = "unarmed"
AIMED = ("melee", "ranged", "intimidate", "first_aid")
MOVES = ("backpedal", "stand", "flee", "wait")


def arsenal(unit: Unit, kind: Reach) -> list[Attack]:
    """Anyone can kick, or throw something."""
    own = [attack for attack in unit.attacks if attack.kind == kind]
    strength = unit.modifier("strength")
    return [*own, Attack("", kind, damage=f"1d3{strength:+}" if strength else "1d3", hands=int(kind == "ranged"))]


def chosen_attack(unit: Unit, kind: Reach, name: str) -> Attack:
    """By name; "unarmed" is the last resort, and no name means the first that the unit can use."""
    attacks = arsenal(unit, kind)
    if not name:
        return next((attack for attack in attacks if not why_not(weapon_objections(unit, attack))), attacks[0])
    for attack in attacks:
        if fold(attack.name or UNARMED) == fold(name):
            return attack
    raise Refusal("unknown_attack", say("{unit} has no such attack as “{name}”.", unit=unit.label, name=name))


def attacks_by_name(unit: Unit, kind: Reach) -> dict[str, Attack]:
    """The arsenal by the names that a command gives. Of two attacks with one name, it reaches the first."""
    attacks = (chosen_attack(unit, kind, attack.name or UNARMED) for attack in arsenal(unit, kind))
    return {attack.name or UNARMED: attack for attack in attacks}


def pause_objections(state: State) -> Iterator[Refusal]:
    if state.questions:
        yield Refusal("waiting", say("An open question must be answered first."))


def turn_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    yield from pause_objections(state)
    if state.fight.phase not in ("declare", "regular"):
        yield Refusal("not_declaring", say("It is not the time to declare."))
    if not can_act(unit):
        yield Illegal("cannot_act", say("{unit} cannot act.", unit=unit.label))
    if unit.plan is not None:
        yield Illegal("declared", say("{unit} has chosen an action for this round.", unit=unit.label))
    if state.fight.active != unit.id:
        yield Illegal("not_your_turn", say("It is not {unit}'s turn.", unit=unit.label))


def weapon_objections(unit: Unit, attack: Attack) -> Iterator[Refusal]:
    if any(f"{side} hand" in unit.injuries for side in sides_used(unit, attack)):
        yield Illegal("hand_injured", say("That needs a hand that is injured."))
    if attack.kind == "ranged" and has(unit, "prone") and not attack.crossbow and attack.spell_level is None:
        yield Illegal("prone", say("Only a crossbow can be shot while prone."))


def action_objections(state: State, unit: Unit, plan: Plan) -> Iterator[Refusal]:
    """Whatever the target."""
    strenuous = plan.action not in (*MOVES, "other") or plan.full or plan.spell_level is not None
    if has(unit, "nauseated") and strenuous:
        yield Illegal("nauseated", say("The nauseated may only Backpedal or take a move action."))
    if plan.attack:
        yield from weapon_objections(unit, plan.attack)
    if plan.full and plan.attack and (state.speedy or plan.spell_level is not None):
        yield Refusal("full_attack", say("A full attack needs a weapon, and both sides dug in."))
    if plan.full and has(unit, "staggered", "disabled"):
        yield Illegal("staggered", say("The staggered cannot take a full action."))
    if plan.action in ("backpedal", "flee") and has(unit, "prone"):
        yield Illegal("prone", say("{unit} must stand up first.", unit=unit.label))
    if plan.action == "backpedal" and not state.speedy:
        yield Refusal("dug_in", say("There is no Front Line once both sides dig in."))
    if plan.action == "flee" and unit.place.front:
        yield Illegal("on_front_line", say("Leave the Front Line first."))
    if plan.action == "stand" and not has(unit, "prone"):
        yield Refusal("not_prone", say("{unit} is not prone.", unit=unit.label))
    if plan.action == "stand" and unit.conditions.get("prone") is not None:
        yield Illegal("floored", say("{unit} stays down until the shock passes.", unit=unit.label))


def target_objections(unit: Unit, plan: Plan, target: Unit) -> Iterator[Refusal]:
    if target.place.fled or has(target, "dead"):
        yield Refusal("gone", say("{unit} is out of the fight.", unit=target.label))
    if plan.action == "first_aid":
        if not has(target, "bleed", "dying"):
            yield Refusal("unhurt", say("{unit} is neither bleeding nor dying.", unit=target.label))
    elif plan.action != "other":
        if target.id == unit.id:
            yield Refusal("self_target", say("Nobody can attack themselves."))
        if not in_the_fight(target):
            yield Refusal("gone", say("{unit} is out of the fight.", unit=target.label))
    if plan.part and plan.part not in target.parts:
        yield harm.no_such_part(target, plan.part)


def targets(state: State, unit: Unit, plan: Plan) -> list[Unit]:
    units = () if plan.action in MOVES else state.units.values()
    return [other for other in units if not any(target_objections(unit, plan, other))]


def objections(state: State, unit: Unit, plan: Plan) -> Iterator[Refusal]:
    yield from turn_objections(state, unit)
    yield from action_objections(state, unit, plan)
    if plan.target:
        yield from target_objections(unit, plan, state.units[plan.target])
    elif plan.action in AIMED:
        yield Refusal("no_target", say("Choose a target."))


def deed(plan: Plan) -> Wording:
    """The action as its note reads, without the target."""
    name = MANOEUVRES.get(plan.manoeuvre) or (plan.attack.title if plan.attack else ACTIONS[plan.action])
    return series(name, PARTS.get(plan.part), say("Full action") if plan.full else None, separator=" · ")


def headline(state: State, unit: Unit, plan: Plan) -> Wording:
    if target := state.units.get(plan.target):
        return say("{unit}: {action} → {target}", unit=unit.label, action=deed(plan), target=target.label)
    return say("{unit}: {action}", unit=unit.label, action=deed(plan))


def put_down(play: Play, unit: Unit, plan: Plan) -> None:
    """Lay the note on the table, in a speedy round."""
    play.put(unit.placed(plan=plan, front=unit.place.front or plan.action == "melee"))
    play.tell("declared", series(headline(play.state, unit, plan), plan.note and f"“{plan.note}”", separator=" "))
    close_in(play)
    if plan.provokes and play[unit.id].place.front:
        for rival in play.state.units.values():
            if _may_switch(rival, unit):
                play.ask(Opening(play.prompt(rival.id, "switch", "switch", "pass"), unit.id))


def close_in(play: Play) -> None:
    """The target of a melee attack joins the Front Line, once it is known not to Backpedal."""
    plans = [unit.plan for unit in play.state.units.values() if unit.plan and unit.plan.action == "melee"]
    for target in [play[plan.target] for plan in plans if plan.target in play.state.units]:
        if target.plan and target.plan.action != "backpedal" and not target.place.front:
            play.put(target.placed(front=True))


def _may_switch(rival: Unit, shooter: Unit) -> bool:
    plan = rival.plan
    if plan is None or plan.outcome != "pending" or (plan.action, plan.target) == ("melee", shooter.id):
        return False
    return rival.side != shooter.side and rival.place.front and can_act(rival) and not has(rival, "nauseated")


def switch(play: Play, question: Opening, attack_name: str) -> None:
    """One opponent turns on the shooter, which closes the question for the others."""
    unit = play[question.prompt.unit or ""]
    attack = chosen_attack(unit, "melee", attack_name)
    play.context.uphold(weapon_objections(unit, attack))
    play.change(questions=tuple(other for other in play.state.questions if not isinstance(other, Opening)))
    put_down(
        play, unit, Plan("melee", question.about, attack, spell_level=attack.spell_level, forced=play.context.force)
    )
