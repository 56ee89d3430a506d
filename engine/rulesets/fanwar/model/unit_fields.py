"""A unit as the encounter file and the sheet's form write it."""

import re
from dataclasses import replace
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from engine.board import Square
from engine.core.errors import Unreadable
from engine.core.looks import LookFields
from engine.core.reading import Count, Document, Id, Json, Label, Many, Text, fold, one_of, spelling, tidy
from engine.core.words import say
from engine.rulesets.fanwar.content.shipped import RESPONSES
from engine.rulesets.fanwar.model.chart import HIGHEST_SHIELDED, LOWEST, SPOTS, Spot
from engine.rulesets.fanwar.model.gear import OFF_HANDS, SHIELD_POINTS, WEAPONS, Gear, OffHand, Weapon
from engine.rulesets.fanwar.model.markers import Marker, marker_name
from engine.rulesets.fanwar.model.state import TeamName
from engine.rulesets.fanwar.model.steps import CARD, PASS
from engine.rulesets.fanwar.model.units import INTELLIGENCE, Defends, Hit, Openings, Response, Unit

MOST_MARKERS = 30
MOST_RESPONSES = 12
MOST_AV = 20
_TIMED = ("Dispel Magic", "Spelltrigger")
_TIMER = re.compile(r"(.+?)\s*[:：]\s*(\d{1,4})")
# The front of the torso, where a shield is held until somebody says otherwise.
_USUAL_GUARD = 16


def number_span(value: object) -> object:
    """[16, 18], "16-18" and a lone 16 are all spans of the chart."""
    if isinstance(value, str):
        value = [part for part in re.split(r"[-~〜, ]+", tidy(value)) if part]
    if isinstance(value, int):
        value = [value]
    if isinstance(value, list | tuple) and len(value) < 2:
        return (value[0], value[0]) if value else None
    return value


def _named(value: object) -> object:
    return {"name": value} if isinstance(value, str) else value


def _row_named(value: object) -> object:
    return {"row": value} if isinstance(value, str) else value


class ResponseFields(Document):
    name: Label = ""
    timed: bool | None = None
    uses: Count | None = None

    def build(self) -> Response:
        name = spelling(RESPONSES, self.name) or self.name
        return Response(name, name in _TIMED if self.timed is None else self.timed, self.uses)


class HitFields(Document):
    row: Id
    lands: Annotated[Spot, one_of(*SPOTS)] = "anywhere"


def read_marker(text: str) -> Marker:
    """ "Frozen", or with a timer in rounds "Frozen: 2"."""
    timed = _TIMER.fullmatch(text)
    return Marker(marker_name(timed[1]), int(timed[2]) or None) if timed else Marker(marker_name(text))


def write_marker(marker: Marker) -> str:
    return marker.name if marker.rounds is None else f"{marker.name}: {marker.rounds}"


Covered = Annotated[Count, Field(ge=LOWEST, le=HIGHEST_SHIELDED)]
Statuses = Annotated[Many[Id], Field(max_length=MOST_MARKERS)]


class UnitFields(LookFields):
    name: Label = ""
    side: TeamName = "party"
    at: Square | None = None
    hp: Count = 0
    # Only for a unit that starts hurt: `hp` is otherwise the maximum too.
    max_hp: Count | None = None
    av: Annotated[Count, Field(le=MOST_AV)] = 0
    intelligence: Annotated[str, one_of(*INTELLIGENCE)] = "normal"
    weapon: Annotated[Weapon, one_of(*WEAPONS)] | None = None
    off_hand: Annotated[OffHand, one_of(*OFF_HANDS)] | None = None
    martial_arts: bool = False
    shield: Annotated[tuple[Covered, Covered] | None, BeforeValidator(number_span)] = None
    missiles: Count | None = None
    responses: Annotated[
        Many[Annotated[ResponseFields, BeforeValidator(_named)]], Field(max_length=MOST_RESPONSES)
    ] = ()
    statuses: Statuses = ()
    hits: Annotated[Many[Annotated[HitFields, BeforeValidator(_row_named)]], Field(max_length=200)] = ()
    hidden: bool = False
    notes: Text = ""
    lets_allies_pass: bool = True
    openings: Annotated[Openings, one_of("ask", "always", "never")] = "ask"
    defends: Annotated[Defends, one_of("hits", "always", "never")] = "hits"

    @model_validator(mode="after")
    def _check(self) -> Self:
        gear = self.gear()
        if gear.shield and (width := gear.shield[1] - gear.shield[0] + 1) > gear.shield_points:
            raise Unreadable(
                say(
                    "the shield covers {width} numbers with {points} shield points",
                    width=width,
                    points=gear.shield_points,
                )
            )
        names = [fold(name) for name in (PASS, CARD, *(response.name for response in self.responses)) if name]
        if len(set(names)) < len(names):
            raise Unreadable(say("each response needs a name of its own, other than “pass” and “card”"))
        return self

    def gear(self) -> Gear:
        gear = Gear(
            self.weapon or ("none" if self.martial_arts else "medium"), self.off_hand or "empty", self.martial_arts
        )
        if self.shield is None:
            return gear.guarding_from(_USUAL_GUARD)
        first, last = sorted(self.shield)
        if self.off_hand is None:
            # A range alone implies the smallest shield that covers it.
            sizes = (gear, *(replace(gear, off_hand=shield) for shield in SHIELD_POINTS))
            gear = next((size for size in sizes if size.shield_points > last - first), sizes[-1])
        return replace(gear, shield=(first, last))

    def build(self, unit_id: str) -> Unit:
        most = self.hp if self.max_hp is None else self.max_hp
        unit = Unit(
            unit_id,
            self.name or unit_id,
            self.side,
            self.at,
            self.look,
            hp=min(self.hp, most),
            max_hp=most,
            av=self.av,
            intelligence=self.intelligence,
            gear=self.gear(),
            missiles=self.missiles,
            responses=tuple(response.build() for response in self.responses if response.name),
            hits=tuple(Hit(hit.row.lower(), hit.lands) for hit in self.hits),
            hidden=self.hidden,
            notes=self.notes,
            lets_allies_pass=self.lets_allies_pass,
            openings=self.openings,
            defends=self.defends,
        )
        for status in self.statuses:
            unit = unit.marked(read_marker(status))
        return unit if unit.hp == most else unit.at_hp(unit.hp)


def export_unit(unit: Unit) -> Json:
    gear = unit.gear
    fields: Json = {
        "at": unit.at and str(unit.at),
        "hp": unit.hp,
        "max_hp": None if unit.hp == unit.max_hp else unit.max_hp,
        "av": unit.av,
        "intelligence": unit.intelligence,
        "weapon": gear.weapon,
        "off_hand": gear.off_hand,
        "martial_arts": gear.martial_arts,
        "shield": gear.shield and list(gear.shield),
        "missiles": None if unit.missiles is None else unit.missiles + len(unit.thrown),
        "responses": [_export_response(response) for response in unit.responses] or None,
        "statuses": [write_marker(marker) for marker in unit.markers] or None,
        "hits": [{"row": hit.row, "lands": hit.spot} for hit in unit.hits] or None,
        "hidden": unit.hidden,
        "notes": unit.notes,
        "lets_allies_pass": unit.lets_allies_pass,
        "openings": unit.openings,
        "defends": unit.defends,
    }
    given = {
        name: value for name, value in fields.items() if value not in (None, UnitFields.model_fields[name].default)
    }
    return {"name": unit.name, "side": unit.side} | unit.look.export() | given


def _export_response(response: Response) -> Json:
    return {"name": response.name, "timed": response.timed} | ({} if response.uses is None else {"uses": response.uses})
