"""What most of this package's commands and dialogs need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.core import limits
from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.looks import Face
from engine.core.reading import Document, Id, Json, spelling
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.treasure import average_rank
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.views.wording import blocks
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet


class OfUnit(Document):
    unit: Id


class Nothing(Document):
    """A command with no fields."""


def with_session(state: State, **changes: object) -> State:
    return replace(state, session=state.session.but(**changes))


def career_of(unit: Unit) -> Career:
    return unit.career or Career()


def with_career(unit: Unit, **changes: object) -> Unit:
    return replace(unit, career=career_of(unit).but(**changes))


def party_member(state: State, unit: str) -> Unit:
    party = {member.id: member for member in state.party}
    known = spelling(party, unit)
    if known is None:
        raise Refusal("unknown_unit", say("“{name}” is not one of the party.", name=unit))
    return party[known]


def party_members(state: State, units: Iterable[str]) -> list[Unit]:
    chosen = {member.id: member for member in (party_member(state, unit) for unit in units)}
    if not chosen:
        raise Refusal("nobody_chosen", say("Choose at least one character."))
    return list(chosen.values())


def own_character(state: State, viewer: Viewer, unit: str) -> Unit:
    member = party_member(state, unit)
    viewer.must_control(member.id)
    return member


def own_characters(state: State, viewer: Viewer) -> list[Unit]:
    return [member for member in state.party if viewer.controls(member.id)]


def party_rank(state: State) -> int:
    return average_rank([member.rank for member in state.party])


def face_of(unit: Unit) -> Face:
    return unit.look.face(unit.id, unit.name, unit.side)


def capped(amount: int) -> int:
    return max(0, min(amount, limits.NUMBER))


def in_a_fight(state: State) -> Iterator[Illegal]:
    if state.fighting:
        yield Illegal("in_a_fight", say("That has to wait until the fight is over."))


def must_be_at_rest(state: State) -> None:
    if state.flow.prompts:
        raise Refusal("prompt_open", say("A question is still open. Answer or abandon it first."))


def announce(context: Context, code: str, text: Wording, value: Wording = "") -> None:
    context.log(Event(code, text, EVERYONE, value=value))


def gold(amount: int) -> Wording:
    return say("{amount} G", amount=amount)


def block_of(entry: Entry, rank: int = 0) -> blocks.Block:
    match entry:
        case Skill():
            return blocks.skill_block(entry, rank)
        case Item():
            return blocks.item_block(entry)
        case Prefix():
            return blocks.prefix_block(entry)
        case Prop():
            return blocks.prop_block(entry)
    return blocks.Block(entry.name, "rolling-dices", text=entry.text)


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
