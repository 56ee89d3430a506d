"""Checks that the GM asks for: basic, opposed, and Gather Information."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.flow import Prompt
from engine.core.reading import Count, Document, Id, Label, Many, Number, fold, one_of, read, spelling
from engine.core.ruleset import Context, Query
from engine.core.viewer import Viewer
from engine.core.words import say, series
from engine.rulesets.log_horizon.campaign import common
from engine.rulesets.log_horizon.campaign.characters.sources import CHECKS, shown
from engine.rulesets.log_horizon.campaign.listeners import GATHERING
from engine.rulesets.log_horizon.model.actions import Roll
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.session import Finding, Inquiry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import CalledCheck
from engine.rulesets.log_horizon.model.tables import difficulty
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.checks import Pool, roll_words
from engine.rulesets.log_horizon.rules.queries.knowledge import find_unit, sees_unit
from engine.rulesets.log_horizon.rules.resolution.checks import FATE_DIE, ROLL, ask_check
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.ui.buttons import Button, Toggle, act
from engine.ui.cards import Card, Row, Sheet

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


class OpenInquiry(Document):
    """With no topic it closes the one that is open. With no findings the GM answers each roll aloud."""

    units: Units = ()
    topic: Label = ""
    findings: Annotated[tuple[Finding, ...], Field(max_length=10)] = ()
    connection_bonus: Number = 0


class Gathering(Document):
    unit: Id
    connection: Label = ""


class Gather(Gathering):
    attribute: Attribute


class AskQuery(Document):
    tab: Annotated[str, one_of("basic", "opposed", "gather")] = "basic"
    # The opponent is someone with no sheet.
    extra: bool = True


def _bonus(order: AskCheck, unit: Unit) -> int:
    suited = order.sub_class and fold(common.career_of(unit).sub_class) == fold(order.sub_class)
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
    common.must_be_at_rest(state)
    opponent = find_unit(state, context.actor, order.against) if order.against and not order.against_roll else None
    members = common.party_members(state, order.units)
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


def prompt_card(state: State, call: CalledCheck, prompt: Prompt) -> Card:
    assert prompt.unit
    unit = state.units[prompt.unit]
    rows = [Row(CHECKS[call.attribute], shown(state, unit, call.attribute))]
    if bonus := dict(call.rollers)[unit.id]:
        rows.append(Row(say("Modifier"), f"{bonus:+}"))
    if opponent := state.units.get(call.opponent):
        rows.append(
            Row(say("Against"), opponent.named if sees_unit(state, Viewer(), opponent) else say("An unseen enemy"))
        )
    elif call.difficulty is not None:
        rows += [Row(say("Against"), call.extra)] if call.extra else []
        rows.append(Row(say("Difficulty"), call.difficulty))
    labels = {ROLL: say("Roll"), FATE_DIE: say("Roll with +1D (1 Fate)")}
    buttons = tuple(
        Button(labels[choice], act(do="answer", prompt=prompt.id, choose=choice), primary=choice == ROLL)
        for choice in prompt.choices
    )
    kicker = say("The GM asks {unit} for a check", unit=unit.name)
    return Card(call.name or CHECKS[call.attribute], kicker, rows=tuple(rows), buttons=buttons)


def open_inquiry(state: State, order: OpenInquiry, context: Context) -> State:
    context.actor.must_be_gm()
    findings = tuple(sorted((found for found in order.findings if found.text), key=lambda found: found.difficulty))
    if not findings and not order.topic and state.session.inquiry:
        return common.with_session(state, inquiry=None)
    if not order.topic:
        raise Refusal("no_topic", say("Give a topic."))
    units = tuple(member.id for member in common.party_members(state, order.units))
    common.announce(context, "inquiry", say("The party can Gather Information on {topic}.", topic=order.topic))
    inquiry = Inquiry(
        topic=order.topic, units=units, findings=findings, connection_bonus=order.connection_bonus, spoken=not findings
    )
    return common.with_session(state, inquiry=inquiry)


def _inquiry_for(state: State, unit: Unit) -> Inquiry:
    inquiry = state.session.inquiry
    if inquiry is None or unit.id not in inquiry.units or unit.down:
        raise Refusal("no_inquiry", say("{unit} cannot make that check.", unit=unit.named))
    return inquiry


def _contacts(unit: Unit) -> list[str]:
    career = common.career_of(unit)
    return [tie.name for tie in (*career.connections, *career.unions)]


def gather(state: State, command: Gather, context: Context) -> State:
    unit = common.own_character(state, context.actor, command.unit)
    inquiry = _inquiry_for(state, unit)
    common.must_be_at_rest(state)
    _must_be_present(unit)
    contact = spelling(_contacts(unit), command.connection) if command.connection else ""
    if contact is None:
        raise Refusal("no_tie", say("{unit} does not have that.", unit=unit.named))
    if contact:
        common.announce(context, "contact", say("{unit} asks {name}.", unit=unit.named, name=contact))
    rest = inquiry.but(units=tuple(other for other in inquiry.units if other != unit.id))
    game = Game(common.with_session(state, inquiry=rest), context)
    bonus = inquiry.connection_bonus if contact else 0
    ask_check(game, unit.id, command.attribute, None, bonus, purpose=GATHERING, name=inquiry.topic, pressed=True)
    return finish(game)


def gather_card(state: State, query: Query) -> Card:
    asked = read(Gathering, query.draft)
    unit = common.own_character(state, query.viewer, asked.unit)
    inquiry = _inquiry_for(state, unit)
    toggles = tuple(
        Toggle(
            say("Ask {name}", name=name),
            name == asked.connection,
            act(open="gather", unit=unit.id, connection="" if name == asked.connection else name),
            f"{inquiry.connection_bonus:+}",
        )
        for name in (_contacts(unit)[:8] if inquiry.connection_bonus else ())
    )
    usual = ("negotiation", "knowledge", "analyze", "perception")
    buttons = (
        Button(CHECKS[name], act(do="gather", attribute=name, **asked.model_dump()), shown(state, unit, name))
        for name in dict.fromkeys((*usual, *CHECKS))
    )
    detail = say("Tell the table how you go about it, and choose the attribute that fits.")
    return Card(inquiry.topic, say("Gather Information"), detail, toggles=toggles, buttons=tuple(buttons))


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    asked = read(AskQuery, query.draft)
    standing = [unit for unit in state.units.values() if unit.standing]
    data = {
        "tab": asked.tab,
        "party": [common.face_of(unit) for unit in standing if unit.is_pc],
        "others": [common.face_of(unit) for unit in sorted(standing, key=lambda unit: unit.is_pc)],
        "extra": asked.extra,
        "sub_classes": sorted({common.career_of(member).sub_class for member in state.party} - {""}),
        "attributes": CHECKS,
        "rank": common.party_rank(state),
        "table": difficulty.CHECKS,
        "must_exceed": bool(state.reading.margin),
        "inquiry": state.session.inquiry,
    }
    return common.sheet(say("Ask for a check"), "ask_check", data)
