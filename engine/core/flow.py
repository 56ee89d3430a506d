"""A paused action is plain data: a stack of steps still to run, and the prompts that it waits for."""

from typing import Generic, Self, TypeVar

from engine.core import absences
from engine.core.absences import Absent
from engine.core.copies import frozen
from engine.core.errors import Refusal
from engine.core.reading import spelling
from engine.core.viewer import Viewer
from engine.core.words import say, series

StepT = TypeVar("StepT")


@frozen(slots=True)
class Prompt:
    """A question to whoever controls a unit, or with no unit to the GM."""

    id: str
    unit: str | None
    kind: str
    choices: tuple[str, ...]
    default: str


@frozen()
class Flow(Generic[StepT]):
    """`StepT` is the ruleset's discriminated union of steps. The first step runs next."""

    steps: tuple[StepT, ...] = ()
    prompts: tuple[Prompt, ...] = ()

    @property
    def runnable(self) -> bool:
        return bool(self.steps) and not self.prompts

    def push(self, *steps: StepT) -> Self:
        """Run these next, in the order given."""
        return type(self)(steps + self.steps, self.prompts)

    def pop(self) -> tuple[StepT, Self]:
        return self.steps[0], type(self)(self.steps[1:], self.prompts)

    def ask(self, *prompts: Prompt) -> Self:
        return type(self)(self.steps, self.prompts + prompts)

    def close(self, *prompts: Prompt) -> Self:
        return type(self)(self.steps, tuple(prompt for prompt in self.prompts if prompt not in prompts))

    def answer(self, actor: Viewer, prompt_id: str, choose: str | None) -> tuple[Prompt, str]:
        """The open prompt that the actor answers, and the choice as the prompt spells it."""
        prompt = next((prompt for prompt in self.prompts if prompt.id == prompt_id), None)
        # Another's prompt reads as a closed one, or guessing ids would show who is being asked.
        if prompt is None or not actor.controls(prompt.unit):
            raise Refusal("prompt_closed", say("That question is no longer open to you."))
        choice = prompt.default if choose is None else spelling(prompt.choices, choose)
        if choice is None:
            raise Absent(
                "not_a_choice", absences.CHOICE, say("The choices are: {choices}.", choices=series(*prompt.choices))
            )
        return prompt, choice
