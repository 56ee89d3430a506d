"""Ranking up, and learning the skills that are still to be chosen."""

from pydantic import Field

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id
from engine.core.ruleset import Context
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.campaign.characters import tickets
from engine.rulesets.log_horizon.campaign.characters.advancement import class_of, risen, taught
from engine.rulesets.log_horizon.campaign.characters.picks import Picked, Student
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.campaign.session import in_a_fight
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.build import ClassName
from engine.rulesets.log_horizon.rules.queries.figures import max_hp


class Learn(Document):
    unit: Id
    skills: Picked = ()


class RankUp(Learn):
    """A character that was given by its numbers has to be told its class."""

    main_class: ClassName | None = Field(None, alias="class")


def _log_skills(student: Student, context: Context) -> None:
    for skill in dict.fromkeys(student.picks):
        value = say("SR {rank}", rank=student.new_ranks[skill])
        context.log(Event("learnt", term(student.skills[skill].name), EVERYONE, "row", value=value))


def rank_up(state: State, command: RankUp, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    job = class_of(unit, command.main_class)
    if job is None:
        raise Refusal("no_class", say("Choose {unit}’s class first.", unit=unit.named))
    advance = taught(state, risen(unit, job), command.skills, context.library)
    context.uphold((*tickets.objections(state, context.players, unit, "rank_up"), *advance.objections))
    context.log(
        Event(
            "rank_up", say("{unit} reaches rank {rank}", unit=unit.named, rank=advance.student.rank), EVERYONE, "title"
        )
    )
    hp = series(max_hp(state, unit), max_hp(advance.after, advance.after.units[unit.id]), separator=" → ")
    context.log(Event("grown", say("Max HP"), EVERYONE, "row", value=hp))
    for skill_id, skill in advance.student.skills.items():
        if skill.replaces and skill_id in advance.student.ranks and not unit.skill_rank(skill_id):
            words = say("{skill} replaces {old}", skill=term(skill.name), old=term(skill.replaces))
            context.log(Event("replaced", words, EVERYONE, "row"))
    _log_skills(advance.student, context)
    return tickets.spent(advance.after, context.players, unit, "rank_up")


def learn(state: State, command: Learn, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    if not command.skills:
        raise Refusal("no_skills", say("Choose at least one skill."))
    advance = taught(state, unit, command.skills, context.library)
    context.uphold((*in_a_fight(state), *advance.objections))
    context.log(Event("learns", say("{unit} learns", unit=unit.named), EVERYONE, "title"))
    _log_skills(advance.student, context)
    return advance.after
