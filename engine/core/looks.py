"""What every ruleset's unit has that is no rule: its side, its glyph or picture, and its chat palette."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import StringConstraints

from engine.core import limits
from engine.core.reading import Document, Id, Json, fold, one_of
from engine.core.words import Wording

Side = Annotated[Literal["party", "enemy"], one_of("party", "enemy")]
Glyph = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[A-Za-z0-9-]{0,60}$")]
UPLOAD_ID = re.compile(r"^[A-Za-z0-9_-]{0,64}$")
UploadId = Annotated[str, StringConstraints(pattern=UPLOAD_ID.pattern)]
Palette = Annotated[str, StringConstraints(max_length=limits.PALETTE_LENGTH)]

_COPY_MARK = re.compile(r" ([A-Z]{1,2}|\d{1,3})$")


@dataclass(frozen=True, slots=True)
class Face:
    """How a unit is recognised, on the map and in every list. `mark` tells copies apart."""

    id: str
    name: str
    side: str
    glyph: str
    picture: str = ""
    mark: str = ""
    # What a newcomer chooses a character by, such as its class.
    role: Wording = ""


@dataclass(frozen=True, slots=True)
class Look:
    glyph: str = ""
    picture: str = ""
    palette: str = ""

    def face(self, unit: str, name: str, side: str) -> Face:
        mark = _COPY_MARK.search(name)
        glyph = self.glyph or ("visored-helm" if side == "party" else "goblin-head")
        return Face(unit, name, side, glyph, self.picture, mark[1] if mark else "")

    def export(self) -> Json:
        fields = {"glyph": self.glyph, "picture": self.picture, "palette": self.palette}
        return {name: value for name, value in fields.items() if value}


class LookFields(Document):
    """The base of a unit in an encounter file."""

    glyph: Glyph = ""
    picture: UploadId = ""
    palette: Palette = ""

    @property
    def look(self) -> Look:
        return Look(self.glyph, self.picture, self.palette)


class Dress(Document):
    """The `dress` command, for whoever controls the unit."""

    unit: Id
    glyph: Glyph | None = None
    picture: UploadId | None = None
    palette: Palette | None = None

    def applied_to(self, look: Look) -> Look:
        return replace(look, **self.model_dump(exclude={"unit"}, exclude_none=True))


def fresh_id(name: str, taken: Container[str]) -> str:
    """An id made from a name: "Cave Rat" gives cave_rat, then cave_rat_2."""
    stem = re.sub(r"\W+", "_", name.casefold()).strip("_")[: limits.ID_LENGTH - 8] or "unit"
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}_{number}"
    return candidate


def unused_id(name: str, used: Iterable[str]) -> str:
    """A fresh id that is none of these, however they are spelt."""
    taken, stem = set(map(fold, used)), fresh_id(name, ())
    candidates = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(candidate for candidate in candidates if fold(candidate) not in taken)


def without_copy_mark(name: str) -> str:
    return _COPY_MARK.sub("", name)


def fresh_name(name: str, taken: Container[str]) -> str:
    """A name that tells a copy apart: "Rat", then "Rat B", "Rat C" and after Z numbers."""
    if name not in taken:
        return name
    stem = without_copy_mark(name)[: limits.NAME_LENGTH - 4]
    marks = (*"BCDEFGHIJKLMNOPQRSTUVWXYZ", *range(27, limits.UNITS + 30))
    return next(candidate for mark in marks if (candidate := f"{stem} {mark}") not in taken)


def named_as_seen(units: dict[str, Any], newcomer: str, usual: str, seen: Container[str]) -> dict[str, Any]:
    """A lone "Rat B" would tell the players of a "Rat", so a newcomer in plain sight trades names with that one."""
    others = [unit for unit in units.values() if unit.id != newcomer]
    name = fresh_name(usual, {unit.name for unit in others if unit.id in seen})
    namesake, own = next((unit for unit in others if unit.name == name), None), units[newcomer]
    if namesake is None or newcomer not in seen:
        return units
    return units | {newcomer: replace(own, name=name), namesake.id: replace(namesake, name=own.name)}
