"""One scene, played from its legal choices."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, Self

from engine.core.choices import Choice, Outcome
from engine.core.dice import Dice
from engine.core.events import Event
from engine.core.knowledge import EVERYTHING
from engine.core.reading import Json
from engine.core.ruleset import AnyRuleset, Context
from engine.core.viewer import GM
from engine.formats.encounter import read_encounter

# A long move has thousands of squares, and any of the first will do for chance.
_MOST_WAYS = 200


@dataclass(slots=True)
class Fight:
    """Every command is the GM's, under the rules."""

    ruleset: AnyRuleset
    state: Any
    random: Random
    played: int = 0

    @classmethod
    def of(cls, document: Json, seed: int | None = None) -> Self:
        """From an encounter file."""
        encounter = read_encounter(document)
        return cls(encounter.ruleset, encounter.state, Random(seed))

    def to_act(self) -> tuple[str | None, ...]:
        return self.ruleset.to_act(self.state)

    def legal_choices(self, unit: str | None) -> Iterator[Choice[Any]]:
        return (choice for choice in self.ruleset.choices(self.state, unit, EVERYTHING) if choice.legal)

    def commands(self, choice: Choice[Any]) -> Iterator[Json]:
        return choice.commands(self.state, EVERYTHING)

    def outcome(self) -> Outcome | None:
        return self.ruleset.outcome(self.state)

    def play(self, command: Json) -> list[Event]:
        """Raises Refusal, and then nothing has changed."""
        context = Context(GM, Dice(self.random), self.played + 1)
        self.state = self.ruleset.apply(self.state, command, context)
        self.played += 1
        return context.events

    def random_command(self, random: Random, *only: str | None) -> Json:
        """Any legal command of anyone who is to act, or only of these."""
        units = only or self.to_act()
        for unit in random.sample(units, len(units)):
            choices = list(self.legal_choices(unit))
            for choice in random.sample(choices, len(choices)):
                if commands := list(islice(self.commands(choice), _MOST_WAYS)):
                    return random.choice(commands)
        raise LookupError(f"none of {units} has a legal choice")
