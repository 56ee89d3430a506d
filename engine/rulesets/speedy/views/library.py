"""A library as it is shown: each goal's pool of dice and its clues, and the card for a research roll."""

from dataclasses import asdict, dataclass, replace

from engine.core.errors import Refusal
from engine.core.knowledge import Knowledge
from engine.core.reading import Document, Id, Label, read
from engine.core.ruleset import Query
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.choices import why_not
from engine.rulesets.boardless.notation import signed
from engine.rulesets.boardless.roster import controlled
from engine.rulesets.speedy.model.research import CATEGORIES, SHELVES, Category, Clue, DieSize, Research, goal_named
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.rules import secrets
from engine.rulesets.speedy.rules.research import (
    ENCOUNTER_FROM,
    SMALLEST_WITH_HELP,
    Search,
    diplomacy_dc,
    here,
    objections,
    researcher_objections,
    result,
    willing,
)
from engine.ui.buttons import Act, Button, Chip, act
from engine.ui.cards import Card, Field, Row


@dataclass(frozen=True, slots=True)
class Shelf:
    """One category. A die that is out of the pool has no act; `returning` ones are back next round."""

    name: Wording
    valid: bool
    speciality: int
    dice: tuple[tuple[int, Act | None], ...]
    returning: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Pool:
    name: str
    shelves: tuple[Shelf, ...]
    clues: tuple[Clue, ...]


@dataclass(frozen=True, slots=True)
class ReadingRoom:
    name: str
    chips: tuple[Chip, ...]
    sizes: tuple[tuple[int, Wording], ...]
    pools: tuple[Pool, ...]


class _Draft(Document):
    unit: Id | None = None
    goal: Id
    category: Category | None = None
    die: DieSize | None = None
    librarian: Label = ""


def shelves(state: State, knowledge: Knowledge) -> ReadingRoom:
    library = here(state.research)
    chips = [Chip(say("Library bonus {bonus}", bonus=signed(library.bonus_in())), "good")]
    chips += (Chip(name, hint=say("Librarian"), spent=name in library.off_duty) for name in library.librarians)
    pools = tuple(_pool(state.research, goal, knowledge) for goal in state.research.goals)
    return ReadingRoom(library.name, tuple(chips), tuple(SHELVES.items()), pools)


def _pool(research: Research, key: str, knowledge: Knowledge) -> Pool:
    goal, out, library = research.goals[key], research.pool(key), here(research)

    def shelf(category: str) -> Shelf:
        dice = tuple(
            (die, None if (category, die) in out else act(open="research", goal=key, category=category, die=die))
            for die in SHELVES
        )
        returning = tuple(die.die for die in out.values() if die.category == category and die.returned)
        speciality = library.specialities.get(category, 0)
        return Shelf(CATEGORIES[category], category in goal.categories, speciality, dice, returning)

    ordered = dict.fromkeys((*goal.categories, *CATEGORIES))
    return Pool(
        goal.name,
        tuple(map(shelf, ordered)),
        tuple(clue for clue in goal.clues if clue.found or knowledge.knows(secrets.UNFOUND_CLUES)),
    )


def researchers(state: State, viewer: Viewer) -> list[Unit]:
    """The viewer's characters, those who are free first."""
    units = state.side("party") if viewer.gm else [unit for unit in state.units.values() if unit.id in viewer.units]
    return sorted(units, key=lambda unit: why_not(researcher_objections(state, unit)) is not None)


def card(state: State, query: Query) -> Card:
    draft, research = read(_Draft, query.draft), state.research
    here(research)
    goal, mine = goal_named(research, draft.goal), researchers(state, query.viewer)
    if not mine:
        raise Refusal("no_researcher", say("You need a character to search with."))
    unit = controlled(state.units, draft.unit, query.viewer) if draft.unit else mine[0]
    category = draft.category or research.goals[goal].categories[0]
    left = [die for die in SHELVES if (category, die) not in research.pool(goal)]
    die = draft.die or next(iter(left), 4)
    helpers = willing(research, goal) if die >= SMALLEST_WITH_HELP else []
    librarian = draft.librarian if draft.librarian in helpers else ""
    search = Search(goal, category, die, librarian=librarian)
    valid = category in research.goals[goal].categories

    def button(label: Wording, support: bool) -> Button:
        chosen = replace(search, support=support)
        blocked = why_not(objections(state, unit, chosen))
        return Button(
            label, act(do="research", unit=unit.id, **asdict(chosen)), why_not=blocked, primary=support != valid
        )

    dc = diplomacy_dc(die)
    sizes = tuple((str(size), series(f"d{size}", SHELVES[size], separator=" · ")) for size in sorted({*left, die}))
    asks: tuple[tuple[str, Wording], ...] = (("", say("Nobody")), *((name, name) for name in helpers))
    fields = (
        Field("unit", say("Researcher"), unit.id, tuple((one.id, one.name) for one in mine)) if len(mine) > 1 else None,
        Field("category", say("Category"), category, tuple(CATEGORIES.items())),
        Field("die", say("Die"), str(die), sizes),
        Field("librarian", say("Ask for help (Diplomacy DC {dc})", dc=dc), librarian, asks) if helpers else None,
    )
    odds = say("1 in {die}, or 2 in {die} with help", die=die) if librarian else say("1 in {die}", die=die)
    rows = [
        Row(say("Success"), odds),
        Row(say("Dice that Support could return"), len(research.returnable(goal, category, die))),
    ]
    if valid:
        rows.insert(1, Row(say("Knowledge result"), result(research, category, die), strong=True))
    risky = (Chip(say("An 8 or more may mean an encounter"), "hate"),) if die >= ENCOUNTER_FROM else ()
    return Card(
        research.goals[goal].name,
        unit.label,
        fields=tuple(field for field in fields if field),
        rows=tuple(rows),
        notes=risky,
        buttons=(button(say("Investigate"), False), button(say("Support"), True)),
        draft=act(open="research", goal=goal),
    )
