"""Rising a rank, and choosing the skills that it brings."""

from dataclasses import dataclass, replace

from engine.core.errors import Refusal
from engine.core.ruleset import Library
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.characters.picks import Student, categorised, left_out
from engine.rulesets.log_horizon.campaign.members import career_of, with_career
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.advancement import Picks, picks_on_reaching
from engine.rulesets.log_horizon.model.tables.build import HIGHEST_RANK
from engine.rulesets.log_horizon.model.tables.classes import CLASSES, STATS, MainClass
from engine.rulesets.log_horizon.model.units import Figures, Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITY_OF, keys
from engine.rulesets.log_horizon.rules.encounter.files import merged
from engine.rulesets.log_horizon.rules.queries.figures import max_hp


@dataclass(frozen=True, slots=True)
class Advance:
    after: State
    student: Student
    objections: tuple[Refusal, ...]


def class_of(unit: Unit, told: str | None) -> MainClass | None:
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


def risen(unit: Unit, job: MainClass) -> Unit:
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


def taught(state: State, unit: Unit, picked: tuple[str, ...], library: Library) -> Advance:
    """`unit` is the one in `state`, or the same after its rise. Its HP rises with its maximum."""
    career, ranks = career_of(unit), dict(unit.skills)
    allowance = Picks(career.combat_picks, career.general_picks)
    known = categorised({key: state.skills[key] for key in ranks}, library)
    student = Student((*career.tags, *unit.tags, career.sex), max(unit.rank, 1), allowance, known, ranks)
    student = student.up_to_date(library).picking(picked, library)
    skills, ids = merged(state.skills, {key: skill for key, skill in student.skills.items() if key not in ranks})
    if len(student.skills) > 200:
        raise Refusal("too_many_skills", say("A character has at most {most} skills.", most=200))
    taught = replace(unit, skills=tuple((ids.get(key, key), rank) for key, rank in student.new_ranks.items()))
    taught = with_career(taught, combat_picks=max(0, student.left.combat), general_picks=max(0, student.left.general))
    after = replace(state, skills=skills).with_unit(taught)
    gain = max_hp(after, taught) - max_hp(state, state.units[unit.id])
    taught = replace(taught, hp=0 if unit.down else max(1, unit.hp + gain))
    return Advance(after.with_unit(taught), student, (*student.objections(), *left_out(state, student)))
