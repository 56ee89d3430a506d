"""Carrying out declared actions, fastest first."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.facts import Fact, Kind
from engine.core.words import Wording, say
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.conditions import ROUND
from engine.rulesets.speedy.model.health import can_act, has, in_the_fight
from engine.rulesets.speedy.model.questions import Ruling
from engine.rulesets.speedy.model.stat_block import Modifier
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import SIZES, Outcome, Plan, Unit
from engine.rulesets.speedy.rules import harm
from engine.rulesets.speedy.rules.combat import declarations, strikes
from engine.rulesets.speedy.rules.combat.strikes import conclude, disrupted
from engine.rulesets.speedy.rules.play import Play

FIRST_AID_DC = 15


def declare(play: Play, unit: Unit, plan: Plan) -> None:
    """Once both sides dig in, the action is also carried out."""
    plan = replace(plan, forced=play.context.force)
    play.context.uphold(declarations.objections(play.state, unit, plan))
    if play.state.speedy:
        declarations.put_down(play, unit, plan)
        return
    play.put(unit.placed(plan=plan))
    _carry_out(play, play[unit.id], plan)
    if plan.action == "stand" and not has(unit, "staggered", "disabled", "nauseated"):
        # A regular turn has room for a move and a standard action.
        play.put(play[unit.id].placed(plan=None))


def is_pending(unit: Unit) -> bool:
    return unit.plan is not None and unit.plan.outcome == "pending"


def _backpedal_outcome(unit: Unit) -> Outcome | None:
    return unit.plan.outcome if unit.plan and unit.plan.action == "backpedal" else None


def next_to_resolve(state: State) -> Unit | None:
    """A melee attack waits for its target's Backpedal."""
    for unit in filter(is_pending, state.in_order()):
        target = state.units.get(unit.plan.target) if unit.plan and unit.plan.action == "melee" else None
        if target is None or _backpedal_outcome(target) != "pending":
            return unit
    return None


def _foregone(state: State, unit: Unit, plan: Plan) -> tuple[Outcome, Wording] | None:
    """How an action ends that has nothing left to roll."""
    target = state.units.get(plan.target)
    hindered = not can_act(unit) or any(declarations.action_objections(state, unit, plan))
    if hindered and not (plan.forced and in_the_fight(unit)):
        if plan.action == "flee" and can_act(unit):
            return "failure", say("{unit} is caught, and cannot flee.", unit=unit.label)
        return "void", say("{unit} can no longer do as they declared.", unit=unit.label)
    if plan.target and (target is None or any(declarations.target_objections(unit, Plan(plan.action), target))):
        return "void", say("{unit}'s target is gone.", unit=unit.label)
    if plan.action == "melee" and target and _backpedal_outcome(target) == "success":
        return "failure", say("{target} eludes {unit}.", target=target.label, unit=unit.label)
    if plan.full and not plan.finishing:
        return "begun", say("{unit} begins an action that takes two speedy rounds.", unit=unit.label)
    return ("void", "") if plan.action == "wait" else None


def settle_without_dice(play: Play, unit: Unit) -> bool:
    """Close an action whose end is foregone, so that nobody has to click for it."""
    ending = unit.plan and _foregone(play.state, unit, unit.plan)
    if ending:
        outcome, words = ending
        conclude(play, unit.id, outcome)
        if words:
            play.tell(outcome, words)
    return bool(ending)


def objections(state: State, unit: Unit) -> Iterator[Refusal]:
    yield from declarations.pause_objections(state)
    if state.fight.phase != "resolve" or not is_pending(unit):
        yield Refusal("nothing_to_resolve", say("There is no action to resolve."))
    if state.fight.active != unit.id:
        yield Illegal("not_your_turn", say("It is not {unit}'s turn.", unit=unit.label))


def resolve(play: Play, unit: Unit) -> None:
    play.context.uphold(objections(play.state, unit))
    if unit.plan and not settle_without_dice(play, unit):
        _carry_out(play, unit, unit.plan)


def _fact_of(unit: Unit, plan: Plan) -> Fact:
    kind: Kind = "strike" if plan.action == "melee" else "shot" if plan.attack else "aid"
    if plan.attack and plan.spell_level is not None:
        kind = "spell"
    return Fact(kind, unit.id, targets=(plan.target,) if plan.target else ())


def _carry_out(play: Play, unit: Unit, plan: Plan) -> None:
    play.tell("action", declarations.headline(play.state, unit, plan), "title", plan.note, _fact_of(unit, plan))
    if plan.defensively and not _cast_defensively(play, unit, plan):
        _finish(play, unit.id, False)
    elif plan.action == "other":
        play.ask(Ruling(play.prompt(None, "ruling", "failure", "void", "success"), unit.id))
    else:
        if plan.action == "melee" and play.state.speedy:
            play.put(play[plan.target].placed(front=True))
        _finish(play, unit.id, _attempt(play, play[unit.id], plan))


def _finish(play: Play, unit_id: str, success: bool) -> None:
    conclude(play, unit_id, "success" if success else "failure")
    unit = play[unit_id]
    if unit.plan and not unit.plan.attack:
        play.tell("outcome", say("Success") if success else say("Failure"), "result")
    if has(unit, "disabled") and unit.plan and unit.plan.action not in declarations.MOVES:
        harm.lose(play, unit_id, 1, struck=False)


def _attempt(play: Play, unit: Unit, plan: Plan) -> bool:
    if plan.attack:
        return strikes.attack(play, unit.id, plan, plan.attack)
    match plan.action:
        case "melee":
            return strikes.manoeuvre(play, unit.id, plan)
        case "backpedal":
            return _backpedal(play, unit)
        case "intimidate":
            return _intimidate(play, unit, play[plan.target])
        case "first_aid":
            if not _skill(play, unit, "heal", play.against(None, say("DC"), FIRST_AID_DC)):
                return False
            play.put(harm.stabilised(play[plan.target]))
        case "stand":
            play.put(unit.without("prone"))
        case "flee":
            play.put(unit.placed(fled=True))
    return True


def _skill(play: Play, unit: Unit, figure: str, difficulty: int) -> bool:
    return play.check(unit, figure, [*disrupted(unit), *play.nerd_bonus(unit.id)]).meets(difficulty)


def _cast_defensively(play: Play, unit: Unit, plan: Plan) -> bool:
    difficulty = play.against(unit, say("DC"), 15 + 2 * (plan.spell_level or 0))
    return play.check(unit, "concentration", disrupted(unit)).meets(difficulty)


def pursuers(state: State, unit: Unit) -> list[Unit]:
    """The opponents who have declared a melee attack on the unit, and can still make it."""
    return [
        rival
        for rival in state.units.values()
        if rival.side != unit.side and can_act(rival) and is_pending(rival)
        if rival.plan and (rival.plan.action, rival.plan.target) == ("melee", unit.id)
    ]


def _backpedal(play: Play, unit: Unit) -> bool:
    fastest = max(pursuers(play.state, unit), key=health.speed, default=None)
    away = True
    if fastest and (gap := health.speed(fastest) - health.speed(unit)) >= 0:
        away = _skill(play, unit, "acrobatics", play.against(unit if unit.secret else fastest, say("DC"), 10 + gap))
    play.put(play[unit.id].placed(front=not away))
    return away


def intimidate_dc(unit: Unit, target: Unit) -> int:
    wisdom = target.modifier("wisdom") + health.ability_penalty(target, "wisdom")
    return 10 + target.hd + wisdom + 5 * unit.place.threatened.count(target.id)


def stature(unit: Unit, target: Unit) -> Modifier:
    gap = list(SIZES).index(unit.size) - list(SIZES).index(target.size)
    return say("Size"), 4 * ((gap > 0) - (gap < 0))


def _intimidate(play: Play, unit: Unit, target: Unit) -> bool:
    check = play.check(unit, "intimidate", [stature(unit, target), *disrupted(unit), *play.nerd_bonus(unit.id)])
    difficulty = play.against(target, say("DC"), intimidate_dc(unit, target))
    play.put(play[unit.id].placed(threatened=(*unit.place.threatened, target.id)))
    if target.fearless or not check.meets(difficulty):
        return False
    if play.state.speedy:
        strikes.disrupt(play, unit, target.id, 0)
    else:
        harm.inflict(play, target.id, "shaken", ROUND * (1 + (check.total - difficulty) // 5))
    return True


def rule(play: Play, question: Ruling, verdict: str, damage: int, disrupts: bool) -> None:
    """The GM's word on an Other action."""
    unit = play[question.about]
    target = play.state.units.get(unit.plan.target) if unit.plan else None
    if verdict == "void":
        conclude(play, unit.id, "void")
        return
    if verdict == "success" and target and in_the_fight(target):
        if damage:
            harm.lose(play, target.id, damage)
        if damage or disrupts:
            strikes.disrupt(play, unit, target.id, damage)
    _finish(play, unit.id, verdict == "success")
