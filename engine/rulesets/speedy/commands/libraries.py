"""The commands of Library Research, and the GM's edits to libraries and goals."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from engine.core.errors import TooLarge
from engine.core.looks import fresh_id
from engine.core.reading import Count, Document, Id, Json, Label, invalid, read
from engine.core.words import say
from engine.rulesets.speedy.model.research import MOST_CLUES, YEAR, Category, DieSize, goal_named, library_named
from engine.rulesets.speedy.model.research_file import MOST, ClueFields, GoalFields, LibraryFields
from engine.rulesets.speedy.rules import research
from engine.rulesets.speedy.rules.play import Play


class SearchFields(Document):
    unit: Id
    goal: Id
    category: Category
    die: DieSize
    support: bool = False
    librarian: Label = ""


class Destination(Document):
    """With no library, the party leaves."""

    library: Id | None = None


class Later(Document):
    """Four hours later, or with `days` on the morning of a later day."""

    days: Annotated[Count, Field(le=10 * YEAR)] = 0


class LibraryEdit(Document):
    """`fields` gives a whole one, `changes` only what differs, and neither removes it. With no `id` it adds one."""

    id: Id | None = None
    fields: Json | None = None
    changes: Json | None = None

    def applied_to(self, saved: Json) -> Json:
        return (saved if self.fields is None else self.fields) | {
            name: None if value == "" else value for name, value in (self.changes or {}).items()
        }


class ClueEdit(ClueFields):
    """The fields that are given change the clue at that `place`, from 0. Past the last, it is a new one."""

    place: Count


class GoalEdit(LibraryEdit):
    """`clues` changes single ones, so that a clue which was found meanwhile stays found."""

    clues: Annotated[tuple[ClueEdit, ...], Field(max_length=2 * (MOST_CLUES + 2))] = ()


def search(play: Play, command: SearchFields) -> None:
    unit, goal = play.controlled(command.unit), goal_named(play.state.research, command.goal)
    research.carry_out(
        play, unit, research.Search(goal, command.category, command.die, command.support, command.librarian)
    )


def visit(play: Play, command: Destination) -> None:
    play.context.actor.must_be_gm()
    research.visit(play, command.library and library_named(play.state.research, command.library))


def next_search(play: Play, command: Later) -> None:
    play.context.actor.must_be_gm()
    research.later(play, command.days)


def _new_key(name: str, taken: Json) -> str:
    if len(taken) >= MOST:
        raise TooLarge("too_many", say("A table holds at most {most} of those.", most=MOST))
    if not name:
        raise invalid("name", say("is missing"))
    return fresh_id(name, taken)


def edit_library(play: Play, command: LibraryEdit) -> None:
    play.context.actor.must_be_gm()
    known = play.state.research
    if command.fields is None and command.changes is None:
        research.remove_library(play, library_named(known, command.id))
        return
    key = command.id and library_named(known, command.id)
    fields = read(LibraryFields, command.applied_to(asdict(known.libraries[key]) if key else {}))
    key = key or _new_key(fields.name, known.libraries)
    play.change_research(libraries=known.libraries | {key: fields.library(key)})


def edit_goal(play: Play, command: GoalEdit) -> None:
    play.context.actor.must_be_gm()
    known = play.state.research
    if command.fields is None and command.changes is None and not command.clues:
        research.remove_goal(play, goal_named(known, command.id or ""))
        return
    key = command.id and goal_named(known, command.id)
    fields = read(GoalFields, command.applied_to(asdict(known.goals[key]) if key else {}))
    clues = dict(enumerate(clue.model_dump() for clue in fields.clues))
    for edit in command.clues:
        clues[edit.place] = clues.get(edit.place, {}) | edit.model_dump(exclude={"place"}, exclude_unset=True)
    fields = read(GoalFields, fields.model_dump() | {"clues": list(clues.values())})
    key = key or _new_key(fields.name, known.goals)
    play.change_research(goals=known.goals | {key: fields.goal(key)})
