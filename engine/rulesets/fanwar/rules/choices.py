"""The kinds of thing that a unit or the GM can choose to do, and the commands that carry each out."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.choices import Answer, Choice
from engine.core.knowledge import Knowledge
from engine.core.looks import Side
from engine.core.reading import Json
from engine.rulesets.fanwar.model.cards import CombatCard
from engine.rulesets.fanwar.model.orders import AttackOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.rules import hands, movement, targeting


@dataclass(frozen=True, slots=True)
class StartFight(Choice[State]):
    first: Side

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "start", "first": self.first}


@dataclass(frozen=True, slots=True)
class EndFight(Choice[State]):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "end_fight"}


@dataclass(frozen=True, slots=True)
class UnitChoice(Choice[State]):
    unit: str


@dataclass(frozen=True, slots=True)
class Strike(UnitChoice):
    """A plain attack on an enemy. What the map cannot show, such as a Hack, is the attacker's to add."""

    arrows: int = 0
    card: CombatCard | None = None

    @property
    def order(self) -> AttackOrder:
        return AttackOrder(unit=self.unit, arrows=self.arrows, card=self.card.id if self.card else None)

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        order = self.order
        for target in targeting.targets(state, knowledge, state.units[self.unit], order):
            yield {"do": "attack", **order.model_dump(exclude_defaults=True), "targets": [target.id]}


@dataclass(frozen=True, slots=True)
class Move(UnitChoice):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        unit = state.units[self.unit]
        survey = movement.Survey.of(state, knowledge, unit)
        for square in survey.reach(unit.at, movement.farthest(unit)) if unit.at else ():
            if square != unit.at and square not in survey.taken:
                yield {"do": "move", "unit": self.unit, "square": str(square)}


@dataclass(frozen=True, slots=True)
class MoveShield(UnitChoice):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        for first in state.units[self.unit].gear.shield_starts:
            yield {"do": "guard", "unit": self.unit, "first": first}


@dataclass(frozen=True, slots=True)
class OtherAction(UnitChoice):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "use", "unit": self.unit}


@dataclass(frozen=True, slots=True)
class BeReady(UnitChoice):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "ready", "unit": self.unit}


@dataclass(frozen=True, slots=True)
class Retrieve(UnitChoice):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "retrieve", "unit": self.unit}


@dataclass(frozen=True, slots=True)
class Wait(UnitChoice):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "standby", "unit": self.unit}


@dataclass(frozen=True, slots=True)
class EndTurn(UnitChoice):
    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "end_turn", "unit": self.unit}


@dataclass(frozen=True, slots=True)
class EndAllTurns(UnitChoice):
    """For every unit of the same seat that has yet to finish."""

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "end_turn"}


@dataclass(frozen=True, slots=True)
class PlayCard(UnitChoice):
    """A red card that makes no attack."""

    card: CombatCard

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "play", "unit": self.unit, "card": self.card.id}


@dataclass(frozen=True, slots=True)
class Draw(Choice[State]):
    """All the cards that a hand is owed, in any mix."""

    holder: str
    count: int

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        for red in range(self.count + 1):
            if not any(hands.draw_objections(state, self.holder, red, self.count - red)):
                yield {"do": "draw", "unit": self.unit, "attack": red, "defence": self.count - red}


@dataclass(frozen=True, slots=True)
class Discard(Choice[State]):
    """Offered while a hand is over its limit."""

    holder: str
    limit: int

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        for card in dict.fromkeys(hands.hand_of(state, self.holder).cards):
            yield {"do": "discard", "unit": self.unit, "card": card}


@dataclass(frozen=True, slots=True)
class PickNumber(Answer[State]):
    number: int

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "answer", "prompt": self.prompt, "choose": self.choose, "pick": self.number}


@dataclass(frozen=True, slots=True)
class BlueCard(Answer[State]):
    card: CombatCard

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "answer", "prompt": self.prompt, "choose": self.choose, "card": self.card.id}
