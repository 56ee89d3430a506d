"""Libraries, research goals, and the dice pool that each pair of them has."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator

from engine.core.errors import Refusal, Unreadable
from engine.core.reading import fold, spelling
from engine.core.words import Phrase, say, series

CATEGORIES: dict[str, Phrase] = {
    "arcana": say("Arcana"),
    "engineering": say("Engineering and Mathematics"),
    "geography": say("Geography and Trade"),
    "history": say("History and Culture"),
    "nature": say("Nature and Science"),
    "nobility": say("Nobility and Politics"),
    "planes": say("Planes"),
    "religion": say("Religion"),
}
SHELVES: dict[int, Phrase] = {
    4: say("Encyclopedias"),
    6: say("Primers"),
    8: say("Textbooks"),
    10: say("Treatises"),
    12: say("Research papers"),
    20: say("Manuscripts"),
}
YEAR = 365
MOST_CLUES = 50


@dataclass(frozen=True, slots=True)
class Library:
    name: str
    volumes: int = 0
    librarians: tuple[str, ...] = ()
    off_duty: tuple[str, ...] = ()
    # In place of the volumes plus the librarians.
    bonus: int | None = None
    specialities: dict[str, int] = field(default_factory=dict)

    def bonus_in(self, category: str = "") -> int:
        general = self.volumes + len(self.librarians) if self.bonus is None else self.bonus
        return general + self.specialities.get(category, 0)


@dataclass(frozen=True, slots=True)
class Clue:
    """Secret until a result reaches `dc`. The `answer` settles a goal that is a question."""

    dc: int
    text: str
    answer: bool = False
    found: bool = False


@dataclass(frozen=True, slots=True)
class Goal:
    name: str
    categories: tuple[str, ...]
    clues: tuple[Clue, ...] = ()


@dataclass(frozen=True, slots=True)
class Spent:
    """A die out of its pool. One that Support has `returned` is back from the next round."""

    library: str
    goal: str
    category: str
    die: int
    day: int
    returned: bool = False


@dataclass(frozen=True, slots=True)
class Research:
    libraries: dict[str, Library] = field(default_factory=dict)
    goals: dict[str, Goal] = field(default_factory=dict)
    # The library that the party is in.
    at: str | None = None
    day: int = 1
    round: int = 1
    spent: tuple[Spent, ...] = ()
    searched: tuple[str, ...] = ()
    # Those who lose their next round to an encounter.
    delayed: tuple[str, ...] = ()
    # Today's requests for help: library, librarian and goal.
    asked: tuple[tuple[str, str, str], ...] = ()

    def pool(self, goal: str) -> dict[tuple[str, int], Spent]:
        """The dice that are out of this goal's pool here, by category and size."""
        return {(die.category, die.die): die for die in self.spent if (die.library, die.goal) == (self.at, goal)}

    def returnable(self, goal: str, category: str, die: int) -> list[Spent]:
        """What a Support success with that die may put back."""
        return [
            out for out in self.pool(goal).values() if out.category != category and out.die <= die and not out.returned
        ]


def _category(value: object) -> str:
    """By its key, its full name, or either half of that."""
    for key, name in CATEGORIES.items():
        if isinstance(value, str) and spelling((name.key, *name.key.split(" and ")), value.replace("&", "and")):
            return key
    raise Unreadable(say("“{value}” is not one of: {words}", value=str(value)[:80], words=series(*CATEGORIES)))


def _die(value: object) -> int:
    size = fold(str(value)).removeprefix("1d").removeprefix("d")
    if size not in map(str, SHELVES):
        raise Unreadable(say("“{value}” is not one of: {words}", value=str(value)[:80], words=series(*SHELVES)))
    return int(size)


Category = Annotated[str, BeforeValidator(_category)]
DieSize = Annotated[int, BeforeValidator(_die)]


def goal_named(research: Research, text: str) -> str:
    if (goal := spelling(research.goals, text)) is None:
        raise Refusal("unknown_goal", say("There is no such research goal."))
    return goal


def library_named(research: Research, text: str | None) -> str:
    if text is None:
        raise Refusal("no_library", say("The party is not in a library."))
    if (library := spelling(research.libraries, text)) is None:
        raise Refusal("unknown_library", say("There is no such library."))
    return library
