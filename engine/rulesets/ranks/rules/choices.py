"""Who is to act, what they can do, and how the fight has come out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from engine.core.choices import Answer, Choice, Outcome
from engine.core.flow import Prompt
from engine.core.knowledge import Knowledge
from engine.core.reading import Json
from engine.core.words import Wording, say
from engine.rulesets.boardless.choices import EndFight, EndTurn, StartFight, victor, why_not
from engine.rulesets.boardless.members import SIDES
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import STATS, Attack, Unit
from engine.rulesets.ranks.rules import attacks, initiative, turns


@dataclass(frozen=True, slots=True)
class RollInitiative(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "initiative", "unit": self.unit}


@dataclass(frozen=True, slots=True)
class RollStat(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        return ({"do": "check", "unit": self.unit, "stat": stat} for stat in STATS)


@dataclass(frozen=True, slots=True)
class MakeAttack(Choice[State]):
    unit: str
    attack: Attack

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        """Single attacks first. Several can be spread over as many targets, in any order."""
        unit, attack = state.units[self.unit], self.attack
        reachable = [other.id for other in attacks.in_reach(state, unit, attack)]
        fields = {"do": "attack", "unit": unit.id, "kind": attack.kind, "attack": attack.name}
        most = attacks.most_attacks(unit, attack)
        for spread in range(1, most + 1):
            for count in range(spread, most + 1):
                yield from (fields | {"count": count, "targets": list(ids)} for ids in permutations(reachable, spread))


@dataclass(frozen=True, slots=True)
class CounterWith(Answer[State]):
    attack: Attack

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "answer", "prompt": self.prompt, "choose": self.choose, "attack": self.attack.name}


def outcome(state: State) -> Outcome | None:
    return victor(side for side in SIDES if state.standing(side)) if state.decided else None


def to_act(state: State) -> tuple[str | None, ...]:
    if state.flow.prompts:
        return tuple(prompt.unit for prompt in state.flow.prompts)
    return (None if state.decided else state.active,)


def choices(state: State, unit_id: str | None, knowledge: Knowledge) -> Iterator[Choice[State]]:
    """No choice rests on a secret, so they are the same whatever is known."""
    if unit_id is None:
        if not state.fighting:
            yield StartFight(None, why_not=why_not(turns.start_objections(state)))
        elif state.decided:
            yield EndFight(None)
        return
    unit = state.units[unit_id]
    for prompt in state.flow.prompts:
        if prompt.unit == unit_id:
            yield from answers(state, prompt)
    if state.fighting:
        for attack in attacks.arsenal(unit):
            yield MakeAttack(unit_id, attack, why_not=_against(state, unit, attack))
        yield EndTurn(unit_id, why_not=why_not(turns.turn_objections(state, unit)))
    else:
        yield RollInitiative(unit_id, why_not=why_not(initiative.initiative_objections(unit)))
    yield RollStat(unit_id)


def answers(state: State, prompt: Prompt) -> Iterator[Answer[State]]:
    for choose in prompt.choices:
        if choose == "counter":
            melee = (attack for attack in attacks.arsenal(state.units[prompt.unit or ""]) if attack.kind == "melee")
            yield from (CounterWith(prompt.unit, prompt.id, choose, attack) for attack in melee)
        else:
            yield Answer(prompt.unit, prompt.id, choose)


def _against(state: State, unit: Unit, attack: Attack) -> Wording | None:
    if reason := why_not(attacks.attacker_objections(state, unit, attack)):
        return reason
    return None if attacks.in_reach(state, unit, attack) else say("Nobody is in reach.")
