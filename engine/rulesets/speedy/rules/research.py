"""Research rolls: Investigation and Support, help from librarians, and encounters in the stacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import spelling
from engine.core.words import say, series
from engine.rulesets.speedy.model.health import is_down
from engine.rulesets.speedy.model.questions import Finding, Lead, Stacks
from engine.rulesets.speedy.model.research import (
    CATEGORIES,
    MOST_CLUES,
    YEAR,
    Clue,
    Library,
    Research,
    Spent,
    library_named,
)
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.rules.play import Play

ENCOUNTER_FROM = SMALLEST_WITH_HELP = 8


@dataclass(frozen=True, slots=True)
class Search:
    """Four hours with one die of a goal's pool."""

    goal: str
    category: str
    die: int
    support: bool = False
    librarian: str = ""


def here(research: Research) -> Library:
    return research.libraries[library_named(research, research.at)]


def willing(research: Research, goal: str) -> list[str]:
    library = here(research)
    asked = {name for at, name, topic in research.asked if (at, topic) == (research.at, goal)}
    return [name for name in library.librarians if name not in asked and name not in library.off_duty]


def diplomacy_dc(die: int) -> int:
    return 15 + die // 2


def result(research: Research, category: str, die: int) -> int:
    return 20 + here(research).bonus_in(category) + die


def researcher_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    if any(question.about == unit.id for question in state.questions):
        yield Refusal("waiting", say("An open question must be answered first."))
    if state.fighting:
        yield Refusal("fighting", say("Nobody reads during a fight."))
    if is_down(unit):
        yield Illegal("cannot_act", say("{unit} cannot act.", unit=unit.label))
    if unit.id in state.research.searched:
        yield Illegal("searched", say("{unit} has used these four hours.", unit=unit.label))


def objections(state: State, unit: Unit, search: Search) -> Iterator[Refusal]:
    yield from researcher_objections(state, unit)
    yield from search_objections(state.research, search)


def search_objections(research: Research, search: Search) -> Iterator[Refusal]:
    goal = search.goal
    if (search.category, search.die) in research.pool(goal):
        yield Illegal("die_spent", say("That die is not in the pool."))
    if not search.support and search.category not in research.goals[goal].categories:
        yield Illegal("not_valid", say("That category cannot answer this goal; it can only Support."))
    if search.librarian:
        if spelling(here(research).librarians, search.librarian) is None:
            yield Refusal("unknown_librarian", say("No librarian of that name works here."))
        if search.die < SMALLEST_WITH_HELP:
            yield Illegal("too_general", say("Librarians help only with a d8 or larger."))
        if spelling(willing(research, goal), search.librarian) is None:
            yield Illegal("asked", say("That librarian is off duty, or has been asked about this today."))


def carry_out(play: Play, unit: Unit, search: Search) -> None:
    research, goal, category, die = play.state.research, search.goal, search.category, search.die
    library = library_named(research, research.at)
    play.context.uphold(objections(play.state, unit, search))
    name = research.goals[goal].name
    if search.support:
        play.tell("research", say("{unit} supports the search: {goal}", unit=unit.label, goal=name), "title")
    else:
        play.tell("research", say("{unit} investigates: {goal}", unit=unit.label, goal=name), "title")
    helped = bool(search.librarian) and _ask_for_help(play, unit, library, search)
    spent = [out for out in research.spent if out != research.pool(goal).get((category, die))]
    spent.append(Spent(library, goal, category, die, research.day))
    play.change_research(spent=tuple(spent), searched=(*research.searched, unit.id))
    face = play.die(unit, say("Research"), die)
    play.context.log(Event("research_roll", CATEGORIES[category], EVERYONE, "row", (face,), aside=f"d{die}"))
    if face > (2 if helped else 1):
        play.tell("nothing", say("Nothing useful"), "result")
    elif search.support:
        _support(play, unit, goal, category, die)
    else:
        _learn(play, unit, goal, category, result(research, category, die))
    if face >= ENCOUNTER_FROM:
        play.ask(Stacks(play.prompt(None, "stacks", "encounter", "delay", "pass"), unit.id, face))


def _ask_for_help(play: Play, unit: Unit, library: str, search: Search) -> bool:
    research = play.state.research
    name = spelling(here(research).librarians, search.librarian) or search.librarian
    play.change_research(asked=(*research.asked, (library, name, search.goal)))
    check = play.check(unit, "diplomacy", play.nerd_bonus(unit.id))
    if check.meets(play.against(None, say("DC"), diplomacy_dc(search.die))):
        play.tell("helped", say("{name} helps: a 1 or a 2 succeeds", name=name), "row")
        return True
    play.tell("rebuffed", say("{name} is too busy to help", name=name), "row")
    return False


def _set_clues(play: Play, goal: str, clues: tuple[Clue, ...]) -> None:
    goals = play.state.research.goals
    play.change_research(goals=goals | {goal: replace(goals[goal], clues=clues)})


def _learn(play: Play, unit: Unit, goal: str, category: str, total: int) -> None:
    play.tell("knowledge", say("A Knowledge result of {result}", result=total), "result")
    clues = play.state.research.goals[goal].clues
    new = [clue for clue in clues if not clue.found and clue.dc <= total]
    _set_clues(play, goal, tuple(replace(clue, found=True) if clue in new else clue for clue in clues))
    for clue in new:
        play.tell("clue", say("The answer: {text}", text=clue.text) if clue.answer else clue.text, "row")
    if not new:
        play.ask(Finding(play.prompt(None, "clue", "tell"), unit.id, goal, category, total))


def give_clue(play: Play, question: Finding, text: str) -> None:
    """With no text, the GM has told it aloud."""
    if text:
        play.tell("clue", say("{unit} learns: {text}", unit=play[question.about].label, text=text))
        clues = play.state.research.goals[question.goal].clues
        if len(clues) < MOST_CLUES:
            _set_clues(play, question.goal, (*clues, Clue(question.result, text, found=True)))


def returnable(research: Research, question: Lead) -> dict[str, Spent]:
    """The dice that this Support may put back, best last: valid categories, then the largest."""
    valid = research.goals[question.goal].categories
    dice = research.returnable(question.goal, question.category, question.die)
    return {f"{out.category}_d{out.die}": out for out in sorted(dice, key=lambda out: (out.category in valid, out.die))}


def _support(play: Play, unit: Unit, goal: str, category: str, die: int) -> None:
    if play.state.research.returnable(goal, category, die):
        play.tell("lead", say("A promising lead"), "result")
        play.ask(Lead(play.prompt(unit.id, "support", "restore", "pass"), unit.id, goal, category, die))
    else:
        play.tell("lead", say("A lead, but there is no die that it could return"), "result")


def restore_objections(dice: dict[str, Spent], which: str) -> Iterator[Refusal]:
    if not dice or (which and spelling(dice, which) is None):
        yield Refusal("not_returnable", say("Choose a spent die, no larger than yours, from another category."))


def restore(play: Play, question: Lead, which: str, link: str) -> None:
    """With no `link`, the player has told aloud how their find bears on the search."""
    dice = returnable(play.state.research, question)
    play.context.uphold(restore_objections(dice, which))
    chosen = dice[spelling(dice, which) or next(reversed(dice))]
    spent = play.state.research.spent
    play.change_research(spent=tuple(replace(out, returned=True) if out == chosen else out for out in spent))
    text = say(
        "{unit} returns the d{die} of {category}.",
        unit=play[question.about].label,
        die=chosen.die,
        category=CATEGORIES[chosen.category],
    )
    play.tell("restored", series(text, link and f"“{link}”", separator=" "))


def encounter(play: Play, question: Stacks, delays: bool, text: str) -> None:
    unit = play[question.about]
    play.tell("encounter", say("{unit} meets something in the stacks", unit=unit.label), "title")
    if text:
        play.tell("encounter", text, "row")
    if delays:
        play.change_research(delayed=(*play.state.research.delayed, unit.id))
        play.tell("delayed", say("{unit} loses the next four hours", unit=unit.label), "result")


def visit(play: Play, library: str | None) -> None:
    play.context.uphold(time_objections(play.state))
    play.change_research(at=library)
    play.tell("library", here(play.state.research).name if library else say("The party leaves the library."), "heading")


def time_objections(state: State) -> Iterator[Refusal]:
    if state.questions:
        yield Refusal("waiting", say("An open question must be answered first."))
    if state.fighting:
        yield Refusal("fighting", say("Nobody reads during a fight."))


def later(play: Play, days: int) -> None:
    play.context.uphold(time_objections(play.state))
    research = play.state.research
    day = research.day + days
    number = 1 if days else research.round + 1
    play.change_research(
        day=day,
        round=number,
        spent=tuple(out for out in research.spent if not out.returned and day - out.day < YEAR),
        searched=research.delayed if days <= 1 else (),
        delayed=(),
        asked=() if days else research.asked,
    )
    play.tell("research_round", say("Day {day}, search {round}", day=day, round=number), "heading")


def remove_library(play: Play, key: str) -> None:
    play.context.uphold(time_objections(play.state))
    research = play.state.research
    play.change_research(
        libraries={other: library for other, library in research.libraries.items() if other != key},
        spent=tuple(out for out in research.spent if out.library != key),
        asked=tuple(request for request in research.asked if request[0] != key),
        at=None if research.at == key else research.at,
    )


def remove_goal(play: Play, key: str) -> None:
    play.context.uphold(time_objections(play.state))
    research = play.state.research
    play.change_research(
        goals={other: goal for other, goal in research.goals.items() if other != key},
        spent=tuple(out for out in research.spent if out.goal != key),
        asked=tuple(request for request in research.asked if request[2] != key),
    )
