"""One command's working copy of the table, and the loop that runs its steps."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import Audience, Event
from engine.core.flow import Prompt
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action, Blow, Step
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

Run = Callable[["Game", Step], None]
R = TypeVar("R", bound=Run)
_STEPS: dict[str, Run] = {}


def step(run: R) -> R:
    """Lets a `Step` name this function. Saved games hold the name, so it must stay."""
    _STEPS[run.__name__] = run
    return run


def to(run: Run, unit: str = "", word: str = "", number: int = 0, **more: Any) -> Step:
    """The step that will run this function."""
    return Step(run.__name__, unit, word, number, **more)


@dataclass(slots=True)
class Game:
    state: State
    context: Context
    # What the step now running has set off. It runs before the steps that were already waiting.
    _next: list[Step] = field(default_factory=list)

    def unit(self, unit_id: str) -> Unit:
        return self.state.units[unit_id]

    def change(self, unit_id: str, **changes: Any) -> Unit:
        unit = replace(self.unit(unit_id), **changes)
        self.state = self.state.with_unit(unit)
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

    def log(self, event: Event, audience: Audience | None = None) -> None:
        self.context.log(replace(event, audience=audience) if audience else event)

    def then(self, *steps: Step) -> None:
        self._next += steps

    def ask(self, question: Step, prompts: Iterable[tuple[str | None, str, tuple[str, ...], str]]) -> None:
        """Pause on this step. Each prompt is a unit, a kind, its choices and its default."""
        assert not self._next
        question = question if question.asked else replace(question, asked=str(self.context.seq))
        asked = (Prompt(f"{question.asked}-{p[1]}-{p[0] or ''}", *p) for p in prompts)
        self.state = replace(self.state, flow=self.state.flow.push(question).ask(*asked))

    def finish(self) -> State:
        """Run until nothing is left to do or somebody is asked."""
        for _ in range(limits.STEPS * 2):
            flow = self.state.flow.push(*self._next) if self._next else self.state.flow
            self._next = []
            if not flow.runnable:
                return self.state if flow is self.state.flow else replace(self.state, flow=flow)
            next_step, flow = flow.pop()
            self.state = replace(self.state, flow=flow)
            _STEPS[next_step.do](self, next_step)
        raise Refusal("endless", say("These effects set each other off without end."))


def begins(action: Action) -> Step:
    return Step("begin", action=action)


def opens(window: str, subject: str = "", other: str = "", slot: int = -1, **more: Any) -> Step:
    """A window of `acting/windows.py`, about the subject and the other party."""
    return Step("window", subject, window, slot, other, **more)
