"""Sub classes, Connections and Unions, and the rest of a character's personal data."""

from typing import Annotated

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, Label, Text, fold, one_of, read
from engine.core.ruleset import Context, Query
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.campaign import common
from engine.rulesets.log_horizon.campaign.characters import tickets
from engine.rulesets.log_horizon.campaign.common import announce, career_of, own_character, with_career
from engine.rulesets.log_horizon.model.career import MOST_TIES, Tie
from engine.rulesets.log_horizon.model.session import FREE_PLAY, PRE_PLAY
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import personal
from engine.rulesets.log_horizon.model.units import Unit
from engine.ui.cards import Sheet

KINDS: dict[str, Wording] = {"sub_classes": say("Sub class"), "connections": say("Connection"), "unions": say("Union")}
TieKind = Annotated[str, one_of(*KINDS)]


class OfTie(Document):
    unit: Id
    kind: TieKind
    name: Id


class AddTie(OfTie):
    """Naming a temporary tie again, without `temporary`, makes it last."""

    note: Text = ""
    temporary: bool = False


class SubClass(Document):
    unit: Id
    name: Id


class Describe(Document):
    unit: Id
    sex: Label | None = None
    level: Label | None = None
    creed: Label | None = None
    roll_creed: bool = False


class TieQuery(Document):
    unit: Id
    kind: TieKind = "connections"


def ties_of(unit: Unit, kind: str) -> tuple[Tie, ...]:
    ties: tuple[Tie, ...] = getattr(career_of(unit), kind)
    return ties


def _named(unit: Unit, kind: str, name: str) -> Tie | None:
    return next((tie for tie in ties_of(unit, kind) if fold(tie.name) == fold(name)), None)


def _keeping(unit: Unit, kind: str, kept: tuple[Tie, ...]) -> Unit:
    unit = with_career(unit, **{kind: kept})
    career = career_of(unit)
    if kind == "sub_classes" and all(tie.name != career.sub_class for tie in kept):
        return with_career(unit, sub_class=kept[0].name if kept else "")
    return unit


def without_temporary(unit: Unit) -> Unit:
    for kind in KINDS:
        if any(tie.temporary for tie in ties_of(unit, kind)):
            unit = _keeping(unit, kind, tuple(tie for tie in ties_of(unit, kind) if not tie.temporary))
    return unit


def is_owed(unit: Unit, kind: str) -> bool:
    """A new character has one sub class and one Connection, which may be left until the party has met."""
    return kind != "unions" and unit.rank <= 1 and all(tie.temporary for tie in ties_of(unit, kind))


def add(state: State, command: AddTie, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    old, ties = _named(unit, command.kind, command.name), ties_of(unit, command.kind)
    if old and (command.temporary or not old.temporary):
        raise Refusal("has_tie", say("{unit} has that already.", unit=unit.named))
    if not old and len(ties) >= MOST_TIES:
        raise Refusal("too_many_ties", say("A character has at most {most} of those.", most=MOST_TIES))
    if command.temporary and not context.actor.gm:
        context.uphold([Illegal("temporary", say("Only the GM grants a temporary one."))])
    elif not command.temporary and not is_owed(unit, command.kind):
        context.uphold(tickets.objections(state, context.players, unit, "other"))
        state = tickets.spent(state, context.players, unit, "other")
    tie = old.but(temporary=False) if old else Tie(name=command.name, note=command.note, temporary=command.temporary)
    unit = _keeping(unit, command.kind, (*(other for other in ties if other is not old), tie))
    if command.kind == "sub_classes" and not old and not state.session.between_games:
        unit = with_career(unit, sub_class=tie.name)
    words = (
        say("{unit} gains {name} for this game.", unit=unit.named, name=tie.name)
        if tie.temporary
        else say("{unit} gains {name}.", unit=unit.named, name=tie.name)
    )
    announce(context, "tie", words, KINDS[command.kind])
    return state.with_unit(unit)


def remove(state: State, command: OfTie, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    old = _named(unit, command.kind, command.name)
    if old is None:
        raise Refusal("no_tie", say("{unit} does not have that.", unit=unit.named))
    announce(context, "tie", say("{unit} gives up {name}.", unit=unit.named, name=old.name), KINDS[command.kind])
    return state.with_unit(_keeping(unit, command.kind, tuple(t for t in ties_of(unit, command.kind) if t is not old)))


def equip(state: State, command: SubClass, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    tie = _named(unit, "sub_classes", command.name)
    if tie is None:
        raise Refusal("no_tie", say("{unit} does not have that.", unit=unit.named))
    if state.session.stage not in (FREE_PLAY, PRE_PLAY) and not context.actor.gm:
        context.uphold([Illegal("not_pre_play", say("That can be done only in Pre-Play."))])
    announce(context, "sub_class", say("{unit} equips the sub class {name}.", unit=unit.named, name=tie.name))
    return state.with_unit(with_career(unit, sub_class=tie.name))


def describe(state: State, command: Describe, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    changes = command.model_dump(include={"sex", "level", "creed"}, exclude_none=True)
    if command.roll_creed:
        faces = context.dice.roll(2)
        changes["creed"] = personal.CREEDS[personal.row(faces)].name
        words = say("{unit} rolls a guiding creed.", unit=unit.named)
        context.log(Event("creed", words, EVERYONE, dice=faces, value=term(changes["creed"])))
    return state.with_unit(with_career(unit, **changes))


def dialog(state: State, query: Query) -> Sheet:
    asked = read(TieQuery, query.draft)
    unit = own_character(state, query.viewer, asked.unit)
    owed = is_owed(unit, asked.kind)
    objections = [] if owed else list(tickets.objections(state, query.players, unit, "other"))
    command = {"do": "add_tie", "unit": unit.id, "kind": asked.kind}
    data = {
        "asked": asked,
        "kinds": KINDS,
        "gm": query.viewer.gm,
        "career": career_of(unit),
        "creeds": personal.CREEDS,
        "relationships": personal.RELATIONSHIPS,
        "party": [member.name for member in state.party if member is not unit],
        "warnings": [objection.reason for objection in objections],
        "lasting": common.confirm(
            say("Add") if owed else say("Add with a Log Ticket"), command, objections, query.viewer
        ),
    }
    return common.sheet(say("About {unit}", unit=unit.name), "ties", data)
