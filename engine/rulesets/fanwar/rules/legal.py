"""The choices that are open now, each with the first objection that its command would meet."""

from collections.abc import Iterable, Iterator
from itertools import chain

from engine.core.choices import Answer, Choice
from engine.core.errors import Refusal
from engine.core.flow import Prompt
from engine.core.knowledge import Knowledge
from engine.core.words import Wording
from engine.rulesets.fanwar.model.cards import GM_HAND, CombatCard
from engine.rulesets.fanwar.model.state import TEAMS, State
from engine.rulesets.fanwar.model.steps import CARD, PASS, PICK, Defend, Shift, Step
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import actions, attacks, hands, movement, responses, targeting, turns
from engine.rulesets.fanwar.rules.choices import (
    BeReady,
    BlueCard,
    Discard,
    Draw,
    EndAllTurns,
    EndFight,
    EndTurn,
    Move,
    MoveShield,
    OtherAction,
    PickNumber,
    PlayCard,
    Retrieve,
    StartFight,
    Strike,
    Wait,
)


def why_not(objections: Iterable[Refusal]) -> Wording | None:
    return next((objection.reason for objection in objections), None)


def choices(state: State, unit_id: str | None, knowledge: Knowledge) -> Iterator[Choice[State]]:
    """There are none for another's unit, since they would show its hand, its responses and its missiles."""
    if unit_id is None:
        if knowledge.knows(GM_HAND):
            yield from fight_choices(state)
            yield from upkeep(state, GM_HAND)
        return
    if unit_id not in state.units or not knowledge.knows(unit_id):
        return
    unit = state.units[unit_id]
    for exchange in state.exchanges.values():
        for prompt in exchange.flow.prompts:
            if prompt.unit == unit_id:
                yield from answers(state, knowledge, prompt, exchange.flow.steps[0])
    yield from turn_choices(state, knowledge, unit)
    yield from red_cards(state, knowledge, unit)
    yield from upkeep(state, hands.holder_for(state, knowledge, unit), unit_id)


def fight_choices(state: State) -> Iterator[StartFight | EndFight]:
    for side in TEAMS:
        yield StartFight(None, side, why_not=why_not(turns.start_objections(state)))
    yield EndFight(None, why_not=why_not(turns.end_fight_objections(state)))


def turn_choices(state: State, knowledge: Knowledge, unit: Unit) -> Iterator[Choice[State]]:
    yield _strike(state, knowledge, unit, 0)
    yield _strike(state, knowledge, unit, 1)
    yield Move(unit.id, why_not=why_not(movement.mover_objections(state, unit)))
    if unit.gear.shield:
        yield MoveShield(unit.id, why_not=why_not(actions.guard_objections(state, unit)))
    no_action = why_not(turns.action_objections(state, unit))
    yield OtherAction(unit.id, why_not=no_action)
    yield BeReady(unit.id, why_not=no_action)
    if unit.thrown:
        yield Retrieve(unit.id, why_not=why_not(actions.retrieve_objections(state, unit)))
    if state.options.turns == "in order":
        yield Wait(unit.id, why_not=why_not(turns.standby_objections(state, unit)))
    yield EndTurn(unit.id, why_not=why_not(turns.turn_objections(state, unit)))
    unfinished = [each for each in turns.still_to_act(state) if knowledge.knows(each.id)]
    if len(unfinished) > 1 and any(each is unit for each in unfinished):
        yield EndAllTurns(unit.id, why_not=why_not(turns.team_objections(state, unfinished)))


def _strike(state: State, knowledge: Knowledge, unit: Unit, arrows: int, card: CombatCard | None = None) -> Strike:
    order = Strike(unit.id, arrows, card).order
    objections = targeting.attacker_objections(state, knowledge, unit, order)
    if not arrows:
        objections = chain(objections, targeting.melee_objections(state, knowledge, unit, order))
    return Strike(unit.id, arrows, card, why_not=why_not(objections))


def red_cards(state: State, knowledge: Knowledge, unit: Unit) -> Iterator[Strike | PlayCard]:
    holder = hands.holder_for(state, knowledge, unit)
    for card in hands.held(state, holder, "attack"):
        if card.strikes:
            yield _strike(state, knowledge, unit, 0, card)
            yield _strike(state, knowledge, unit, 1, card)
        else:
            yield PlayCard(unit.id, card, why_not=why_not(actions.play_objections(state, unit, holder)))


def upkeep(state: State, holder: str, unit: str | None = None) -> Iterator[Draw | Discard]:
    """The discarding or drawing that is due, done as `unit` or else as the hand's holder."""
    unit = unit or (None if holder == GM_HAND else holder)
    if any(hands.over_limit(state, holder)):
        yield Discard(unit, holder, hands.hand_limit(state, holder))
    elif count := hands.hand_of(state, holder).draws:
        yield Draw(unit, holder, count)


def answers(state: State, knowledge: Knowledge, prompt: Prompt, step: Step) -> Iterator[Answer[State]]:
    """`step` is the one that asked."""
    if isinstance(step, Shift):
        yield from (PickNumber(prompt.unit, prompt.id, PICK, number) for number in attacks.numbers(step))
    elif isinstance(step, Defend):
        yield from _defences(state, knowledge, prompt, state.units[step.attack.target])
    else:
        yield from (Answer(prompt.unit, prompt.id, choose) for choose in prompt.choices)


def _defences(state: State, knowledge: Knowledge, prompt: Prompt, unit: Unit) -> Iterator[Answer[State]]:
    for name in prompt.choices:
        if name == CARD:
            holder = hands.holder_for(state, knowledge, unit)
            full = why_not(hands.over_limit(state, holder))
            for card in hands.held(state, holder, "defence"):
                yield BlueCard(unit.id, prompt.id, CARD, card, why_not=full)
        elif name != PASS:
            yield Answer(unit.id, prompt.id, name, why_not=why_not(responses.response_objections(unit, name)))
    yield Answer(unit.id, prompt.id, PASS)
