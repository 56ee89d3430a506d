"""A character joins the party, newly made or from a file."""

from collections.abc import Iterator
from dataclasses import replace

from engine.board import Square
from engine.core.errors import Illegal, Refusal
from engine.core.events import Audience, Event
from engine.core.reading import Json
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign.amounts import gold
from engine.rulesets.log_horizon.campaign.members import career_of, own_characters
from engine.rulesets.log_horizon.campaign.session import announce
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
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


def _details(state: State, unit: Unit) -> Wording:
    skills = series(*(series(term(state.skills[skill].name), rank, separator=" ") for skill, rank in unit.skills))
    items = series(*(term(state.items[item].name) for item in (*unit.equipment, *unit.inventory)), gold(unit.gold))
    return say("HP {hp}. Skills: {skills}. Items: {items}.", hp=max_hp(state, unit), skills=skills, items=items)


def joined(state: State, bundle: Json, context: Context, unchecked: bool) -> tuple[State, Unit]:
    """Of a character that the builder's rules have not vouched for, the log tells the GM all that it brings."""
    state, unit = add_bundle(state, bundle, _free_square(state), context.unit_ids)
    if not unit.is_pc:
        raise Refusal("not_a_character", say("That file does not hold a character of the party."))
    if state.fighting:
        state = state.with_unit(replace(unit, stage="Post-Action"))
    context.claimed.append(unit.id)
    build = career_of(unit).build
    origin = series(term(build.race), term(build.main_class), separator=" ") if build else ""
    announce(
        context, "character", say("{unit} joins the party at rank {rank}.", unit=unit.named, rank=unit.rank), origin
    )
    if unchecked and not context.actor.gm:
        context.log(Event("character_details", _details(state, unit), Audience(seats=(context.actor.seat,))))
    if state.flow.prompts:
        return state, unit
    game = Game(state, context)
    arrive(game, unit.id)
    return finish(game), unit
