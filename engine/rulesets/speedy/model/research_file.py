"""Libraries and goals as an encounter file writes them."""

import re
from dataclasses import asdict, replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.core.reading import Count, Document, Id, Json, Label, Many, Number, Text, invalid
from engine.core.words import say
from engine.rulesets.speedy.model.research import (
    MOST_CLUES,
    Category,
    Clue,
    DieSize,
    Goal,
    Library,
    Research,
    Spent,
    goal_named,
    library_named,
)

MOST = 30


def _names(value: object) -> object:
    return [name for name in re.split(r"[,、;\n]", value) if name.strip()] if isinstance(value, str) else value


Names = Annotated[tuple[Id, ...], Field(max_length=MOST), BeforeValidator(_names)]


class LibraryFields(Document):
    name: Label = ""
    volumes: Count = 0
    librarians: Names = ()
    off_duty: Names = ()
    bonus: Number | None = None
    specialities: dict[Category, Annotated[Number, BeforeValidator(lambda bonus: bonus or 0)]] = Field(
        default_factory=dict
    )

    def library(self, key: str) -> Library:
        specialities = {category: bonus for category, bonus in self.specialities.items() if bonus}
        librarians = tuple(dict.fromkeys(self.librarians))
        return Library(self.name or key, self.volumes, librarians, self.off_duty, self.bonus, specialities)


class ClueFields(Document):
    dc: Count = 0
    text: Text = ""
    answer: bool = False
    found: bool = False


class GoalFields(Document):
    name: Label = ""
    categories: Annotated[Many[Category], Field(max_length=8)] = ()
    clues: Annotated[tuple[ClueFields, ...], Field(max_length=MOST_CLUES + 2)] = ()

    def goal(self, key: str) -> Goal:
        categories = tuple(dict.fromkeys(self.categories))
        if not 1 <= len(categories) <= 4:
            raise invalid(f"goals.{key}.categories", say("must be from one to four categories"))
        clues = tuple(Clue(**clue.model_dump()) for clue in self.clues if clue.text)
        return Goal(self.name or key, categories, clues[:MOST_CLUES])


class SpentFields(Document):
    library: Id
    goal: Id
    category: Category
    die: DieSize
    day: Count = 1


class ResearchFields(Document):
    at: Id | None = None
    day: Count = 1
    libraries: Annotated[dict[Id, LibraryFields], Field(max_length=MOST)] = Field(default_factory=dict)
    goals: Annotated[dict[Id, GoalFields], Field(max_length=MOST)] = Field(default_factory=dict)
    spent: Annotated[tuple[SpentFields, ...], Field(max_length=48 * MOST * MOST)] = ()

    def research(self) -> Research:
        libraries = {key: fields.library(key) for key, fields in self.libraries.items()}
        known = Research(libraries, {key: fields.goal(key) for key, fields in self.goals.items()}, day=self.day)
        spent = tuple(
            Spent(library_named(known, out.library), goal_named(known, out.goal), out.category, out.die, out.day)
            for out in self.spent
        )
        return replace(known, at=self.at and library_named(known, self.at), spent=spent)


def given(fields: Json) -> Json:
    """Without what is empty, and with lists for tuples, as a file would have it."""
    kept = {name: value for name, value in fields.items() if value or (value == 0 and value is not False)}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in kept.items()}


def export(research: Research) -> Json:
    return given(
        {
            "at": research.at,
            "day": research.day,
            "libraries": {key: given(asdict(library)) for key, library in research.libraries.items()},
            "goals": {key: given(asdict(goal)) for key, goal in research.goals.items()},
            "spent": [given(asdict(out)) for out in research.spent if not out.returned],
        }
    )
