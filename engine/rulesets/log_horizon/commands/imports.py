"""The `import` command: records go into the library, and characters or a chosen enemy onto the table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.board import Square
from engine.core import limits
from engine.core.errors import Forbidden, Illegal, Refusal
from engine.core.events import EVERYONE, GM_ONLY, Audience, Event
from engine.core.looks import fresh_name, without_copy_mark
from engine.core.reading import Document, Id, Json, read, spelling
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say, series
from engine.rulesets.log_horizon.campaign.characters.luggage import unpacked
from engine.rulesets.log_horizon.campaign.characters.newcomers import import_objections, log_details
from engine.rulesets.log_horizon.campaign.characters.reimports import earlier_import, losses
from engine.rulesets.log_horizon.importers import library
from engine.rulesets.log_horizon.importers.batch import MODELS
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.party import PARTY
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries.guesses import most_hp
from engine.rulesets.log_horizon.rules.queries.threads import with_none_in_view
from engine.rulesets.log_horizon.rules.resolution import scenes
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game

CHARACTERS_A_PLAYER = 4
Shelf = Annotated[dict[Id, Json], Field(default_factory=dict, max_length=limits.SKILLS)]
# What play has made of a unit, which a new import of its sheet leaves alone.
_IN_PLAY = ("at", "hate", "fate", "statuses", "lasting", "uses", "stage", "stood_by")
# Its player's choices. The look is one too, but a sheet may bring a new palette.
_SETTINGS = tuple(name for name in PARTY.settings if name != "look")


class Import(Document):
    units: Annotated[dict[Id, Json], Field(default_factory=dict, max_length=limits.UNITS)]
    skills: Shelf
    items: Shelf
    prefixes: Shelf
    # Enemies too go onto the table.
    place: bool = False
    # A character joins beside one that it would otherwise replace.
    as_new: bool = False


def import_records(state: State, command: Import, context: Context) -> State:
    records = _checked(command)
    characters = [unit_id for unit_id, unit in records["units"].items() if unit.get("side") == "party"]
    if context.actor.gm:
        _shelve(records, context)
    elif len(characters) != 1 or len(records["units"]) != 1:
        raise Forbidden("gm_only", say("A player can import one character. Everything else is the GM’s to import."))
    arriving = list(records["units"]) if command.place else characters
    state = with_none_in_view(state) if arriving else state
    if arriving and state.flow.prompts:
        raise Refusal("prompt_open", say("Finish the action under way first."))
    game = Game(state, context)
    for unit_id in arriving:
        shelved = context.shelved.get(("enemies", f"imported_{unit_id}"))
        _arrive(game, unit_id, shelved or library.bundle(records, records["units"][unit_id]), command.as_new)
    return finish(game) if arriving else state


def _checked(command: Import) -> dict[str, dict[str, Json]]:
    """Every record is valid, and spelt as the rest of this package expects."""
    state = files.start({"units": command.units, "skills": command.skills, "items": command.items})
    for prefix_id, prefix in command.prefixes.items():
        read(MODELS["prefixes"], prefix, f"prefixes.{prefix_id}")
    units = {}
    for unit_id, fields in command.units.items():
        unit = state.units[unit_id]
        spelt = {"side": unit.side, "skills": [skill for skill, _ in unit.skills]}
        spelt |= {"equipment": list(unit.equipment), "inventory": list(unit.inventory), "name": unit.name}
        units[unit_id] = {name: value for name, value in fields.items() if not spelling((*spelt, "at"), name)}
        units[unit_id] |= {name: value for name, value in spelt.items() if value}
    # A unit may name entries of the starter content, which its file then leaves out.
    skills = command.skills | {name: one.export() for name, one in state.skills.items() if name not in command.skills}
    items = command.items | {name: one.export() for name, one in state.items.items() if name not in command.items}
    return {"units": units, "skills": skills, "items": items, "prefixes": command.prefixes}


def _shelve(records: dict[str, dict[str, Json]], context: Context) -> None:
    count = 0
    for change in library.changes(records, context.library):
        count += change.kind != library.AS_IMPORTED
        context.shelved[change.kind, change.shelved_as] = change.document
    if count:
        context.log(Event("imported", say("Imported into the library: {count}.", count=count), GM_ONLY))


def _corrections(kind: str, context: Context) -> dict[str, Json]:
    """A player's file draws only on those that the builder or the shop could show them."""
    shelf = context.library.get(kind, {})
    return {
        entry_id: entry
        for entry_id, entry in shelf.items()
        if context.actor.gm or (entry.get("category") if kind == "skills" else entry.get("analyze", "Auto") == "Auto")
    }


def read_alone(unit_id: str, document: Json) -> tuple[State, Unit]:
    own = files.start({"units": {unit_id: document["unit"]}, "skills": document["skills"], "items": document["items"]})
    return own, own.units[unit_id]


def objections(state: State, actor: Viewer, own: State, unit: Unit, old: Unit | None) -> Iterator[Illegal]:
    if state.fighting and not actor.gm:
        yield Illegal("fighting", say("During a fight only the GM brings in a character."))
    yield from import_objections(state, actor, own, unit, old)


def _arrive(game: Game, unit_id: str, document: Json, as_new: bool) -> None:
    state, context = game.state, game.context
    own, unit = read_alone(unit_id, document)
    old = None if as_new and unit.is_pc else earlier_import(state, unit, context.actor)
    if old and not context.actor.controls(old.id):
        raise Forbidden("not_yours", say("{unit} is at this table already, and is not yours.", unit=old.named))
    if old and any(action.user == old.id for action in state.under_way):
        raise Refusal("prompt_open", say("Finish the action under way first."))
    held, corrected = files.bundle_of(state, old) if old else {}, dict(document)
    for kind in ("skills", "items"):
        corrected[kind] = library.with_corrections(document[kind], _corrections(kind, context), held.get(kind, {}))
    if corrected != document:
        own, unit = read_alone(unit_id, corrected)
    audience = EVERYONE if unit.is_pc else GM_ONLY
    if old is None:
        unit = _as_newcomer(game, unit)
        ranked = say("{unit} joins the party at rank {rank}.", unit=unit.named, rank=unit.rank)
        words = ranked if unit.is_pc and unit.rank else say("{unit} joins the table.", unit=unit.named)
        told = [Event("arrived", words, audience)]
    else:
        unit = _in_place_of(state, own, unit, old)
        told = [Event("updated", say("{unit} is imported again.", unit=unit.named), audience)]
        if unit.is_pc and (lost := tuple(losses(state, old, own, unit))):
            words = say("Lost by the import: {losses}", losses=series(*lost, separator=" · "))
            told.append(Event("lost", words, Audience(units=(unit.id,))))
    context.uphold(objections(state, context.actor, own, unit, old))
    context.log(*told)
    state, unit = unpacked(state, own, unit, context, old)
    game.state = files.with_newcomer(state, unit, state.skills, state.items)
    log_details(game.state, unit, context)
    if old is None:
        scenes.arrive(game, unit.id)


def _as_newcomer(game: Game, unit: Unit) -> Unit:
    state, actor = game.state, game.context.actor
    if not actor.gm and sum(own in state.units for own in actor.units) >= CHARACTERS_A_PLAYER:
        raise Forbidden("too_many", say("A player has at most {most} characters.", most=CHARACTERS_A_PLAYER))
    taken = {other.at for other in state.units.values() if other.is_pc or not unit.is_pc}
    squares = [square for square in state.board.squares() if state.board.standable(square)]
    fog = state.board.fog if unit.is_pc else ()
    corner = Square(0, state.board.rows - 1) if unit.is_pc else Square(state.board.columns - 1, 0)
    at = min(squares, key=lambda square: (square in fog, square in taken, square.distance(corner)), default=None)
    used = spelling((*state.units, *game.context.unit_ids), unit.id)
    unit_id = game.context.new_unit_id(unit.id, state.units) if used else unit.id
    name = fresh_name(unit.name, {other.name for other in state.units.values() if other.side == unit.side})
    game.context.claimed += [unit_id] if unit.is_pc else []
    return replace(unit, id=unit_id, name=name, at=at, summoned=state.fighting and not unit.is_pc)


def _in_place_of(state: State, own: State, unit: Unit, old: Unit) -> Unit:
    look = replace(old.look, palette=unit.look.palette or old.look.palette)
    kept = {name: getattr(old, name) for name in ("id", "shown", *_IN_PLAY, *_SETTINGS)}
    name = old.name if without_copy_mark(old.name) == unit.name else unit.name
    unit = replace(unit, name=name, look=look, **kept)
    lost = most_hp(state, old) - old.hp
    return replace(unit, hp=0 if old.down else max(1, most_hp(own, unit) - lost))
