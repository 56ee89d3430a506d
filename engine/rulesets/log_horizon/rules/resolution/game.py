"""One command's working copy of the table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from engine.core import work
from engine.core.copies import replace, with_fields
from engine.core.flow import Prompt
from engine.core.knowledge import Knowledge
from engine.core.memo import kept_with
from engine.core.ruleset import Context
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Question, Step, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.happenings import awaited_besides, awaited_in_stock
from engine.rulesets.log_horizon.rules.queries.options import Option

Taken: TypeAlias = tuple[Option, Orders, Knowledge]


@dataclass(slots=True)
class Chain:
    """What has run since somebody last decided anything. See `chains.py`."""

    # What was left of the command's when it began.
    budget: float = field(default_factory=work.left)
    steps: int = 0
    rounds: int = 0
    # How often each skill was found running, by its name and its user.
    suspects: dict[tuple[str, str], int] = field(default_factory=dict)
    # The names of the skills that were stopped, and of those that the log has named.
    stopped: tuple[str, ...] = ()
    told: tuple[str, ...] = ()


@dataclass(slots=True)
class Game:
    state: State
    context: Context
    # With nobody at the table, this answers for everyone as each window opens, and so none needs prompts.
    pilot: Callable[[State, Window, Unit], Taken | None] | None = None
    # What the step now running has set off. It runs before the steps that were already waiting.
    set_off: list[Step] = field(default_factory=list)
    # While `flow.finish` runs: the steps that wait, the next one last, and the prompts that stop them.
    waiting: list[Step] = field(default_factory=list)
    prompts: tuple[Prompt, ...] = ()
    chain: Chain = field(default_factory=Chain)
    # The skills, items and props for which `awaits` was worked out, and its result.
    _awaited: tuple[object, object, object, frozenset[str]] = (None, None, None, frozenset())

    def awaits(self, need: str) -> bool:
        """See `happenings.waits`. What a command bestows comes from what is counted here, so once is enough."""
        state, known = self.state, self._awaited
        if known[0] is not state.skills or known[1] is not state.items or known[2] is not state.props:
            stock = state.skills, state.items, state.props
            found = kept_with(state, awaited_in_stock, stock)
            # An effect may outlast the skill that it came from.
            if held := [one.effect for unit in state.units.values() for one in unit.lasting]:
                found = kept_with(state, awaited_besides, (found, held))
            known = self._awaited = (*stock, found | known[3] if known[3] else found)
        return need in known[3]

    def unit(self, unit_id: str) -> Unit:
        return self.state.units[unit_id]

    def change_state(self, **changes: Any) -> None:
        self.state = with_fields(self.state, changes)

    def change(self, unit_id: str, **changes: Any) -> Unit:
        units = self.state.units
        unit = with_fields(units[unit_id], changes)
        self.state = with_fields(self.state, {"units": units | {unit_id: unit}})
        return unit

    def change_round(self, **changes: Any) -> None:
        self.state = with_fields(self.state, {"round": with_fields(self.state.round, changes)})

    @property
    def action(self) -> Action:
        return self.state.actions[-1]

    def change_action(self, depth: int = -1, **changes: Any) -> None:
        actions = list(self.state.actions)
        actions[depth] = with_fields(actions[depth], changes)
        self.state = with_fields(self.state, {"actions": tuple(actions)})

    def change_blow(self, index: int, depth: int = -1, **changes: Any) -> Blow:
        blows = list(self.state.actions[depth].blows)
        blows[index] = with_fields(blows[index], changes)
        self.change_action(depth, blows=tuple(blows))
        return blows[index]

    def then(self, *steps: Step) -> None:
        self.set_off += steps

    def _new_question(self) -> str:
        """One command may ask the same unit about two threads, and their prompts must differ."""
        asked = str(self.context.seq)
        if self.state.aside:
            taken = {step.asked for one in self.state.aside for step in one.flow.steps if isinstance(step, Question)}
            while asked in taken:
                asked += "b"
        return asked

    def ask(self, question: Step, prompts: Iterable[tuple[str | None, str, tuple[str, ...], str]]) -> None:
        """Pause on this step. Each prompt is a unit, a kind, its choices and its default."""
        assert isinstance(question, Question) and not self.set_off
        asked = question.asked or self._new_question()
        self.waiting.append(question if question.asked else replace(question, asked=asked))
        self.prompts = tuple([Prompt(f"{asked}-{p[1]}-{p[0] or ''}", *p) for p in prompts])
