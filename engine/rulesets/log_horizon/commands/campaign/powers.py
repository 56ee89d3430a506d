"""Handing out scenario actions and EX Powers, and taking them back."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.looks import fresh_id
from engine.core.reading import Count, Document, Id, Json, Label, Many, Number, Text, one_of, read, spelling
from engine.core.ruleset import Context
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.characters.figures import CHECKS
from engine.rulesets.log_horizon.campaign.characters.powers import KINDS, handed_out, scenario_actions, without
from engine.rulesets.log_horizon.campaign.members import party_members
from engine.rulesets.log_horizon.campaign.session import announce, must_be_at_rest
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter.files import merged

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
    """With no `skill`, every scenario action. EX Powers stay."""

    skill: Id | None = None


def written(order: HandOut) -> Json:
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
    fields = shelves.take(Skill, context.library, "skills", order.skill)[1].export() if order.skill else written(order)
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
    members, power = party_members(state, order.units), _power(order, context)
    skills, ids = merged(state.skills, {fresh_id(power.name, ()): power})
    (skill_id,) = ids.values()
    state = replace(state, skills=skills)
    for member in members:
        if len(member.skills) >= _MOST_SKILLS:
            raise Refusal("too_many_skills", say("A character has at most {most} skills.", most=_MOST_SKILLS))
        if not member.skill_rank(skill_id):
            state = state.with_unit(replace(member, skills=(*member.skills, (skill_id, 1))))
    names = series(*(member.named for member in members))
    announce(
        context,
        "handed_out",
        say("{units} can now use {skill}.", units=names, skill=term(power.name)),
        term(order.kind),
    )
    return state


def take_back(state: State, command: TakeBack, context: Context) -> State:
    context.actor.must_be_gm()
    must_be_at_rest(state)
    if command.skill is None:
        skills = scenario_actions(state)
    elif known := spelling(handed_out(state), command.skill):
        skills = [known]
    else:
        raise Refusal("not_handed_out", say("That is not something that was handed out."))
    for skill in skills:
        announce(context, "taken_back", say("{skill} can no longer be used.", skill=term(state.skills[skill].name)))
    return without(state, skills, context)
