"""The part of the seam by which a ruleset reads other tools' files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.core.reading import Json
from engine.core.shelving import Library
from engine.core.viewer import Viewer
from engine.core.words import Wording


@dataclass(frozen=True, slots=True)
class Intake:
    """The characters, enemies, skills and items of one file, and by name those that could not be read."""

    format: Wording
    records: Json
    # What brings them to a table, given whether enemies too go onto the map, and characters join beside namesakes.
    command: Callable[[bool, bool], Json]
    # It is all that a player may import.
    is_one_character: bool
    notes: tuple[Wording, ...] = ()
    rejected: tuple[tuple[str, Wording], ...] = ()
    # It has a command of its own, and cannot be merged with others.
    alone: bool = False
    # What it is when a player brings it, if that differs: a secret character is theirs to show.
    for_its_player: "Intake | None" = None


@dataclass(frozen=True, slots=True)
class Arrival:
    """What importing a character would do at a table."""

    name: str
    # The one who is there already and has its id or its name, and whether the import may take their place.
    namesake: str = ""
    may_replace: bool = False
    losses: tuple[Wording, ...] = ()
    # Why the GM has to allow it: in the namesake's place, and as a new character.
    asks_to_replace: tuple[Wording, ...] = ()
    asks_as_new: tuple[Wording, ...] = ()


@dataclass(frozen=True, slots=True)
class Importer:
    """A reader gives None for a format that is not its game's, and refuses a file of its own that it cannot use."""

    from_text: Callable[[str], Intake | None]
    # Parsed documents, and the name of their file.
    from_documents: Callable[[list[object], str], Intake | None]
    # Records as an encounter file, with notes on what is left to the GM.
    as_encounter: Callable[[Json], tuple[Json, list[Wording]]]
    # What the import dialog shows of records, given the library.
    preview: Callable[[Json, Library], Any]
    # Those of several files, each with its name, as one. It rejects by that name a file that there is no room for.
    merged: Callable[[Sequence[tuple[str, Intake]]], Intake]
    # The library as it would be with these records.
    shelved: Callable[[Json, Library], Library]
    # Of its characters, given a scene's state and who imports them.
    arrivals: Callable[[Intake, Any, Viewer], tuple[Arrival, ...]]
