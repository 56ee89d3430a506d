"""What every ruleset's unit has that is no rule: its side, its glyph, pictures and portraits, and its palette."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, StringConstraints

from engine.core import limits
from engine.core.errors import Refusal, Unreadable
from engine.core.reading import Document, Id, Json, fold, one_of
from engine.core.shipped import COPY_MARK, unmarked
from engine.core.words import Wording, say

Side = Annotated[Literal["party", "enemy"], one_of("party", "enemy")]
Glyph = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[A-Za-z0-9-]{0,60}$")]
UPLOAD_ID = re.compile(r"^[A-Za-z0-9_-]{0,64}$")
UploadId = Annotated[str, StringConstraints(pattern=UPLOAD_ID.pattern)]
Palette = Annotated[str, StringConstraints(max_length=limits.PALETTE_LENGTH)]
EXTRA_GLYPH = "cowled"
Grade = Literal["", "mob", "boss", "thing"]
Tint = Literal["", "plant", "water", "fire", "poison", "ice", "dark", "magic", "stone", "wood", "light"]


class Face(NamedTuple):
    """How a unit is recognised, on the map and in every list. `mark` tells copies apart."""

    id: str
    name: str
    side: str
    glyph: str
    picture: str = ""
    mark: str = ""
    # What a newcomer chooses a character by, such as its class.
    role: Wording = ""
    # Its token's frame and colour.
    grade: Grade = ""
    tint: Tint = ""


@dataclass(frozen=True, slots=True)
class Expression:
    name: str
    picture: str


@dataclass(frozen=True, slots=True)
class Look:
    glyph: str = ""
    picture: str = ""
    palette: str = ""
    # What stands on the scene while they speak, unless they show one of their expressions.
    portrait: str = ""
    expressions: tuple[Expression, ...] = ()

    def expression(self, name: str) -> str:
        """The picture of the one that this name spells, or nothing."""
        folded = fold(name)
        return next((one.picture for one in self.expressions if fold(one.name) == folded), "")

    def face(self, unit: str, name: str, side: str) -> Face:
        mark = COPY_MARK.search(name)
        glyph = self.glyph or ("visored-helm" if side == "party" else "goblin-head")
        return Face(unit, name, side, glyph, self.picture, mark[1] if mark else "")

    def export(self) -> Json:
        fields: Json = {"glyph": self.glyph, "picture": self.picture, "palette": self.palette}
        fields |= {"portrait": self.portrait, "expressions": {one.name: one.picture for one in self.expressions}}
        return {name: value for name, value in fields.items() if value}


def _expression_name(name: str) -> str:
    """People write the @ that they will type before it."""
    name = name.lstrip("@＠").strip()
    if not fold(name) or "@" in name or "＠" in name:
        raise Unreadable(say("An expression needs a name, with no @ in it."))
    return name


def _distinct(expressions: dict[str, str]) -> dict[str, str]:
    seen: set[str] = set()
    for name in expressions:
        if fold(name) in seen:
            raise Unreadable(say("“{key}” is given twice", key=name))
        seen.add(fold(name))
    return expressions


def unknown_expression(name: str) -> Refusal:
    return Refusal("unknown_expression", say("There is no expression “{name}”.", name=name))


ExpressionName = Annotated[Id, AfterValidator(_expression_name)]
Expressions = Annotated[dict[ExpressionName, UploadId], Field(max_length=limits.EXPRESSIONS), AfterValidator(_distinct)]


class PortraitFields(Document):
    """The base of anyone who can speak, in an encounter file."""

    glyph: Glyph = ""
    portrait: UploadId = ""
    expressions: Expressions = Field(default_factory=dict)

    @property
    def look(self) -> Look:
        expressions = tuple(Expression(*pair) for pair in self.expressions.items() if pair[1])
        return Look(self.glyph, portrait=self.portrait, expressions=expressions)


class LookFields(PortraitFields):
    """The base of a unit in an encounter file."""

    picture: UploadId = ""
    palette: Palette = ""

    @property
    def look(self) -> Look:
        return replace(super().look, picture=self.picture, palette=self.palette)


class Pose(Document):
    """A change to a speaker's look. With `expression`, `portrait` is that one's picture, and an empty one drops it."""

    glyph: Glyph | None = None
    portrait: UploadId | None = None
    expression: ExpressionName | None = None
    rename: ExpressionName | None = None

    def applied_to(self, look: Look) -> Look:
        look = look if self.glyph is None else replace(look, glyph=self.glyph)
        if self.expression is not None:
            return replace(look, expressions=self._expressions(look, self.expression))
        return look if self.portrait is None else replace(look, portrait=self.portrait)

    def _expressions(self, look: Look, name: str) -> tuple[Expression, ...]:
        known = {fold(one.name): one for one in look.expressions}
        old = known.get(fold(name))
        if old is None and not self.portrait:
            raise unknown_expression(name)
        if self.rename and fold(self.rename) != fold(name) and fold(self.rename) in known:
            raise Refusal("name_taken", say("There is already an expression “{name}”.", name=self.rename))
        picture = look.expression(name) if self.portrait is None else self.portrait
        known[fold(name)] = Expression(self.rename or (old.name if old else name), picture)
        if len(known) > limits.EXPRESSIONS:
            words = say("A character has at most {most} expressions.", most=limits.EXPRESSIONS)
            raise Refusal("too_many_expressions", words)
        return tuple(one for one in known.values() if one.picture)


class Dress(Pose):
    """The `dress` command, for whoever controls the unit."""

    unit: Id
    picture: UploadId | None = None
    palette: Palette | None = None

    def applied_to(self, look: Look) -> Look:
        return replace(super().applied_to(look), **self.model_dump(include={"picture", "palette"}, exclude_none=True))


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
    return COPY_MARK.sub("", name)


def fresh_name(name: str, names: Iterable[str]) -> str:
    """A name that tells a copy apart: "Rat", then "Rat B", "Rat C" and after Z numbers."""
    taken = set(map(unmarked, names))
    if unmarked(name) not in taken:
        return name
    stem = without_copy_mark(name)[: limits.NAME_LENGTH - 4]
    marks = (*"BCDEFGHIJKLMNOPQRSTUVWXYZ", *range(27, limits.UNITS + 30))
    return next(candidate for mark in marks if unmarked(candidate := f"{stem} {mark}") not in taken)


def named_as_seen(units: dict[str, Any], newcomer: str, usual: str, seen: Container[str]) -> dict[str, Any]:
    """A lone "Rat B" would tell the players of a "Rat", so a newcomer in plain sight trades names with that one."""
    others = [unit for unit in units.values() if unit.id != newcomer]
    name = fresh_name(usual, {unit.name for unit in others if unit.id in seen})
    namesake, own = next((unit for unit in others if unmarked(unit.name) == unmarked(name)), None), units[newcomer]
    if namesake is None or newcomer not in seen:
        return units
    return units | {newcomer: replace(own, name=name), namesake.id: replace(namesake, name=own.name)}
