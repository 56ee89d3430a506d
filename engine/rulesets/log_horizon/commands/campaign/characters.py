"""Making a character, and bringing one from a file."""

from typing import Annotated

from pydantic import Field

from engine.core.errors import Refusal
from engine.core.reading import Document, split_off
from engine.core.ruleset import Context
from engine.core.words import say
from engine.formats.text import parse_document
from engine.rulesets.log_horizon.campaign.characters import drafts, tickets
from engine.rulesets.log_horizon.campaign.characters.files import FILE_KIND, Envelope
from engine.rulesets.log_horizon.campaign.characters.luggage import unpacked
from engine.rulesets.log_horizon.campaign.characters.newcomers import import_objections, joined, second_character
from engine.rulesets.log_horizon.campaign.session import announce
from engine.rulesets.log_horizon.model.session import LONGEST_REQUEST, Tickets
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle, write_unit


class Bring(Document):
    file: Annotated[str, Field(min_length=1, max_length=LONGEST_REQUEST)]


def create(state: State, draft: drafts.Draft, context: Context) -> State:
    if not draft.name:
        raise Refusal("no_name", say("The character needs a name."))
    made = drafts.make(state, draft, context.library)
    context.uphold((*made.objections, *second_character(state, context.actor)))
    return joined(state, made.bundle, context, unchecked=context.force)[0]


def bring(state: State, command: Bring, context: Context) -> State:
    envelope, bundle = split_off(Envelope, parse_document(command.file.encode(errors="replace")))
    if envelope.entaku != FILE_KIND:
        raise Refusal("not_a_character", say("That is not a character exported from a Log Horizon table."))
    # It is read apart from the scene, so that an id which it does not define names nothing.
    own, unit = add_bundle(State(state.options), bundle, None)
    if not unit.is_pc:
        raise Refusal("not_a_character", say("That file does not hold a character of the party."))
    context.uphold(import_objections(state, context.actor, own, unit))
    state, unit = unpacked(state, own, unit, context)
    state, unit = joined(state, {"unit": write_unit(state, unit)}, context, unchecked=True)
    if envelope.tickets == Tickets():
        return state
    announce(context, "tickets", say("Log Tickets brought along: {tickets}.", tickets=tickets.worded(envelope.tickets)))
    if context.actor.gm:
        return tickets.given(state, tickets.of_unit(unit.id), envelope.tickets)
    return tickets.given(state, tickets.of_seat(context.actor.seat), envelope.tickets, {*context.actor.units, unit.id})
