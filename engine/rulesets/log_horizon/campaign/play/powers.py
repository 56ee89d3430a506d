"""Scenario actions and EX Powers: skills that the GM hands out, and that last until After Play."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.looks import fresh_id
from engine.core.reading import Count, Document, Id, Json, Label, Many, Number, Text, one_of, read, spelling
from engine.core.ruleset import Context, Query
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.campaign import common, shelves
from engine.rulesets.log_horizon.campaign.characters.sources import CHECKS
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import TIMINGS
from engine.rulesets.log_horizon.rules.encounter.files import merged
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.statuses import settle
from engine.ui.cards import Sheet

KINDS = ("Scenario Action", "EX Power")
_MOST_SKILLS = 200


class HandOut(Document):
    """A `skill` of the library, or a new one from the other fields. `outcome` is shown when it succeeds."""

    units: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    kind: Annotated[str, one_of(*KINDS)] = KINDS[0]
    skill: Label = ""
    name: Label = ""
    text: Text = ""
    outcome: Text = ""
    timing: Label = "Major"
    attribute: Annotated[str, one_of("", *CHECKS)] = ""
    difficulty: Count | None = None
    limit: Label = ""
    cost: Label = ""
    sub_class: Label = ""
    bonus: Number = 2
    # Nobody without the sub class can use it.
    only: bool = False


class TakeBack(Document):
    skill: Id


class PowerQuery(Document):
    skill: Label = ""


def _written(order: HandOut) -> Json:
    if not order.name:
        raise Refusal("no_name", say("Give the action a name."))
    against = "" if order.difficulty is None else f" vs {order.difficulty}"
    return {
        "name": order.name,
        "text": order.text,
        "glyph": "tied-scroll",
        "timing": order.timing,
        "check": order.attribute + against if order.attribute else "Automatic",
        "limit": order.limit,
        "cost": order.cost,
        "effects": [{"manual": order.outcome}] if order.outcome else [],
    }


def _power(order: HandOut, context: Context) -> Skill:
    fields = shelves.take(Skill, context.library, "skills", order.skill)[1].export() if order.skill else _written(order)
    # Handed out, it is no longer a skill to learn or to rank up.
    fields |= {"tags": [*fields.get("tags", ()), order.kind], "category": "", "starting": False}
    if order.sub_class:
        has_it = f"Self: {order.sub_class}"
        if order.bonus:
            fields["effects"] = [{"modify": "checks", "by": order.bonus, "when": has_it}, *fields.get("effects", ())]
        if order.only:
            fields["requires"] = f"({fields['requires']}) and {has_it}" if fields.get("requires") else has_it
    return read(Skill, fields)


def hand_out(state: State, order: HandOut, context: Context) -> State:
    context.actor.must_be_gm()
    members, power = common.party_members(state, order.units), _power(order, context)
    skills, ids = merged(state.skills, {fresh_id(power.name, ()): power})
    (skill_id,) = ids.values()
    state = replace(state, skills=skills)
    for member in members:
        if len(member.skills) >= _MOST_SKILLS:
            raise Refusal("too_many_skills", say("A character has at most {most} skills.", most=_MOST_SKILLS))
        if not member.skill_rank(skill_id):
            state = state.with_unit(replace(member, skills=(*member.skills, (skill_id, 1))))
    names = series(*(member.named for member in members))
    common.announce(
        context,
        "handed_out",
        say("{units} can now use {skill}.", units=names, skill=term(power.name)),
        term(order.kind),
    )
    return state


def handed_out(state: State) -> list[str]:
    held = dict.fromkeys(skill for member in state.party for skill, _ in member.skills)
    return [skill for skill in held if any(kind in state.skills[skill].tags for kind in KINDS)]


def _without(state: State, skills: list[str], context: Context) -> State:
    game = Game(state, context)
    for member in state.party:
        kept = tuple(known for known in member.skills if known[0] not in skills)
        if kept != member.skills:
            game.change(member.id, skills=kept, style="" if member.style in skills else member.style)
            settle(game, member.id)
    return finish(game)


def without_handouts(state: State, context: Context) -> State:
    return _without(state, handed_out(state), context)


def take_back(state: State, command: TakeBack, context: Context) -> State:
    context.actor.must_be_gm()
    common.must_be_at_rest(state)
    skill = spelling(handed_out(state), command.skill)
    if skill is None:
        raise Refusal("not_handed_out", say("That is not something that was handed out."))
    common.announce(context, "taken_back", say("{skill} can no longer be used.", skill=term(state.skills[skill].name)))
    return _without(state, [skill], context)


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    chosen = read(PowerQuery, query.draft).skill
    out = [
        (skill, state.skills[skill].name, [member.name for member in state.party if member.skill_rank(skill)])
        for skill in handed_out(state)
    ]
    data = {
        "party": [common.face_of(member) for member in state.party],
        "sub_classes": sorted({common.career_of(member).sub_class for member in state.party} - {""}),
        "kinds": KINDS,
        "timings": [timing for timing in TIMINGS if timing != "Constant"],
        "attributes": CHECKS,
        "entry": shelves.take(Skill, query.library, "skills", chosen) if chosen else None,
        "out": out,
    }
    return common.sheet(say("Scenario actions and EX Powers"), "powers", data)
