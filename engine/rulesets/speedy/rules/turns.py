"""Who is to act, what they can do, and how the fight has come out."""

from collections.abc import Iterator

from engine.core.choices import Answer, Choice, Outcome
from engine.core.knowledge import Knowledge
from engine.core.looks import Side
from engine.core.words import Wording, say
from engine.rulesets.boardless.choices import EndFight, EndTurn, StartFight, victor, why_not
from engine.rulesets.boardless.members import SIDES
from engine.rulesets.speedy.model.health import has
from engine.rulesets.speedy.model.questions import Lead, Opening, Question
from engine.rulesets.speedy.model.state import STANCES, State
from engine.rulesets.speedy.model.units import MANOEUVRES, Action, Plan, Reach, Unit
from engine.rulesets.speedy.rules import hero_points, research, surgery
from engine.rulesets.speedy.rules.choices import (
    Declare,
    NextRound,
    NextSearch,
    Operate,
    PassTime,
    Resolve,
    ReturnDie,
    RollCheck,
    SpendHeroPoint,
    Study,
    Switch,
    TakeStance,
    Visit,
)
from engine.rulesets.speedy.rules.combat import declarations, morale, resolution, rounds

_OTHER_ACTIONS: tuple[Action, ...] = ("stand", "backpedal", "intimidate", "other", "first_aid", "flee", "wait")


def outcome(state: State) -> Outcome | None:
    return victor(side for side in SIDES if state.standing(side)) if state.decided else None


def to_act(state: State) -> tuple[str | None, ...]:
    if state.questions:
        return tuple(dict.fromkeys(question.prompt.unit for question in state.questions))
    if state.fighting:
        return (None if state.decided else state.fight.active,)
    readers = state.side("party") if state.research.at and state.research.goals else ()
    return *(unit.id for unit in readers if not any(research.researcher_objections(state, unit))), None


def choices(state: State, unit_id: str | None, knowledge: Knowledge) -> Iterator[Choice[State]]:
    for question in state.questions:
        if question.prompt.unit == unit_id:
            yield from answers(state, question)
    if unit_id is None:
        yield from _of_the_gm(state)
        return
    unit = state.units[unit_id]
    yield from _in_the_fight(state, unit) if state.fighting else _between_fights(state, unit, knowledge)
    yield hero_point(state, unit)
    yield RollCheck(unit_id)


def hero_point(state: State, unit: Unit) -> SpendHeroPoint:
    """Anyone has this choice, whoever is to act."""
    return SpendHeroPoint(unit.id, why_not=why_not(hero_points.objections(state, unit)))


def answers(state: State, question: Question) -> Iterator[Answer[State]]:
    prompt = question.prompt
    for choose in prompt.choices:
        if isinstance(question, Opening) and choose == "switch":
            unit = state.units[prompt.unit or ""]
            for attack in declarations.attacks_by_name(unit, "melee").values():
                blocked = why_not(declarations.weapon_objections(unit, attack))
                yield Switch(prompt.unit, prompt.id, choose, attack, why_not=blocked)
        elif isinstance(question, Lead) and choose == "restore":
            dice = research.returnable(state.research, question)
            blocked = why_not(research.restore_objections(dice, ""))
            yield ReturnDie(prompt.unit, prompt.id, choose, tuple(reversed(dice)), why_not=blocked)
        else:
            yield Answer(prompt.unit, prompt.id, choose)


def _of_the_gm(state: State) -> Iterator[Choice[State]]:
    if state.decided:
        yield EndFight(None)
    if state.fight.phase == "morale":
        yield NextRound(None, why_not=why_not(rounds.next_round_objections(state)))
        for side in SIDES:
            yield from _stances(state, None, side)
    if state.fighting:
        return
    yield StartFight(None, why_not=why_not(rounds.start_objections(state)))
    yield PassTime(None)
    waiting = why_not(research.time_objections(state))
    for library in (None, *state.research.libraries):
        if library != state.research.at:
            yield Visit(None, library, why_not=waiting)
    if state.research.at:
        yield from (NextSearch(None, days, why_not=waiting) for days in (1, 0))


def _stances(state: State, unit: str | None, side: Side) -> Iterator[TakeStance]:
    """Those that would change anything."""
    teams, blocked = state.fight.teams, why_not(morale.objections(state))
    runners = any(team.stance == "run" for other, team in teams.items() if other != side)
    for stance in STANCES:
        if stance != teams[side].stance and (stance != "let_go" or runners):
            yield TakeStance(unit, side, stance, why_not=blocked)


def _in_the_fight(state: State, unit: Unit) -> Iterator[Choice[State]]:
    phase = state.fight.phase
    if phase == "morale":
        yield from _stances(state, unit.id, unit.side)
    elif phase == "resolve":
        yield Resolve(unit.id, why_not=why_not(resolution.objections(state, unit)))
    elif phase != "chase":
        # Out of turn, one reason serves for them all.
        blocked = why_not(declarations.turn_objections(state, unit))
        yield from (
            Declare(unit.id, plan, why_not=blocked or _against(state, unit, plan)) for plan in _plans(state, unit)
        )
    if phase == "regular":
        yield EndTurn(unit.id, why_not=why_not(rounds.end_turn_objections(state, unit)))


def _plans(state: State, unit: Unit) -> Iterator[Plan]:
    kinds: tuple[Reach, ...] = ("melee", "ranged")
    for kind in kinds:
        for attack in declarations.attacks_by_name(unit, kind).values():
            yield Plan(kind, attack=attack, spell_level=attack.spell_level)
    yield Plan("melee", manoeuvre=next(iter(MANOEUVRES)))
    pointless = {"stand": not has(unit, "prone"), "backpedal": not state.speedy, "wait": not state.speedy}
    yield from (Plan(action) for action in _OTHER_ACTIONS if not pointless.get(action))


def _against(state: State, unit: Unit, plan: Plan) -> Wording | None:
    reason = why_not(declarations.action_objections(state, unit, plan))
    if reason or plan.action not in declarations.AIMED or declarations.targets(state, unit, plan):
        return reason
    return say("There is nobody to do that to.")


def _between_fights(state: State, unit: Unit, knowledge: Knowledge) -> Iterator[Choice[State]]:
    if state.research.at:
        blocked = why_not(research.researcher_objections(state, unit))
        yield from (Study(unit.id, goal, why_not=blocked) for goal in state.research.goals)
    for patient in state.side(unit.side):
        for part in surgery.operable(patient) if knowledge.reads(patient.id) else ():
            yield Operate(unit.id, patient.id, part, why_not=why_not(surgery.objections(state, unit, patient, part)))
