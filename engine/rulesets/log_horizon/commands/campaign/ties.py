"""Changing a character's ties and personal data."""

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, Label, Text
from engine.core.ruleset import Context
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign.characters import tickets
from engine.rulesets.log_horizon.campaign.characters.ties import KINDS, TieKind, is_owed, keeping, tie_named, ties_of
from engine.rulesets.log_horizon.campaign.members import own_character, with_career
from engine.rulesets.log_horizon.campaign.session import announce
from engine.rulesets.log_horizon.model.career import MOST_TIES, Tie
from engine.rulesets.log_horizon.model.session import FREE_PLAY, PRE_PLAY
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import personal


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


def add(state: State, command: AddTie, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    old, ties = tie_named(unit, command.kind, command.name), ties_of(unit, command.kind)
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
    unit = keeping(unit, command.kind, (*(other for other in ties if other is not old), tie))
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
    old = tie_named(unit, command.kind, command.name)
    if old is None:
        raise Refusal("no_tie", say("{unit} does not have that.", unit=unit.named))
    announce(context, "tie", say("{unit} gives up {name}.", unit=unit.named, name=old.name), KINDS[command.kind])
    return state.with_unit(keeping(unit, command.kind, tuple(t for t in ties_of(unit, command.kind) if t is not old)))


def equip(state: State, command: SubClass, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    tie = tie_named(unit, "sub_classes", command.name)
    if tie is None:
        raise Refusal("no_tie", say("{unit} does not have that.", unit=unit.named))
    if state.session.stage not in (FREE_PLAY, PRE_PLAY) and not context.actor.gm:
        context.uphold([Illegal("not_pre_play", say("That can be done only in Pre-Play."))])
    announce(context, "sub_class", say("{unit} equips the sub class {name}.", unit=unit.named, name=tie.name))
    return state.with_unit(with_career(unit, sub_class=tie.name))


def describe(state: State, command: Describe, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    changes = command.model_dump(include={"sex", "level", "creed"}, exclude_none=True)
    # What a player writes about their character is not in the log, so the GM could not know what undo took back.
    context.personal = not (command.roll_creed or context.actor.gm)
    if command.roll_creed:
        faces = context.dice.roll(2)
        changes["creed"] = personal.CREEDS[personal.row(faces)].name
        words = say("{unit} rolls a guiding creed.", unit=unit.named)
        context.log(Event("creed", words, EVERYONE, dice=faces, value=term(changes["creed"])))
    return state.with_unit(with_career(unit, **changes))
