"""What an editor is open on, at the table or in the library."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pydantic import Field

from engine.core.looks import fresh_id
from engine.core.reading import Document, Id, Json, Label, invalid, spelling
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.commands.editors.forms.answers import Typed
from engine.rulesets.log_horizon.commands.editors.forms.form import Form
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

E = TypeVar("E", bound=Entry)


class Draft(Document):
    """With `shelf` it is an entry of the library, new if that is empty. A new skill or item goes to `unit`."""

    skill: Id | None = None
    item: Id | None = None
    prop: Id | None = None
    unit: Id | None = None
    shelf: Label | None = None
    # What a new one starts from, or what to change without a form.
    fields: Json = Field(default_factory=dict, max_length=100)
    form: Typed = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Subject:
    form: Form
    document: Json
    # What a document comes to: an entry, or a unit and the skills that are edited with it.
    read_as: Callable[[Json], tuple[Entry | Unit, ...]]
    # Its entry for the library, and the shelf that it goes on.
    entry: Callable[[Json], Json]
    shelf: str
    put_on_table: Callable[[Json, Context], State]
    # The id of a skill or an item at the table.
    held_as: str | None = None


def must_be_named(name: str) -> None:
    if not name:
        raise invalid("", say("Give it a name."))


def corrected(old: E | None, new: E) -> E:
    """A change is flagged, so that the next import leaves it alone. What an import said of the old effects lapses."""
    must_be_named(new.name)
    if old is None or old == new:
        return new
    return new.but(
        edited=bool(new.source) or new.edited, automation=new.automation if new.effects == old.effects else None
    )


def shelve(context: Context, shelf: str, entry_id: str | None, name: str, entry: Json) -> None:
    """With no `entry_id` it comes from the table, and replaces the host's earlier copy if there is one."""
    held = catalogue(context.library)[shelf]
    if entry_id is None:
        own = context.library.get(shelf, {}).items()
        entry_id = next((known for known, earlier in own if _identity(earlier) == _identity(entry)), "")
    context.shelved[shelf, spelling(held, entry_id) or fresh_id(name, held)] = entry


def _identity(entry: Json) -> object:
    return entry.get("source") or shelves.face_fields(entry).get("name")
