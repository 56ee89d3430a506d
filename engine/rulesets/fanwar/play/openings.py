"""Attacks out of turn: on a unit that steps alongside, or that rolls a natural 1."""

from dataclasses import replace

from engine.rulesets.fanwar.advantages import Manner, modifiers
from engine.rulesets.fanwar.ground import beside
from engine.rulesets.fanwar.play import strikes
from engine.rulesets.fanwar.play.bout import Bout
from engine.rulesets.fanwar.sight import note
from engine.rulesets.fanwar.state import other
from engine.rulesets.fanwar.steps import Land, Opening, Step, Walk
from engine.rulesets.fanwar.units import Unit
from engine.words import say

ATTACK, PASS = "attack", "pass"


def owed(unit: Unit) -> tuple[Unit, list[Step]]:
    """The perimeter attacks that a unit has coming, and the unit with that debt paid."""
    enemies = unit.turn.exposed_to
    steps: list[Step] = [Opening((enemy,), unit.id, "perimeter", crowded=len(enemies) > 1) for enemy in enemies]
    return replace(unit, turn=replace(unit.turn, exposed_to=())), steps


def offer(bout: Bout, step: Opening) -> None:
    willing = tuple(unit for unit in step.attackers if bout[unit].can_attack and bout[unit].openings != "never")
    if not willing:
        return
    step = replace(step, attackers=willing)
    if bout[willing[0]].openings == "always":
        answer(bout, step, ATTACK, Manner())
    else:
        bout.ask(step, willing[0], PASS, ATTACK)


def answer(bout: Bout, step: Opening, choice: str, manner: Manner) -> None:
    if choice == PASS:
        bout.push(replace(step, attackers=step.attackers[1:]))
        return
    attacker, target = bout[step.attackers[0]], bout[step.target]
    attack = strikes.attack_of(bout.state, attacker, target, manner)
    found = modifiers(attacker, target, manner, joined=step.crowded)
    strikes.declare(bout, attack, step.cause, found)
    strikes.roll_to_hit(bout, attack, step.cause, found, manner.pick)


def walk(bout: Bout, step: Walk) -> None:
    """One space. Perimeter attacks wait for the mover's next action, unless that is to keep moving."""
    state, mover = bout.state, bout[bout.exchange.unit]
    if not step.path or not mover.standing:
        return
    if mover.turn.exposed_to:
        mover, attacks = owed(mover)
        bout.put(mover)
        bout.push(*attacks, Land(), step)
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


def bars_way(unit: Unit, mover: Unit) -> bool:
    return unit.standing and (unit.side != mover.side or not unit.lets_allies_pass)
