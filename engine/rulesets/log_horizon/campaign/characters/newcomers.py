"""A character joins the party, newly made or from a file."""

from collections.abc import Iterator
from dataclasses import replace

from engine.board import Square
from engine.core.errors import Illegal
from engine.core.events import Audience, Event
from engine.core.reading import Json
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.campaign.amounts import gold
from engine.rulesets.log_horizon.campaign.characters.prying import prying_entries
from engine.rulesets.log_horizon.campaign.members import career_of, own_characters
from engine.rulesets.log_horizon.campaign.session import announce
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.rulesets.log_horizon.rules.queries.veils import as_offered
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.scenes import arrive


def _free_square(state: State) -> Square | None:
    """Near the party, the entrance or the left edge, and never in fog. Avoiding enemies would give the Hidden away."""
    board, taken = state.board, {member.at for member in state.party}
    entrance = min(board.entrance, default=Square(0, board.rows // 2))
    anchor = next((member.at for member in state.party if member.at), entrance)
    open_squares = [square for square in board.squares() if board.standable(square) and not board.fogged(square)]
    return min(open_squares, key=lambda square: (square in taken, square.distance(anchor)), default=None)


def second_character(state: State, viewer: Viewer) -> Iterator[Illegal]:
    if not viewer.gm and own_characters(state, viewer):
        yield Illegal("second_character", say("You already have a character at this table."))


def import_objections(
    state: State, viewer: Viewer, own: State, unit: Unit, old: Unit | None = None
) -> Iterator[Illegal]:
    """What a player needs the GM's leave for, as in the builder. With `old`, the unit takes that one's place."""
    if viewer.gm:
        return
    for entry in prying_entries(own, unit):
        yield Illegal("pries", say("{name} could hide or show an enemy according to a secret.", name=term(entry.name)))
    if old is None:
        yield from second_character(state, viewer)
        if unit.rank > 1:
            yield Illegal("rank", say("A new character starts at rank 1."))
    elif unit.rank > max(old.rank, 1):
        words = say("{unit} would rise from rank {old} to {new}.", unit=old.named, old=old.rank, new=unit.rank)
        yield Illegal("rank", words)


def log_details(state: State, unit: Unit, context: Context) -> None:
    """Of a player's character that the builder's rules have not vouched for, the GM is told all that it brings."""
    if context.actor.gm:
        return
    skills = series(*(series(term(state.skills[skill].name), rank, separator=" ") for skill, rank in unit.skills))
    items = series(*(term(state.items[item].name) for item in (*unit.equipment, *unit.inventory)), gold(unit.gold))
    words = say(
        "HP {hp}. Skills: {skills}. Items: {items}.",
        hp=max_hp(as_offered(state, unit), unit),
        skills=skills,
        items=items,
    )
    context.log(Event("character_details", words, Audience(seats=(context.actor.seat,))))


def joined(state: State, bundle: Json, context: Context, unchecked: bool) -> tuple[State, Unit]:
    state, unit = add_bundle(state, bundle, _free_square(state), context.unit_ids)
    if state.fighting:
        state = state.with_unit(replace(unit, stage="Post-Action"))
    context.claimed.append(unit.id)
    build = career_of(unit).build
    origin = series(term(build.race), term(build.main_class), separator=" ") if build else ""
    announce(
        context, "character", say("{unit} joins the party at rank {rank}.", unit=unit.named, rank=unit.rank), origin
    )
    if unchecked:
        log_details(state, unit, context)
    if state.flow.prompts:
        return state, unit
    game = Game(state, context)
    arrive(game, unit.id)
    return finish(game), unit
