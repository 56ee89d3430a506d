"""Playing an encounter file's steps with no server, as the GM but without overruling anything."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.dice import Dice, ScriptedDice, WrongDice
from engine.core.errors import Refusal, WrongTarget
from engine.core.events import Event
from engine.core.flow import Prompt
from engine.core.reading import Document, Id, Json, Number, fold, invalid, spelling, split_off
from engine.core.ruleset import Context
from engine.core.shipped import reworded
from engine.core.viewer import GM
from engine.core.words import say
from engine.formats.encounter import read_encounter
from engine.table import commands
from engine.table import state as tables
from engine.table.chat.commands import rolls
from engine.table.state import Table

_PROMPTS_PER_STEP = 2_000


class _Script(Document):
    dice: Annotated[tuple[Number, ...], Field(max_length=limits.STEPS)] | None = None
    answers: Annotated[tuple[Json, ...], Field(max_length=limits.UNITS)] = ()


class _Answer(Document):
    unit: Id | None = None
    choose: Id

    def fits(self, prompt: Prompt) -> bool:
        same_unit = fold(self.unit or "") == fold(prompt.unit or "")
        return same_unit and spelling(prompt.choices, self.choose) is not None


@dataclass
class Rehearsal:
    """A table with its journal in memory."""

    entries: list[tuple[Table, tuple[Event, ...]]]
    source: Random = field(default_factory=Random)

    @property
    def table(self) -> Table:
        return self.entries[-1][0]

    @property
    def state(self) -> object:
        return self.table.live_state

    def records_at(self, seq: int) -> Mapping[str, str]:
        return tables.dump(self.entries[seq][0])

    def events_at(self, seq: int) -> Sequence[Event]:
        return self.entries[seq][1] if 0 <= seq < len(self.entries) else ()

    def run(self, command: Json, context: Context) -> None:
        context.seq, context.past = len(self.entries), self
        context.dice.rolled.clear()
        context.dice.drawn.clear()
        table = commands.apply(self.table, command, context)
        self.entries.append((table, tuple(context.events)))

    def step(self, step: Json, place: str = "") -> list[Event]:
        """Run a command and answer its prompts. A refusal anywhere in it takes all of it back."""
        script, command = split_off(_Script, step, place)
        answers = [split_off(_Answer, answer, f"{place}.answers") for answer in script.answers]
        dice = Dice(self.source) if script.dice is None else ScriptedDice(self.source, script.dice)
        start = len(self.entries)
        try:
            self.run(command, Context(GM, dice))
            self._answer_all(answers, dice)
        except Refusal as refusal:
            del self.entries[start:]
            raise StepRefused(refusal) from None
        if dice.waiting:
            raise WrongDice(f"too many dice: {len(dice.waiting)} of the {len(script.dice or ())} given are not rolled")
        return [event for _, events in self.entries[start:] for event in events]

    def _answer_all(self, answers: list[tuple[_Answer, Json]], dice: Dice) -> None:
        for _ in range(_PROMPTS_PER_STEP):
            prompts = self.table.ruleset.prompts(self.state)
            if not prompts:
                return
            self._answer(prompts[0], answers, dice)
        raise Refusal("endless", say("The questions never end: nobody's turn opens."))

    def _answer(self, prompt: Prompt, answers: list[tuple[_Answer, Json]], dice: Dice) -> None:
        default = {"do": "answer", "prompt": prompt.id}
        for answer, fields in [pair for pair in answers if pair[0].fits(prompt)]:
            # One that names another target waits for the prompt about that one.
            with suppress(WrongTarget):
                self.run(fields | default | {"choose": answer.choose}, Context(GM, dice))
                answers.remove((answer, fields))
                return
        self.run(default, Context(GM, dice))


class StepRefused(Exception):
    """The rules refused a step, as opposed to the step being unreadable."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.code = refusal.code


def play(document: Json, source: Random) -> Json:
    """The GM's report after the steps, with `refused` and `rolls`. Raises Refusal for a file that cannot be played."""
    encounter = read_encounter(document)
    rehearsal = Rehearsal([(tables.new_table(encounter), ())], source)
    refused: list[Json] = []
    rolled: list[Json] = []
    for number, step in enumerate(encounter.steps, 1):
        place = f"steps[{number}]"
        try:
            rolled += ({"step": number} | roll for roll in rolls(rehearsal.step(step, place)))
        except StepRefused as refusal:
            refused.append({"step": number, "code": refusal.code, "message": str(refusal)})
        except WrongDice as fault:
            raise invalid(f"step {number}", str(fault)) from None
    report: Json = reworded(encounter.ruleset.report(rehearsal.state, GM))
    return report | {"refused": refused, "rolls": rolled}
