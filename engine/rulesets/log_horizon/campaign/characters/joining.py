"""A character joins the table, newly made or from a file, and leaves it as a file."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.board import Square
from engine.core.errors import Illegal, Refusal
from engine.core.events import Audience, Event
from engine.core.reading import Document, Json, read, split_off
from engine.core.ruleset import Context, Query
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series, term
from engine.formats.text import parse_document
from engine.rulesets.log_horizon.campaign.characters import drafts, tickets
from engine.rulesets.log_horizon.campaign.characters.ties import without_temporary
from engine.rulesets.log_horizon.campaign.common import (
    OfUnit,
    announce,
    career_of,
    gold,
    own_character,
    own_characters,
    sheet,
)
from engine.rulesets.log_horizon.campaign.play import powers
from engine.rulesets.log_horizon.model.session import LONGEST_REQUEST, Tickets
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle, bundle_of
from engine.rulesets.log_horizon.rules.queries.figures import figure, max_hp
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.scenes import arrive
from engine.ui.cards import Download, Sheet

FILE_KIND = "log-horizon-character"


class Bring(Document):
    file: Annotated[str, Field(min_length=1, max_length=LONGEST_REQUEST)]


class Envelope(Document):
    """What a character's file holds besides its bundle."""

    entaku: str = ""
    tickets: Tickets = Tickets()


def _free_square(state: State) -> Square | None:
    """Near the party, or else at the left edge, and never in the fog. Avoiding enemies would give the Hidden away."""
    board, taken = state.board, {member.at for member in state.party}
    anchor = next((member.at for member in state.party if member.at), Square(0, board.rows // 2))
    open_squares = [square for square in board.squares() if board.standable(square) and not board.fogged(square)]
    return min(open_squares, key=lambda square: (square in taken, square.distance(anchor)), default=None)


def second_character(state: State, viewer: Viewer) -> Iterator[Illegal]:
    if not viewer.gm and own_characters(state, viewer):
        yield Illegal("second_character", say("You already have a character at this table."))


def _details(state: State, unit: Unit) -> Wording:
    skills = series(*(series(term(state.skills[skill].name), rank, separator=" ") for skill, rank in unit.skills))
    items = series(*(term(state.items[item].name) for item in (*unit.equipment, *unit.inventory)), gold(unit.gold))
    return say("HP {hp}. Skills: {skills}. Items: {items}.", hp=max_hp(state, unit), skills=skills, items=items)


def _joined(state: State, bundle: Json, context: Context, unchecked: bool) -> tuple[State, Unit]:
    """Of a character that the builder's rules have not vouched for, the log tells the GM all that it brings."""
    state, unit = add_bundle(state, bundle, _free_square(state))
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


def create(state: State, draft: drafts.Draft, context: Context) -> State:
    if not draft.name:
        raise Refusal("no_name", say("The character needs a name."))
    made = drafts.make(state, draft, context.library)
    context.uphold((*made.objections, *second_character(state, context.actor)))
    return _joined(state, made.bundle, context, unchecked=context.force)[0]


def bring(state: State, command: Bring, context: Context) -> State:
    envelope, bundle = split_off(Envelope, parse_document(command.file.encode(errors="replace")))
    if envelope.entaku != FILE_KIND:
        raise Refusal("not_a_character", say("That is not a character exported from a Log Horizon table."))
    context.uphold(second_character(state, context.actor))
    state, unit = _joined(state, bundle, context, unchecked=True)
    if envelope.tickets == Tickets():
        return state
    announce(context, "tickets", say("Log Tickets brought along: {tickets}.", tickets=tickets.worded(envelope.tickets)))
    if context.actor.gm:
        return tickets.given(state, tickets.of_unit(unit.id), envelope.tickets)
    return tickets.given(state, tickets.of_seat(context.actor.seat), envelope.tickets, {*context.actor.units, unit.id})


def _leaving(state: State, unit: Unit) -> Unit:
    """As after After Play: what belongs to this game stays behind, and so does an uploaded picture."""
    lent = powers.handed_out(state)
    unit = replace(
        without_temporary(unit),
        skills=tuple(known for known in unit.skills if known[0] not in lent),
        style="" if unit.style in lent else unit.style,
        statuses=(),
        lasting=(),
        hate=0,
        look=replace(unit.look, picture=""),
    )
    return replace(unit, hp=max_hp(state, unit), fate=figure(state, unit, "starting_fate"))


def export(state: State, query: Query) -> Download:
    unit = own_character(state, query.viewer, read(OfUnit, query.draft).unit)
    held = tickets.held_for(state, query.players, unit)
    bundle = bundle_of(state, _leaving(state, unit))
    if not query.viewer.gm:
        hidden = (key for key in bundle["items"] if state.items[key].analyze != "Auto")
        bundle["items"] |= {key: {"name": state.items[key].name} for key in hidden}
    document = {"entaku": FILE_KIND, **bundle, "tickets": held.export()}
    stem = re.sub(r"[^\w-]+", "-", unit.name).strip("-") or "character"
    return Download(f"{stem}.json", json.dumps(document, ensure_ascii=False, indent=2) + "\n")


def bring_dialog(state: State, query: Query) -> Sheet:
    return sheet(say("Bring a character"), "bring", {"free": not any(second_character(state, query.viewer))})
