"""Attacks out of turn: on a unit that steps alongside, or that rolls a natural 1."""

from dataclasses import replace

from engine.core.flow import Flow, Prompt
from engine.core.words import say
from engine.rulesets.fanwar.model.orders import Manner
from engine.rulesets.fanwar.model.state import State, other
from engine.rulesets.fanwar.model.steps import ATTACK, PASS, Exchange, Land, Opening, Step, Walk
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import attacks
from engine.rulesets.fanwar.rules.advantages import modifiers
from engine.rulesets.fanwar.rules.bout import Bout
from engine.rulesets.fanwar.rules.distance import beside
from engine.rulesets.fanwar.rules.log import note
from engine.rulesets.fanwar.rules.movement import bars_way
from engine.rulesets.fanwar.rules.sight import veiled


def owed(state: State, unit: Unit) -> tuple[Unit, list[Step]]:
    """The perimeter attacks that a unit has coming, and the unit with that debt paid."""
    enemies = unit.turn.exposed_to
    crowded = sum(not veiled(state, state.units[enemy]) for enemy in enemies) > 1
    steps: list[Step] = [Opening((enemy,), unit.id, "perimeter", crowded) for enemy in enemies]
    return replace(unit, turn=replace(unit.turn, exposed_to=())), steps


def offer(bout: Bout, step: Opening) -> None:
    if step.cause == "perimeter" and veiled(bout.state, bout[step.target]):
        # Nobody strikes at a unit that is still unseen, and the question alone would give it away.
        return
    willing = [bout[unit] for unit in step.attackers if bout[unit].can_attack and bout[unit].openings != "never"]
    if not willing:
        return
    willing.sort(key=lambda unit: veiled(bout.state, unit))
    first, step = willing[0], replace(step, attackers=tuple(unit.id for unit in willing))
    if first.openings == "always":
        answer(bout, step, ATTACK, Manner())
    elif veiled(bout.state, first) and first.id != bout.exchange.unit:
        _ask_aside(bout, step, first)
    else:
        bout.ask(step, first.id, PASS, ATTACK)


def _ask_aside(bout: Bout, step: Opening, lurker: Unit) -> None:
    """An unseen unit is asked in an exchange of its own, since a pause in the other's action would give it away."""
    state = bout.state
    if (exchange := state.exchanges.get(lurker.id)) is None:
        # Not from the context's counter, where a gap in the ids that players get would show.
        prompt_id = f"{bout.context.seq}-u{list(state.units).index(lurker.id)}"
        flow: Flow[Step] = Flow((step, Land()), (Prompt(prompt_id, lurker.id, step.kind, (PASS, ATTACK), PASS),))
        exchange = Exchange(lurker.id, flow)
    else:
        exchange = replace(exchange, flow=replace(exchange.flow, steps=(*exchange.flow.steps, step, Land())))
    bout.state = replace(state, exchanges=state.exchanges | {lurker.id: exchange})


def answer(bout: Bout, step: Opening, choice: str, manner: Manner) -> None:
    if choice == PASS:
        bout.push(replace(step, attackers=step.attackers[1:]))
        return
    attacker, target = bout[step.attackers[0]], bout[step.target]
    attack = attacks.attack_of(bout.state, attacker, target, manner)
    found = modifiers(attacker, target, manner, joined=step.crowded)
    attacks.declare(bout, attack, step.cause, found)
    attacks.roll_to_hit(bout, attack, step.cause, found, manner.pick)


def walk(bout: Bout, step: Walk) -> None:
    """One space. Perimeter attacks wait for the mover's next action, unless that is to keep moving."""
    state, mover = bout.state, bout[bout.exchange.unit]
    if not step.path or not mover.standing:
        return
    if mover.turn.exposed_to:
        mover, due = owed(state, mover)
        bout.put(mover)
        bout.push(*due, Land(), step)
        return
    ahead, rest = step.path[0], step.path[1:]
    there = next((unit for unit in state.units.values() if unit.at == ahead and unit is not mover), None)
    in_the_way = there is not None and (not rest or bars_way(there, mover))
    if in_the_way or not state.board.can_step(step.at, ahead, diagonals=True):
        # Something that the mover could not see, or that came while the move was paused.
        bout.put(replace(mover, turn=replace(mover.turn, spaces=mover.turn.spaces + len(step.path))))
        note(state, bout.context, mover, "halted", say("{unit} is brought up short.", unit=mover.called))
        return
    enemies = tuple(enemy.id for enemy in beside(state.board, state.team(other(mover.side)), ahead))
    turn = replace(mover.turn, exposed_to=enemies, passed=(*mover.turn.passed, step.at))
    bout.put(replace(mover, at=mover.at if there else ahead, turn=turn))
    bout.push(Walk(ahead, rest))
