"""Who is at the table: finding, adding, copying and carrying units, whatever their figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from importlib.resources import files
from tomllib import loads
from typing import Annotated, TypeVar

from pydantic import Field

from engine.core import limits
from engine.core.errors import Forbidden, Refusal, TooLarge
from engine.core.events import EVERYONE, GM_ONLY, PLAYERS_ONLY, Audience, Event
from engine.core.looks import Face, Look, Side, fresh_id, fresh_name
from engine.core.reading import Document, Id, Json, Label, Many, fold, invalid, spelling
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say

SIDES: tuple[Side, Side] = ("party", "enemy")
Ids = Annotated[Many[Id], Field(max_length=limits.UNITS)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    id: str
    name: str
    side: Side
    look: Look = Look()  # noqa: RUF009 (frozen)

    @property
    def label(self) -> Name:
        return Name(self.name, self.side)

    @property
    def face(self) -> Face:
        return self.look.face(self.id, self.name, self.side)

    @property
    def secret(self) -> bool:
        return self.side == "enemy"

    @property
    def confidants(self) -> Audience:
        """Who may read a line of the log that holds this unit's figures."""
        return GM_ONLY if self.secret else EVERYONE

    def known_to(self, viewer: Viewer) -> bool:
        return not self.secret or viewer.controls(self.id)


M = TypeVar("M", bound=Member)


class Bare(Document):
    """A command with no fields."""


class OneUnit(Document):
    unit: Id


class Edit(Document):
    """`sheet` holds fields of the encounter file's unit. An empty one goes back to its default."""

    unit: Id
    sheet: Json


class Add(Document):
    """A preset or else a blank unit, with the changes of `sheet`."""

    preset: Id | None = None
    name: Label = ""
    side: Side | None = None
    sheet: Json = Field(default_factory=dict)


class Several(Document):
    """`remove` and `duplicate`. There are no props without a map."""

    unit: Id | None = None
    units: Ids = ()
    props: Annotated[Many[Id], Field(max_length=0)] = ()

    def among(self, units: Mapping[str, M]) -> list[M]:
        named = (*self.units, self.unit) if self.unit else self.units
        if not named:
            raise invalid("units", say("is missing"))
        return list({(unit := find(units, text)).id: unit for text in named}.values())


def look_up(units: Mapping[str, M], text: str) -> M | None:
    """The unit with that id, or else with that name."""
    if (known := spelling(units, text)) is not None:
        return units[known]
    folded = fold(text)
    return next((unit for unit in units.values() if fold(unit.name) == folded), None)


def find(units: Mapping[str, M], text: str) -> M:
    if (unit := look_up(units, text)) is None:
        raise Refusal("unknown_unit", say("There is no unit “{unit}”.", unit=text[:80]))
    return unit


def controlled(units: Mapping[str, M], text: str, actor: Viewer) -> M:
    unit = look_up(units, text)
    actor.must_control(unit.id if unit else None)
    return unit or find(units, text)


def check_ids(ids: Iterable[str]) -> None:
    """Ids are read without regard to case or spacing, so two that differ only in those would be one."""
    seen: set[str] = set()
    for unit in ids:
        if fold(unit) in seen:
            raise invalid("units", say("“{key}” is given twice", key=unit))
        seen.add(fold(unit))


def may_bring(actor: Viewer, most: int) -> None:
    if not actor.gm and len(actor.units) >= most:
        raise Forbidden("enough_characters", say("A player brings at most {most} characters to this table.", most=most))


def newcomer(units: Mapping[str, M], unit: M) -> M:
    """The unit, under a name and an id that nobody at the table has."""
    if len(units) >= limits.UNITS:
        raise TooLarge("too_many_units", say("A table holds at most {most} units.", most=limits.UNITS))
    name = fresh_name(unit.name, {other.name for other in units.values()})
    folded = {fold(other) for other in units}
    taken = set(units)
    while fold(unit_id := fresh_id(name, taken)) in folded:
        taken.add(unit_id)
    return replace(unit, id=unit_id, name=name)


def guarded(unit: Member, full: Event, public: Event) -> tuple[Event, ...]:
    """A line with the unit's figures for those who may know them, and one without for the rest."""
    if not unit.secret:
        return (replace(full, audience=EVERYONE),)
    return replace(full, audience=GM_ONLY), replace(public, audience=PLAYERS_ONLY)


def why_not(objections: Iterable[Refusal]) -> Wording | None:
    return next((objection.reason for objection in objections), None)


def edited_sheet(saved: Json, changes: Json) -> Json:
    """A unit's fields after a form's changes. An emptied field goes back to its default."""
    sheet = {name: value for name, value in (saved | changes).items() if value != ""}
    if isinstance(rows := sheet.get("attacks"), list):
        # The form always has a spare row, and clearing a name is how an attack is removed.
        sheet["attacks"] = [row for row in rows if not isinstance(row, dict) or row.get("name")]
    return sheet


def shipped(package: str, name: str) -> Json:
    """An encounter file from a ruleset's data folder."""
    return loads((files(package) / "data" / name).read_text(encoding="utf-8"))


def log_correction(unit: Member, context: Context) -> None:
    text = say("{name} corrects {unit}.", name=context.actor.name, unit=unit.label)
    context.log(Event("set", text, unit.confidants, "override"))
