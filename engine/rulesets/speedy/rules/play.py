"""One command being carried out: the state so far, and a record of every die, for Hero Points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from engine.core.events import EVERYONE, Event, Style
from engine.core.facts import Fact
from engine.core.flow import Prompt
from engine.core.ruleset import Context
from engine.core.words import Name, Phrase, Wording, say, series
from engine.rulesets.boardless.notation import signed
from engine.rulesets.boardless.roster import controlled, find
from engine.rulesets.boardless.secrets import guarded
from engine.rulesets.speedy.model.questions import Question
from engine.rulesets.speedy.model.stat_block import ATTACKS, FIGURES, SAVES, Modifier
from engine.rulesets.speedy.model.state import State, Thrown
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.rules import figures


class Check(NamedTuple):
    face: int
    total: int
    # Attacks and saves always fail on a 1 and succeed on a 20; skills do not.
    naturals: bool

    def meets(self, difficulty: int) -> bool:
        if self.naturals and self.face in (1, 20):
            return self.face == 20
        return self.total >= difficulty


def _aloud(figure: str, face: int, total: int) -> Wording:
    """A face that decides by itself is told in place of the total, which then counts for nothing."""
    if face == 20 and figure in (*ATTACKS, *SAVES, "stabilise"):
        return say("Natural 20")
    return say("Natural 1") if face == 1 and figure in (*ATTACKS, *SAVES) else total


@dataclass(slots=True)
class Play:
    """When a command is played again, each roll that recurs keeps the faces that it had in `earlier`."""

    state: State
    context: Context
    earlier: list[Thrown] = field(default_factory=list)
    earlier_draws: list[int] = field(default_factory=list)
    rolls: list[Thrown] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)

    def __getitem__(self, unit: str) -> Unit:
        return self.state.units[unit]

    def find(self, text: str) -> Unit:
        return find(self.state.units, text)

    def controlled(self, text: str) -> Unit:
        return controlled(self.state.units, text, self.context.actor)

    def put(self, *units: Unit) -> None:
        self.change(units=self.state.units | {unit.id: unit for unit in units})

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def change_fight(self, **changes: Any) -> None:
        self.change(fight=replace(self.state.fight, **changes))

    def change_research(self, **changes: Any) -> None:
        self.change(research=replace(self.state.research, **changes))

    def tell(
        self, code: str, text: Wording, style: Style = "note", aside: Wording = "", fact: Fact | None = None
    ) -> None:
        self.context.log(Event(code, text, EVERYONE, style, aside=aside, fact=fact))

    def prompt(self, unit: str | None, kind: str, *choices: str) -> Prompt:
        """The last choice is the default."""
        return Prompt(self.context.new_id(), unit, kind, choices, choices[-1])

    def ask(self, question: Question) -> None:
        self.change(questions=(*self.state.questions, question))

    def throw(
        self, who: Name, label: Phrase, sides: tuple[int, ...], check: bool = False, secret: bool = False
    ) -> Thrown:
        roll = next((old for old in self.earlier if (old.who, old.label, old.sides) == (who, label, sides)), None)
        if roll is None:
            faces = tuple(self.context.dice.die(side, f"{who.name} {label}") for side in sides)
            roll = Thrown(who, label, sides, faces, check, secret=secret)
        else:
            self.earlier.remove(roll)
        if sides:
            self.rolls.append(roll)
        return roll

    def die(self, unit: Unit, label: Phrase, sides: int) -> int:
        return self.throw(unit.label, label, (sides,)).faces[0]

    def draw(self, pile: Sequence[str]) -> str:
        index = self.earlier_draws.pop(0) if self.earlier_draws else self.context.dice.draw(range(len(pile)))
        self.draws.append(index)
        return pile[index % len(pile)]

    def total(self, unit: Unit, figure: str) -> int:
        return figures.total(unit, figure, self.state.rules.unlisted_penalty)

    def nerd_bonus(self, unit: str) -> list[Modifier]:
        """Use up the unit's Nerd Bonus, on a roll that they chose to make."""
        bonus = self[unit].nerd_bonus
        if bonus:
            self.put(replace(self[unit], nerd_bonus=0))
        return [(say("Nerd Bonus"), bonus)]

    def check(
        self, unit: Unit, figure: str, extra: Iterable[Modifier] = (), label: Phrase | None = None, text: Wording = ""
    ) -> Check:
        """Roll a d20 and log it. Players get an enemy's total alone: less the die, it would be its figure."""
        label = label or FIGURES[figure].name
        secret = unit.secret and not self.context.show_enemy_dice
        roll = self.throw(unit.label, label, (20,), check=True, secret=secret)
        parts = [*figures.modifiers(unit, figure, self.state.rules.unlisted_penalty), *extra]
        parts = [part for part in (*parts, (say("Hero Point"), roll.shift)) if part[1]]
        bonus = figures.base(unit, figure) + sum(amount for _, amount in parts)
        line = Event("check", text or label, style="row", dice=roll.faces, fact=Fact("roll", amount=20))
        total = roll.faces[0] + bonus
        public = (
            replace(line, dice=(), value=_aloud(figure, roll.faces[0], total)) if secret else replace(line, value=total)
        )
        self.context.log(guarded(unit, replace(line, value=f"{signed(bonus)} = {total}"), public))
        if parts:
            itemised = series(*(series(name, signed(amount), separator=" ") for name, amount in parts))
            self.context.log(Event("modifiers", "", unit.confidants, "row", aside=itemised))
        return Check(roll.faces[0], total, figure in (*ATTACKS, *SAVES))

    def against(self, owner: Unit | None, label: Wording, difficulty: int) -> int:
        """Log a number to beat, for those who may know its owner's figures."""
        audience = owner.confidants if owner else EVERYONE
        self.context.log(Event("difficulty", label, audience, "row", value=difficulty))
        return difficulty
