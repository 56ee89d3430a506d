"""Lines of the log, each for those who witnessed it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Audience, Event
from engine.core.facts import Fact
from engine.core.knowledge import witnesses
from engine.core.ruleset import Context
from engine.core.words import Wording
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules.sight import SOMEONE, common_knowledge, veiled

# Lines about two units, made from their names.
Lines = Callable[[Wording, Wording], Iterable[Event]]


def audience_of(before: State, after: State, *units: str) -> Audience:
    """Everyone, if all saw these units both before a change and after it. Otherwise whoever has the unseen one."""
    then, now = common_knowledge(before), common_knowledge(after)
    unseen = tuple(unit for unit in units if not witnesses(then, now, unit).players)
    return Audience(units=unseen if len(unseen) == 1 else ()) if unseen else EVERYONE


def note(state: State, context: Context, unit: Unit, code: str, text: Wording, fact: Fact | None = None) -> None:
    """A line about what a unit does, for those who see it do so."""
    context.log(Event(code, text, audience_of(state, state, unit.id), fact=fact))


def note_card(state: State, context: Context, unit: Unit, title: Wording, *lines: Event) -> None:
    audience = audience_of(state, state, unit.id)
    context.log(Event("title", title, audience, "title"), *(replace(line, audience=audience) for line in lines))


def uphold(state: State, context: Context, unit: Unit, objections: Iterable[Refusal]) -> None:
    """`Context.uphold`, but only those who see the unit hear that the rules were overruled for it."""
    start = len(context.events)
    context.uphold(objections)
    if veiled(state, unit):
        audience = audience_of(state, state, unit.id)
        lines = context.events[start:]
        context.events[start:] = [replace(line, audience=audience) if line.audience.players else line for line in lines]


def _without(unseen: Unit, lines: Iterable[Event]) -> Iterable[Event]:
    return [replace(line, fact=line.fact and line.fact.without(unseen.id)) for line in lines]


def tell(state: State, context: Context, one: Unit, two: Unit, lines: Lines) -> None:
    """Each reader gets the names of the units that they see. Whoever sees neither gets nothing."""
    accounts = [(audience_of(state, state, one.id, two.id), lines(one.called, two.called))]
    if veiled(state, two):
        accounts.append((audience_of(state, state, one.id), _without(two, lines(one.called, SOMEONE))))
    if veiled(state, one):
        accounts.append((audience_of(state, state, two.id), _without(one, lines(SOMEONE, two.called))))
    audiences = [audience for audience, _ in accounts]
    for versions in zip(*(account for _, account in accounts), strict=True):
        fullest = None
        for audience, line in reversed(list(zip(audiences, versions, strict=True))):
            fullest = replace(line, audience=audience, otherwise=fullest)
        assert fullest is not None
        context.log(fullest)
