"""What most of these dialogs are made of."""

from collections.abc import Mapping, Sequence

from engine.core.errors import Illegal, Refusal
from engine.core.looks import Face
from engine.core.reading import Document, Id, Json
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.views.blocks import block_of
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet


class OfUnit(Document):
    unit: Id


def face_of(unit: Unit) -> Face:
    return unit.look.face(unit.id, unit.name, unit.side)


def sheet(title: Wording, template: str, data: Mapping[str, object], wide: bool = False) -> Sheet:
    """Its template can call `data.block(entry)` for the data block of a skill, an item or a prop."""
    return Sheet(title, f"campaign/{template}", {"block": block_of, **data}, wide)


def confirm(label: Wording, command: Json, objections: Sequence[Refusal], viewer: Viewer) -> Button:
    """The button for a command that the GM may allow against the rules, and that a player may ask for.

    It does not repeat the objections: its dialog lists them.
    """
    impossible = next((objection for objection in objections if not isinstance(objection, Illegal)), None)
    if impossible or not objections:
        return Button(label, act(**command), why_not=impossible.reason if impossible else None, primary=True)
    if viewer.gm:
        return Button(label, act(**command, force=True), say("Allow it anyway"))
    return Button(label, act(**command, ask=True), say("Ask the GM to allow it"))
