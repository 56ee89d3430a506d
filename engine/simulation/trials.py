"""One scene, made ready to be fought many times with the autopilot on both sides."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from engine.core import saves
from engine.core.autopilot import Fighter, FightRecord, Play
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.registry import find
from engine.core.ruleset import AnyRuleset, Autopilot, Context, Library
from engine.core.viewer import GM
from engine.core.words import say


def _autopilot(ruleset: AnyRuleset) -> Autopilot[Any]:
    if ruleset.autopilot is None:
        raise Refusal("no_autopilot", say("{game} has no autopilot, so it cannot be simulated.", game=ruleset.title))
    return ruleset.autopilot


@dataclass(frozen=True)
class Trial:
    """Plain data, so that it can be sent to another process."""

    ruleset: str
    records: saves.Records
    fighters: tuple[Fighter, ...]
    party: Play = "skilled"
    # For what is summoned.
    library: Library = field(default_factory=dict)

    @classmethod
    def of(cls, ruleset: AnyRuleset, state: object, party: Play = "skilled", library: Library | None = None) -> Self:
        """A fight under way goes on from where it is. Raises Refusal for a scene that cannot be fought."""
        autopilot = _autopilot(ruleset)
        state = autopilot.ready(state)
        return cls(ruleset.id, saves.brief(state), autopilot.fighters(state, library or {}), party, library or {})

    def played(self, party: Play) -> Self:
        """The same scene, with what has been read and worked out for it."""
        other = replace(self, party=party)
        other.__dict__["state"] = self.state
        return other

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in self.__dict__.items() if name != "state"}

    @cached_property
    def state(self) -> Any:
        ruleset = find(self.ruleset)
        return _autopilot(ruleset).ready(saves.load(ruleset.state_type, self.records))

    def _fight(self, seed: int, logged: bool) -> tuple[Generator[Any, None, FightRecord], list[Event]]:
        # Past any entry of a live table, whose effects and prompts are numbered by theirs.
        context = Context(GM, Dice(Random(seed)), 10**9, library=self.library, unlogged=not logged)
        return _autopilot(find(self.ruleset)).fight(self.state, context, self.party, seed), context.events

    def record(self, seed: int) -> FightRecord:
        fight, _ = self._fight(seed, logged=False)
        try:
            while True:
                next(fight)
        except StopIteration as end:
            record: FightRecord = end.value
            return record

    def replay(self, seed: int) -> Iterator[tuple[Any, tuple[Event, ...]]]:
        """The state after each command of that fight, with what the command logged."""
        fight, events = self._fight(seed, logged=True)
        for state in fight:
            yield state, tuple(events)
            events.clear()
