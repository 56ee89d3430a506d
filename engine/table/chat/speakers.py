"""Whom a line is spoken as: a seat, a unit or an Extra, and with which of its expressions."""

from dataclasses import dataclass

from engine.core.absences import no_unit
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.looks import EXTRA_GLYPH, Face, Look, unknown_expression
from engine.core.reading import spelling
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say
from engine.table.state import Table
from engine.table.story import extra_named

_UNSEEN = say("An unseen voice")


@dataclass(frozen=True, slots=True)
class Speaker:
    name: Wording
    look: Look = Look()  # noqa: RUF009 (frozen)
    # The unit whose figures the line may use.
    unit: str | None = None
    # The players are not looking at them, so they learn neither name nor face.
    unseen: bool = False

    def showing(self, text: str, expression: str, context: Context) -> tuple[str, "Speaker"]:
        """The line without its closing @name, and the speaker as everyone is shown them."""
        look = self.look
        names = [one.name for one in look.expressions]
        start = max(text.rfind("@"), text.rfind("＠"))
        if start >= 0 and (picture := look.expression(context.meant(names, text[start + 1 :]))):
            text, look = text[:start].rstrip() or "…", replace(look, portrait=picture)
        elif expression:
            if not (picture := look.expression(context.meant(names, expression))):
                raise unknown_expression(expression)
            look = replace(look, portrait=picture)
        return text, Speaker(_UNSEEN, unit=self.unit) if self.unseen else replace(self, look=look)


def speaking_unit(table: Table, unit: str, actor: Viewer) -> Face:
    """One of the units that this viewer may speak as."""
    faces = table.ruleset.faces(table.state_of(actor), actor)
    own = {face.id: face for face in faces if actor.controls(face.id)}
    if (known := spelling(own, unit)) is None:
        actor.must_control(None)
        raise no_unit(unit)
    return own[known]


def _only_unit(table: Table, actor: Viewer) -> str | None:
    """Whose figures a player means when speaking as themselves."""
    if len(actor.units) != 1:
        return None
    faces = table.ruleset.faces(table.state_of(actor), actor)
    return next((face.id for face in faces if face.id in actor.units), None)


def speaker_of(table: Table, actor: Viewer, unit: str | None, extra: str | None) -> Speaker:
    scene = table.scene_of(actor)
    if extra is not None:
        actor.must_be_gm()
        if unit is not None:
            raise Refusal("invalid", say("Speak as a unit or as an Extra, not both."))
        person = extra_named(table.scenes[scene].story, extra)
        look = replace(person.look, glyph=person.look.glyph or EXTRA_GLYPH)
        return Speaker(Name(person.name, "extra"), look, unseen=scene != table.live)
    if unit is None:
        return Speaker(Name(actor.name, "gm" if actor.gm else "seat"), unit=_only_unit(table, actor))
    face = speaking_unit(table, unit, actor)
    look = table.state_in(scene).units[face.id].look
    if actor.gm:
        public = next((other for other in table.ruleset.faces(table.live_state, Viewer()) if other.id == face.id), None)
        if public is None or scene != table.live:
            return Speaker(_UNSEEN, look, face.id, unseen=True)
        face = public
    return Speaker(Name(face.name, face.side), replace(look, glyph=face.glyph, picture=face.picture), face.id)
