"""The fields of the commands that both games have."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.looks import Side
from engine.core.reading import D, Document, Id, Json, Label, Many, faults, invalid, read
from engine.core.words import say
from engine.rulesets.boardless.members import M
from engine.rulesets.boardless.roster import find

Ids = Annotated[Many[Id], Field(max_length=limits.UNITS)]


class OneUnit(Document):
    unit: Id


class Edit(Document):
    """`sheet` holds fields of the encounter file's unit. An empty one goes back to its default."""

    unit: Id
    sheet: Json


class Draft(Document):
    """An editor's form while it is typed into. A new unit has no id."""

    unit: str = ""
    sheet: Json = Field(default_factory=dict)

    def so_far(self, model: type[D], saved: Json) -> D:
        """The unit's fields with those changes that can be read yet."""
        sheet = edited_sheet(saved, self.sheet)
        wrong = faults(model, sheet)
        return read(model, {name: value for name, value in sheet.items() if name not in wrong})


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


def wounds_after(wounds: int, old_most: int, new_most: int) -> int:
    """A lower maximum takes only the HP that no longer fit, so that an edit fells nobody."""
    return max(0, wounds - max(0, old_most - new_most))


def edited_sheet(saved: Json, changes: Json) -> Json:
    """A unit's fields after a form's changes. An emptied field goes back to its default."""
    sheet = {name: value for name, value in (saved | changes).items() if value != ""}
    if isinstance(rows := sheet.get("attacks"), list):
        # The form always has a spare row, and clearing a name is how an attack is removed.
        sheet["attacks"] = [row for row in rows if not isinstance(row, dict) or row.get("name")]
    return sheet
