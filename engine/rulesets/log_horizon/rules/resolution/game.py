"""One command's working copy of the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from engine.core.copies import replace
from engine.core.flow import Prompt
from engine.core.ruleset import Context
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Question, Step
from engine.rulesets.log_horizon.model.units import Unit


@dataclass(slots=True)
class Game:
    state: State
    context: Context
    # What the step now running has set off. It runs before the steps that were already waiting.
    set_off: list[Step] = field(default_factory=list)
    # While `flow.finish` runs: the steps that wait, the next one last, and the prompts that stop them.
    waiting: list[Step] = field(default_factory=list)
    prompts: tuple[Prompt, ...] = ()

    def unit(self, unit_id: str) -> Unit:
        return self.state.units[unit_id]

    def change_state(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def change(self, unit_id: str, **changes: Any) -> Unit:
        units = self.state.units
        unit = replace(units[unit_id], **changes)
        self.state = replace(self.state, units=units | {unit_id: unit})
        return unit

    def change_round(self, **changes: Any) -> None:
        self.state = replace(self.state, round=replace(self.state.round, **changes))

    @property
    def action(self) -> Action:
        return self.state.actions[-1]

    def change_action(self, depth: int = -1, **changes: Any) -> None:
        actions = list(self.state.actions)
        actions[depth] = replace(actions[depth], **changes)
        self.state = replace(self.state, actions=tuple(actions))

    def change_blow(self, index: int, depth: int = -1, **changes: Any) -> Blow:
        blows = list(self.state.actions[depth].blows)
        blows[index] = replace(blows[index], **changes)
        self.change_action(depth, blows=tuple(blows))
        return blows[index]

    def then(self, *steps: Step) -> None:
        self.set_off += steps

    def ask(self, question: Step, prompts: Iterable[tuple[str | None, str, tuple[str, ...], str]]) -> None:
        """Pause on this step. Each prompt is a unit, a kind, its choices and its default."""
        assert isinstance(question, Question) and not self.set_off
        asked = question.asked or str(self.context.seq)
        self.waiting.append(question if question.asked else replace(question, asked=asked))
        self.prompts = tuple([Prompt(f"{asked}-{p[1]}-{p[0] or ''}", *p) for p in prompts])
