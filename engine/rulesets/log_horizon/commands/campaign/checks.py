"""Checks that the GM asks for: basic, opposed, and Gather Information."""

from dataclasses import replace
from functools import reduce
from typing import Annotated

from pydantic import AfterValidator, Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id, Label, Many, Number, fold, one_of, spelling
from engine.core.ruleset import Context
from engine.core.words import say, series
from engine.rulesets.log_horizon.campaign.characters.figures import CHECKS
from engine.rulesets.log_horizon.campaign.members import career_of, own_character, party_members
from engine.rulesets.log_horizon.campaign.play.inquiries import (
    GATHERING,
    closed,
    contacts,
    inquiry_for,
    on_topic,
    with_inquiry,
)
from engine.rulesets.log_horizon.campaign.session import announce, must_be_at_rest, with_the_floor
from engine.rulesets.log_horizon.model.actions import Roll
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.session import Finding, Inquiry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import CalledCheck
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.adjustments import must_fit
from engine.rulesets.log_horizon.rules.queries.checks import Pool, roll_words
from engine.rulesets.log_horizon.rules.queries.knowledge import find_unit
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by
from engine.rulesets.log_horizon.rules.resolution.checks import ask_check
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game

Attribute = Annotated[str, one_of(*CHECKS)]
Units = Annotated[Many[Id], Field(max_length=limits.UNITS)]


class AskCheck(Document):
    """Against a difficulty, against another unit, or against nothing for the GM to judge.

    With `against_roll`, the opponent is someone with no sheet, whose check is that and whose name is `against`.
    """

    units: Units = ()
    attribute: Attribute
    name: Label = ""
    difficulty: Count | None = None
    against: Label = ""
    against_attribute: Attribute | None = None
    against_roll: Amount | None = None
    bonus: Number = 0
    sub_class: Label = ""
    sub_class_bonus: Number = 2


def _written(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(sorted((found for found in findings if found.text), key=lambda found: found.difficulty))


class OpenInquiry(Document):
    """With no topic it closes all that are open. With no findings the GM answers each roll aloud."""

    units: Units = ()
    topic: Label = ""
    findings: Annotated[tuple[Finding, ...], Field(max_length=10), AfterValidator(_written)] = ()
    connection_bonus: Number = 0


class Topic(OpenInquiry):
    """One that is saved for later."""

    topic: Annotated[Label, Field(min_length=1)]


class OfTopic(Document):
    """With none, all that are open."""

    topic: Label = ""


class Gathering(Document):
    unit: Id
    topic: Label = ""
    connection: Label = ""


class Gather(Gathering):
    attribute: Attribute
    adjust: Adjustment = Adjustment()


def _bonus(order: AskCheck, unit: Unit) -> int:
    suited = order.sub_class and fold(career_of(unit).sub_class) == fold(order.sub_class)
    return order.bonus + (order.sub_class_bonus if suited else 0)


def _must_be_present(unit: Unit) -> None:
    if not unit.present:
        raise Refusal("absent", say("{unit} has to be on the board to make a check.", unit=unit.named))


def _extras_roll(name: str, check: Amount, context: Context) -> Roll:
    """Someone with no sheet has no reactions, so they can roll first and leave a number to beat."""
    faces = context.dice.roll(min(check.dice, limits.DICE)) if check.dice > 0 else ()
    roll = Pool(check).result(faces)
    context.log(Event("opposed", say("Opposed check"), EVERYONE, "title"))
    total = series(f"{roll.bonus:+} =" if faces and not roll.fumble else None, roll_words(roll), separator=" ")
    context.log(Event("opponent", name or say("The other side"), EVERYONE, "row", faces, total))
    if roll.critical:
        context.log(Event("unbeatable", say("Nothing beats a defender’s Critical."), EVERYONE, "result"))
    return roll


def ask(state: State, order: AskCheck, context: Context) -> State:
    context.actor.must_be_gm()
    state = with_the_floor(state)
    opponent = find_unit(state, context.actor, order.against) if order.against and not order.against_roll else None
    members = party_members(state, order.units)
    for unit in (*members, opponent):
        if unit:
            _must_be_present(unit)
        if unit and (unit.down or (unit is opponent and unit in members)):
            raise Refusal("cannot_check", say("{unit} cannot make that check.", unit=unit.named))
    if order.against_roll:
        theirs = _extras_roll(order.against, order.against_roll, context)
        if theirs.critical:
            return state
        # A tie goes to the defender in either reading.
        order = order.model_copy(update={"difficulty": theirs.total + 1 - state.reading.margin})
    rollers = tuple((unit.id, _bonus(order, unit)) for unit in members)
    call = CalledCheck(rollers, order.attribute, order.name, order.difficulty, extra=order.against)
    if opponent:
        attribute = order.against_attribute or order.attribute
        call = replace(call, difficulty=None, opponent=opponent.id, opponent_attribute=attribute, extra="")
    game = Game(state, context)
    game.then(call)
    return finish(game)


def open_inquiry(state: State, order: OpenInquiry, context: Context) -> State:
    """A topic that is opened again gives its characters another try, at what is still to be found."""
    context.actor.must_be_gm()
    if not order.findings and not order.topic and any(inquiry.units for inquiry in state.session.inquiries):
        return reduce(closed, state.session.inquiries, state)
    if not order.topic:
        raise Refusal("no_topic", say("Give a topic."))
    units = tuple(member.id for member in party_members(state, order.units))
    announce(context, "inquiry", say("The party can Gather Information on {topic}.", topic=order.topic))
    found = before.found if (before := on_topic(state, order.topic)) else ()
    inquiry = Inquiry(
        topic=order.topic,
        units=units,
        findings=tuple(finding for finding in order.findings if finding.text not in found),
        found=found,
        connection_bonus=order.connection_bonus,
        spoken=not order.findings,
    )
    return with_inquiry(state, inquiry)


def close_inquiry(state: State, command: OfTopic, context: Context) -> State:
    context.actor.must_be_gm()
    if not command.topic:
        return reduce(closed, state.session.inquiries, state)
    if (inquiry := on_topic(state, command.topic)) is None:
        raise Refusal("no_topic", say("There is no such topic."))
    announce(context, "inquiry", say("The party is done asking about {topic}.", topic=inquiry.topic))
    return closed(state, inquiry)


def gather(state: State, command: Gather, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    inquiry = inquiry_for(state, unit, command.topic)
    state = as_met_by(state, unit.id)
    if state.actions or state.in_rounds:
        must_be_at_rest(state)
    _must_be_present(unit)
    must_fit(command.adjust, ("hit",))
    contact = spelling(contacts(unit), command.connection) if command.connection else ""
    if contact is None:
        raise Refusal("no_tie", say("{unit} does not have that.", unit=unit.named))
    if contact:
        announce(context, "contact", say("{unit} asks {name}.", unit=unit.named, name=contact))
    rest = inquiry.but(units=tuple(other for other in inquiry.units if other != unit.id))
    game = Game(with_inquiry(state, rest), context)
    bonus = inquiry.connection_bonus if contact else 0
    ask_check(
        game,
        unit.id,
        command.attribute,
        None,
        bonus,
        purpose=GATHERING,
        name=inquiry.topic,
        pressed=True,
        adjust=command.adjust,
    )
    return finish(game)
