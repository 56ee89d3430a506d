"""Rising a rank, and choosing the skills that it brings."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, one_of, read
from engine.core.ruleset import Context, Library, Query
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign import common, shelves
from engine.rulesets.log_horizon.campaign.characters import learning, sources, tickets
from engine.rulesets.log_horizon.campaign.characters.learning import Picked, Student
from engine.rulesets.log_horizon.campaign.common import capped, career_of, own_character, with_career
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.advancement import Picks, picks_on_reaching
from engine.rulesets.log_horizon.model.tables.build import HIGHEST_RANK, ClassName
from engine.rulesets.log_horizon.model.tables.classes import CLASSES, STATS, MainClass
from engine.rulesets.log_horizon.model.units import Figures, Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITY_OF, keys
from engine.rulesets.log_horizon.rules.encounter.files import merged
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.ui.cards import Sheet


class Learn(Document):
    unit: Id
    skills: Picked = ()


class RankUp(Learn):
    """A character that was given by its numbers has to be told its class."""

    main_class: ClassName | None = Field(None, alias="class")


class AdvanceQuery(RankUp, shelves.Search):
    category: Annotated[str, one_of(*learning.CATEGORIES)] = "combat"


@dataclass(frozen=True, slots=True)
class Advance:
    after: State
    student: Student
    objections: tuple[Refusal, ...]


def _class_of(unit: Unit, told: str | None) -> MainClass | None:
    build = career_of(unit).build
    tagged = next((name for name in CLASSES if keys([name]) <= keys(unit.tags)), None)
    return CLASSES.get(build.main_class if build else tagged or told or "")


def grown(figures: Figures, job: MainClass) -> Figures:
    """It adds to what is there, so that the GM's edits and an import's figures are kept."""
    bases = {stat: int(getattr(figures, f"base_{stat}")) for stat in STATS}
    before = {stat: int(getattr(figures, stat)) for stat in STATS}
    gain = {stat: (base + 1) // 3 - base // 3 for stat, base in bases.items()}
    after = {stat: before[stat] + gain[stat] for stat in STATS}
    return figures.but(
        **{f"base_{stat}": capped(base + 1) for stat, base in bases.items()},
        **{stat: capped(score) for stat, score in after.items()},
        **{name: getattr(figures, name) + Amount(gain[stat]) for name, stat in ABILITY_OF.items()},
        accuracy=figures.accuracy + Amount(max(after.values()) - max(before.values())),
        max_hp=capped(figures.max_hp + job.hp_per_rank),
        physical_defense=capped(figures.physical_defense + 2 * gain["STR"]),
        magic_defense=capped(figures.magic_defense + 2 * gain["INT"]),
        initiative=capped(figures.initiative + gain["STR"] + gain["INT"]),
    )


def _risen(unit: Unit, job: MainClass) -> Unit:
    career, rank = career_of(unit), max(unit.rank, 1) + 1
    if rank > HIGHEST_RANK:
        raise Refusal("highest_rank", say("{rank} is the highest rank.", rank=HIGHEST_RANK))
    earned = picks_on_reaching(rank)
    tags = unit.tags if career.build else tuple(dict.fromkeys((*unit.tags, job.name, job.archetype)))[:64]
    return with_career(
        replace(unit, rank=rank, tags=tags, figures=grown(unit.figures, job)),
        build=career.build.model_copy(update={"rank": rank}) if career.build else None,
        combat_picks=capped(career.combat_picks + earned.combat),
        general_picks=capped(career.general_picks + earned.general),
    )


def _taught(state: State, unit: Unit, picked: tuple[str, ...], library: Library) -> Advance:
    """`unit` is the one in `state`, or the same after its rise. Its HP rises with its maximum."""
    career, ranks = career_of(unit), dict(unit.skills)
    allowance, known = Picks(career.combat_picks, career.general_picks), {key: state.skills[key] for key in ranks}
    student = Student((*career.tags, *unit.tags), max(unit.rank, 1), allowance, known, ranks).picking(picked, library)
    skills, ids = merged(state.skills, {key: skill for key, skill in student.skills.items() if key not in ranks})
    if len(student.skills) > 200:
        raise Refusal("too_many_skills", say("A character has at most {most} skills.", most=200))
    taught = replace(unit, skills=tuple((ids.get(key, key), rank) for key, rank in student.new_ranks.items()))
    taught = with_career(taught, combat_picks=max(0, student.left.combat), general_picks=max(0, student.left.general))
    after = replace(state, skills=skills).with_unit(taught)
    gain = max_hp(after, taught) - max_hp(state, state.units[unit.id])
    taught = replace(taught, hp=0 if unit.down else max(1, unit.hp + gain))
    return Advance(after.with_unit(taught), student, tuple(student.objections()))


def changes(before: State, after: State, unit: str) -> list[tuple[Wording, str]]:
    labels = {f"base_{stat}": stat for stat in STATS} | sources.LABELS | sources.CHECKS
    pairs = (
        (label, *(sources.shown(s, s.units[unit], stat) for s in (before, after))) for stat, label in labels.items()
    )
    return [(label, f"{old} → {new}") for label, old, new in pairs if old != new]


def _log_skills(student: Student, context: Context) -> None:
    for skill in dict.fromkeys(student.picks):
        value = say("SR {rank}", rank=student.new_ranks[skill])
        context.log(Event("learnt", term(student.skills[skill].name), EVERYONE, "row", value=value))


def rank_up(state: State, command: RankUp, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    job = _class_of(unit, command.main_class)
    if job is None:
        raise Refusal("no_class", say("Choose {unit}’s class first.", unit=unit.named))
    advance = _taught(state, _risen(unit, job), command.skills, context.library)
    context.uphold((*tickets.objections(state, context.players, unit, "rank_up"), *advance.objections))
    context.log(
        Event(
            "rank_up", say("{unit} reaches rank {rank}", unit=unit.named, rank=advance.student.rank), EVERYONE, "title"
        )
    )
    hp = series(max_hp(state, unit), max_hp(advance.after, advance.after.units[unit.id]), separator=" → ")
    context.log(Event("grown", say("Max HP"), EVERYONE, "row", value=hp))
    _log_skills(advance.student, context)
    return tickets.spent(advance.after, context.players, unit, "rank_up")


def learn(state: State, command: Learn, context: Context) -> State:
    unit = own_character(state, context.actor, command.unit)
    if not command.skills:
        raise Refusal("no_skills", say("Choose at least one skill."))
    advance = _taught(state, unit, command.skills, context.library)
    context.uphold((*common.in_a_fight(state), *advance.objections))
    context.log(Event("learns", say("{unit} learns", unit=unit.named), EVERYONE, "title"))
    _log_skills(advance.student, context)
    return advance.after


def dialog(state: State, query: Query) -> Sheet:
    """Both "rank_up" and "learn", which is the same without the rise."""
    asked, rising = read(AdvanceQuery, query.draft), query.name == "rank_up"
    unit = own_character(state, query.viewer, asked.unit)
    job = _class_of(unit, asked.main_class)

    data: dict[str, object] = {"asked": asked, "dialog": query.name, "classes": CLASSES, "page": None}
    if rising and job is None:
        return common.sheet(say("Rank up {unit}", unit=unit.name), "rank_up", data)
    advance = _taught(state, _risen(unit, job) if rising and job else unit, asked.skills, query.library)
    student = advance.student
    barred = tickets.objections(state, query.players, unit, "rank_up") if rising else common.in_a_fight(state)
    objections = [*barred, *advance.objections]
    command = {
        "do": query.name,
        "unit": unit.id,
        "skills": student.picks,
        "class": asked.main_class if rising else None,
    }
    label = say("Rank up") if rising else say("Learn")
    data |= {
        "page": learning.options(
            student, query, asked.category, asked, lambda picks: asked.again(query.name, skills=picks)
        ),
        "left": student.left,
        "changes": changes(state, advance.after, unit.id),
        "warnings": [objection.reason for objection in objections],
        "finish": common.confirm(label, command, objections, query.viewer),
    }
    title = say("{unit} reaches rank {rank}", unit=unit.name, rank=student.rank) if rising else say("New skills")
    return common.sheet(title, "rank_up", data, wide=True)
