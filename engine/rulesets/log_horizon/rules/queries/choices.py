"""Who is to act, what they can do, and who has won. Each choice is judged by the checks that its command meets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.board import Square
from engine.core.choices import Answer, Choice, Outcome
from engine.core.errors import Refusal
from engine.core.flow import Prompt
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.memo import per_table
from engine.core.reading import Json
from engine.core.words import Name, Wording
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT
from engine.rulesets.log_horizon.model.steps import Placement, Steering, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.aims import aims, with_options
from engine.rulesets.log_horizon.rules.queries.cures import SHAKEN_OFF, endable, objections_to_cure, seals
from engine.rulesets.log_horizon.rules.queries.declaration import busy, opening_orders, prepared, why_not
from engine.rulesets.log_horizon.rules.queries.initiative import objections_to_standby, tied_with_active
from engine.rulesets.log_horizon.rules.queries.options import Option, declare_option
from engine.rulesets.log_horizon.rules.queries.questions import course_of
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sites import sites
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by, asking, open_prompts
from engine.rulesets.log_horizon.rules.queries.usable import Usable, usables
from engine.rulesets.log_horizon.rules.queries.veils import as_known
from engine.rulesets.log_horizon.rules.queries.windows import options


@dataclass(frozen=True, slots=True)
class UseAction(Choice[State]):
    """A skill, an item, a prop or a basic action. With an `option` it answers that prompt."""

    unit: str
    usable: Usable
    prompt: str = ""
    option: Option | None = None

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        return (command for command, _ in self.declarations(state, knowledge))

    def declarations(self, state: State, knowledge: Knowledge) -> Iterator[tuple[Json, Action]]:
        """Each command, with the action that it would begin."""
        state = as_known(state, knowledge)
        state = asking(state, self.prompt) if self.option else as_met_by(state, self.unit)
        unit, option = state.units[self.unit], self.option or Option(self.usable.id, self.usable)
        head = (
            {"do": "answer", "prompt": self.prompt, "choose": option.id}
            if self.option
            else {"do": "use", "unit": self.unit, "action": option.id}
        )
        unit = state.units[option.user or self.unit]
        bare = prepared(state, unit, self.usable, opening_orders(state, unit, self.usable), option.occasion)
        for aimed in [{}] if option.orders else aims(Aim.of(acting(state, bare), bare, knowledge)):
            for fields in with_options(state, unit, self.usable, aimed):
                action, faults = declare_option(state, knowledge, unit, option, Orders.model_validate(fields))
                if not faults:
                    yield head | fields, action


@dataclass(frozen=True, slots=True)
class Cure(Choice[State]):
    """`means` is Minor, Major, Instant or Fate."""

    unit: str
    status: str
    means: str

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "cure", "unit": self.unit, "status": self.status, "with": self.means}


@dataclass(frozen=True, slots=True)
class Proceeding(Choice[State]):
    """What moves the fight on, and needs nothing more said."""

    do: Literal["start", "end_turn", "standby", "go_first"]

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": self.do, "unit": self.unit} if self.unit else {"do": self.do}


@dataclass(frozen=True, slots=True)
class PickSquare(Answer[State]):
    """Where a move that an effect gives ends, or where something is placed."""

    def squares(self, state: State, knowledge: Knowledge) -> list[Square]:
        state = asking(state, self.prompt)
        question = state.flow.steps[0]
        if isinstance(question, Placement):
            return sites(state, question, knowledge)
        assert isinstance(question, Steering)
        course = course_of(state, question, knowledge)
        return course.ends(course.reachable())

    def commands(self, state: State, knowledge: Knowledge) -> Iterator[Json]:
        head = {"do": "answer", "prompt": self.prompt, "choose": self.choose}
        yield from [head | {"square": str(square)} for square in self.squares(state, knowledge)] or [head]


def to_act(state: State) -> tuple[str | None, ...]:
    return tuple([prompt.unit for prompt in open_prompts(state)]) or (state.round.active,)


def choices(state: State, unit_id: str | None, known: Knowledge) -> Iterator[Choice[State]]:
    state = as_known(state, known)
    asked = [prompt for prompt in open_prompts(state) if prompt.unit == unit_id]
    for prompt in asked:
        yield from answers(asking(state, prompt.id), prompt)
    if unit_id is None:
        if not (state.fighting or state.flow.prompts):
            yield Proceeding(None, "start")
        return
    state, unit = as_met_by(state, unit_id), state.units[unit_id]
    offered = {choice for prompt in asked for choice in prompt.choices}
    yield from (use_of(state, unit, usable) for usable in usables(state, unit) if usable.id not in offered)
    yield from cures(state, unit)
    yield from turn_choices(state, unit)


def answers(state: State, prompt: Prompt) -> Iterator[Answer[State] | UseAction]:
    question, found = state.flow.steps[0], {}
    if isinstance(question, Window) and prompt.unit:
        found = {option.id: option for option in options(state, question, state.units[prompt.unit])}
    for choice in prompt.choices:
        if (option := found.get(choice)) and option.usable and prompt.unit:
            yield UseAction(prompt.unit, option.usable, prompt.id, option)
        elif isinstance(question, Steering | Placement) and choice in ("move", "place"):
            yield PickSquare(prompt.unit, prompt.id, choice)
        # A change to the character in another scene may have closed a choice since it was offered.
        elif option or choice == prompt.default or not isinstance(question, Window):
            yield Answer(prompt.unit, prompt.id, choice)


def _first(objections: Iterator[Refusal]) -> Wording | None:
    return next((objection.reason for objection in objections), None)


def _waiting(state: State) -> Wording | None:
    return busy().reason if state.flow.prompts else None


def use_of(state: State, unit: Unit, usable: Usable) -> UseAction:
    if state.round.active != unit.id and usable.skill.timing in TURN_TIMINGS and state.fighting:
        return out_of_turn(unit.id, unit.name, unit.side, usable)
    objection = busy() if state.flow.prompts else why_not(state, unit, usable)
    return UseAction(unit.id, usable, why_not=objection.reason if objection else None)


@per_table
def out_of_turn(unit_id: str, name: str, side: str, usable: Usable) -> UseAction:
    return UseAction(unit_id, usable, why_not=timing.not_their_turn(Name(name, side)).reason)


def cures(state: State, unit: Unit) -> Iterator[Cure]:
    held = dict.fromkeys(status.name for status in unit.statuses)
    bad = [name for name in held if name in BAD]
    bad += dict.fromkeys(one.source for one in unit.lasting if one.group == "bad status")
    ways = [(name, means) for name in bad for means in (*SHAKEN_OFF.get(name, ()), "Fate")]
    ways += [(name, "Fate") for name in seals(unit)] if unit.lasting else ()
    ways += [(name, "Instant") for name in held if name in COMBAT]
    ways += dict.fromkeys((one.source, "Instant") for one in unit.lasting if one.group == "combat status")
    if sum(means == "Instant" for _, means in ways) > 1:
        ways.append(("Combat Status", "Instant"))
    if state.round.active == unit.id or not state.fighting:
        ways += [(name, "Instant") for name in endable(state, unit) if (name, "Instant") not in ways]
    for name, means in ways:
        waiting = None if means == "Fate" else _waiting(state)
        yield Cure(unit.id, name, means, why_not=waiting or _first(objections_to_cure(state, unit, name, means)))


def turn_choices(state: State, unit: Unit) -> Iterator[Proceeding]:
    if state.round.active == unit.id:
        yield Proceeding(unit.id, "standby", why_not=_waiting(state) or _first(objections_to_standby(state, unit)))
        yield Proceeding(unit.id, "end_turn", why_not=_waiting(state))
    elif not state.flow.prompts and any(tied.id == unit.id for tied in tied_with_active(state)):
        yield Proceeding(unit.id, "go_first")


def outcome(state: State, known: Knowledge = EVERYTHING) -> Outcome | None:
    """Of a fight under way in which both sides have somebody, as far as is known."""
    standing: dict[str, bool] = {}
    for unit in state.units.values() if state.fighting else ():
        if not standing.get(unit.side) and unit.id not in known.unseen and unit.present:
            standing[unit.side] = not unit.down
    if "party" not in standing or "enemy" not in standing or (standing["party"] and standing["enemy"]):
        return None
    return "party" if standing["party"] else "enemy" if standing["enemy"] else "draw"
