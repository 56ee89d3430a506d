"""Each kind of thing that can be chosen, and the commands that carry it out."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import product

from engine.core.choices import Answer, Choice
from engine.core.knowledge import Knowledge
from engine.core.looks import Side
from engine.core.reading import Json
from engine.rulesets.speedy.model.research import CATEGORIES, SHELVES
from engine.rulesets.speedy.model.stat_block import CHECKS
from engine.rulesets.speedy.model.state import Stance, State
from engine.rulesets.speedy.model.units import MANOEUVRES, Attack, Plan
from engine.rulesets.speedy.rules import hero_points, research
from engine.rulesets.speedy.rules.combat import declarations
from engine.rulesets.speedy.rules.hero_points import SHIFTS, Change


@dataclass(frozen=True, slots=True)
class Declare(Choice[State]):
    """An action, or one attack, before it is aimed. With a manoeuvre it stands for them all."""

    unit: str
    plan: Plan

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        unit, plan = state.units[self.unit], self.plan
        fields: Json = {"do": "declare", "unit": unit.id, "action": plan.action}
        if plan.attack:
            fields["attack"] = plan.attack.name or declarations.UNARMED
        targets = declarations.targets(state, unit, plan)
        aims: list[Json] = [] if plan.action in declarations.AIMED else [{}]
        aims += ({"targets": [target.id]} for target in targets)
        for manner in self._manners(state):
            yield from (fields | manner | aim for aim in aims)
        for target in targets if plan.attack else ():
            yield from (fields | {"targets": [target.id], "part": part} for part in target.parts)

    def _manners(self, state: State) -> Iterator[Json]:
        plan = self.plan
        if plan.manoeuvre:
            yield from ({"manoeuvre": name} for name in MANOEUVRES)
            return
        yield {}
        if plan.spell_level is not None:
            yield {"defensively": True}
        hindered = declarations.action_objections(state, state.units[self.unit], replace(plan, full=True))
        if (plan.attack or plan.action == "other") and not any(hindered):
            yield {"full": True}


@dataclass(frozen=True, slots=True)
class Resolve(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "resolve", "unit": self.unit}


@dataclass(frozen=True, slots=True)
class TakeStance(Choice[State]):
    side: Side
    stance: Stance

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "stance", "side": self.side, "stance": self.stance}


@dataclass(frozen=True, slots=True)
class NextRound(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "next_round"}


@dataclass(frozen=True, slots=True)
class RollCheck(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        return ({"do": "check", "unit": self.unit, "check": figure} for figure in CHECKS)


@dataclass(frozen=True, slots=True)
class SpendHeroPoint(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        if (moment := state.moment) is None:
            return
        for number, roll in enumerate(moment.rolls, 1):
            for use, die in product(SHIFTS, range(1, len(roll.faces) + 1)):
                if not any(hero_points.change_objections(moment, change := Change(use, number, die))):
                    yield {"do": "hero_point", "unit": self.unit, "moment": moment.id} | change._asdict()


@dataclass(frozen=True, slots=True)
class Operate(Choice[State]):
    patient: str
    part: str

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "surgery", "unit": self.unit, "patient": self.patient, "part": self.part}


@dataclass(frozen=True, slots=True)
class PassTime(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "pass_time"}


@dataclass(frozen=True, slots=True)
class Study(Choice[State]):
    """Four hours on one goal."""

    unit: str
    goal: str

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        helpers = research.willing(state.research, self.goal)
        for librarian, support, category, die in product(("", *helpers), (False, True), CATEGORIES, SHELVES):
            search = research.Search(self.goal, category, die, support, librarian)
            if not any(research.search_objections(state.research, search)):
                yield {"do": "research", "unit": self.unit} | asdict(search)


@dataclass(frozen=True, slots=True)
class Visit(Choice[State]):
    """With no library, the party leaves."""

    library: str | None

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "visit", "library": self.library}


@dataclass(frozen=True, slots=True)
class NextSearch(Choice[State]):
    days: int

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "next_search", "days": self.days}


@dataclass(frozen=True, slots=True)
class Switch(Answer[State]):
    attack: Attack

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        name = self.attack.name or declarations.UNARMED
        yield {"do": "answer", "prompt": self.prompt, "choose": self.choose, "attack": name}


@dataclass(frozen=True, slots=True)
class ReturnDie(Answer[State]):
    # Best first.
    dice: tuple[str, ...]

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        return ({"do": "answer", "prompt": self.prompt, "choose": self.choose, "die": die} for die in self.dice)
