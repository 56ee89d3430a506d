"""Putting units and props on the table, copying them and taking them away."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.board import Square
from engine.core import absences, limits
from engine.core.errors import Refusal, TooLarge
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.looks import fresh_id
from engine.core.reading import Document, Id, Json, Label, Many, one_of, read
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.characters import drafts, tickets
from engine.rulesets.log_horizon.campaign.play.inquiries import with_inquiry
from engine.rulesets.log_horizon.campaign.session import with_session
from engine.rulesets.log_horizon.commands.ids import known_id
from engine.rulesets.log_horizon.commands.upkeep import settled
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public, named
from engine.rulesets.log_horizon.rules.resolution import scenes
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game

# The statuses that a stat block starts a unit with.
_INBORN = ("Weakness", "Cancel", "Flying", "Hidden")
Ids = Annotated[Many[Id], Field(max_length=limits.UNITS)]


class Add(Document):
    """An entry of the library, or the ready character of a class. A prop's `at` may be several squares, or edges."""

    kind: Annotated[str, one_of("enemies", "characters", "props")]
    entry: Id
    at: Annotated[Many[Label], Field(max_length=limits.PROPS)] = ()
    name: Label = ""


class Selection(Document):
    units: Ids = ()
    props: Ids = ()


class _Place(Document):
    at: Square


def free_square(state: State) -> Square:
    """As near the middle as possible, and empty if any is."""
    board, taken = state.board, {unit.at for unit in state.units.values()}
    middle = Square((board.columns - 1) // 2, (board.rows - 1) // 2)
    return min(board.squares(), key=lambda at: (not board.standable(at), at in taken, at.distance(middle)))


def as_new(state: State, unit: Unit) -> Json:
    """The unit's bundle, without what has befallen it."""
    inborn = tuple(held for held in unit.statuses if held.name in _INBORN)
    bundle = files.bundle_of(state, replace(unit, statuses=inborn, summoned=False))
    return bundle | {"unit": {name: value for name, value in bundle["unit"].items() if name != "current"}}


def add_unit(state: State, bundle: Json, at: Square | None, context: Context) -> State:
    if at and (fault := state.board.why_not_stand(at)):
        raise Refusal("cannot_stand", fault)
    state, unit = files.add_bundle(state, bundle, at, context.unit_ids)
    game = Game(state, context)
    scenes.arrive(game, unit.id)
    scenes.make_an_entrance(game, unit.id)
    return finish(game)


def add_prop(state: State, prop: Prop, context: Context) -> State:
    if len(state.props) >= limits.PROPS:
        raise TooLarge("too_large", say("A table holds at most {most} props.", most=limits.PROPS))
    files.check_prop(state, prop, "prop")
    return settled(state.with_prop(fresh_id(prop.name, state.props), prop), context)


def add(state: State, command: Add, context: Context) -> State:
    context.actor.must_be_gm()
    if command.kind == "characters":
        ready = drafts.ready_characters()
        entry = drafts.make(state, ready[known_id(ready, command.entry, absences.ENTRY)], context.library).bundle
    else:
        _, entry = shelves.lookup(context.library, command.kind, command.entry)
    named = {"name": command.name} if command.name else {}
    if command.kind != "props":
        at = read(_Place, {"at": command.at[0]}).at if command.at else free_square(state)
        return add_unit(state, entry | {"unit": entry["unit"] | named}, at, context)
    prop = read(Prop, {"name": command.entry} | entry | named | {"at": list(command.at), "edges": []})
    return add_prop(state, prop if prop.placed else prop.but(at=(free_square(state),)), context)


def _selected(state: State, command: Selection, context: Context) -> tuple[list[str], list[str]]:
    context.actor.must_be_gm()
    units = dict.fromkeys(known_id(state.units, unit) for unit in command.units)
    props = dict.fromkeys(known_id(state.props, prop, absences.PROP) for prop in command.props)
    if not units and not props:
        raise Refusal("invalid", say("Name at least one unit or prop."))
    return list(units), list(props)


def duplicate(state: State, command: Selection, context: Context) -> State:
    """A unit's copy joins it, unhurt. A prop's is whole and undiscovered, one square along so as not to hide it."""
    units, props = _selected(state, command, context)
    for unit in (state.units[unit_id] for unit_id in units):
        state = add_unit(state, as_new(state, unit), unit.at and state.board.nearest(unit.at), context)
    for prop in (state.props[prop_id] for prop_id in props):
        beside = tuple(square.step("east", 1) for square in prop.at)
        at = beside if all(square in state.board for square in beside) else prop.at
        state = add_prop(state, prop.but(at=at, wounds=0, broken=False, detected=False, analyzed=False), context)
    return state


def _forgetting(state: State, units: list[str]) -> State:
    """The session without their tries at Gather Information, and the tickets that were their own."""
    purses = set(map(tickets.of_unit, units))
    for inquiry in state.session.inquiries:
        if (rest := tuple(unit for unit in inquiry.units if unit not in units)) != inquiry.units:
            state = with_inquiry(state, inquiry.but(units=rest))
    wallets = tuple(wallet for wallet in state.session.wallets if wallet.holder not in purses)
    return state if wallets == state.session.wallets else with_session(state, wallets=wallets)


def remove(state: State, command: Selection, context: Context) -> State:
    units, props = _selected(state, command, context)
    kept = {prop_id: prop for prop_id, prop in state.props.items() if prop_id not in props}
    game = Game(_forgetting(replace(state, props=kept), units), context)
    gone: list[Unit | Prop] = [*(state.units[unit] for unit in units), *(state.props[prop] for prop in props)]
    for thing in gone:
        words = say("{name} removes {unit} from the scene.", name=context.actor.name, unit=named(thing))
        context.log(Event("removed", words, EVERYONE if is_public(state, thing) else GM_ONLY, "override"))
    scenes.remove_units(game, units)
    return settled(finish(game), context)
