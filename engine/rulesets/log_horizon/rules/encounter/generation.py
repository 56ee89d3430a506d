"""A unit's `build` or `generate` table, as the fields that it stands for."""

from typing import TypeVar

from engine.core.looks import fresh_id
from engine.core.reading import Count, Document, Json, fold, invalid, read, split_off
from engine.core.words import say, series
from engine.rulesets.log_horizon.content.references import overlaid
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import Reading
from engine.rulesets.log_horizon.model.tables import build, enemies
from engine.rulesets.log_horizon.model.tables.build import Build
from engine.rulesets.log_horizon.model.vocabulary import Tags

Table = TypeVar("Table", Build, enemies.Generate)


class _Generated(Document):
    build: Build | None = None
    generate: enemies.Generate | None = None


class _Beside(Document):
    """What a unit states beside its table, and the table has to agree with."""

    rank: Count = 0
    tags: Tags = ()
    career: Career = Career()


def _ranked(table: Table, rank: int, place: str) -> Table:
    if not rank or "rank" in table.model_fields_set:
        return table
    return read(type(table), table.model_dump(exclude_unset=True) | {"rank": rank}, place)


def _character(chosen: Build, beside: _Beside, reading: Reading, place: str) -> tuple[Json, Json]:
    """Its figures, and the fields that hold some of both the table and what was stated."""
    chosen = _ranked(chosen, beside.rank, place)
    faults = [] if chosen.allow else [fault.reason for fault in build.objections(chosen, reading.summoner_stats)]
    if faults:
        raise invalid(f"{place}.build", series(*faults, separator=" "))
    stats = build.base_stats(chosen, reading.summoner_stats)
    made = build.unit_fields(chosen, build.ability_scores(stats))
    made |= {f"base_{stat}": found.value for stat, found in stats.items()}
    return made | {"side": "party", "needs_equipment": True}, {"career": beside.career.but(build=chosen)}


def _design(spec: enemies.Generate, beside: _Beside, place: str) -> enemies.Generate:
    """With no `grade`, a tag such as Boss names it."""
    tagged = [grade for grade in enemies.GRADES if grade in beside.tags]
    spec = _ranked(spec, beside.rank, place)
    return spec.model_copy(update={"grade": tagged[-1]}) if tagged and "grade" not in spec.model_fields_set else spec


def _enemy(spec: enemies.Generate, beside: _Beside) -> tuple[Json, Json]:
    made = enemies.unit_fields(spec) | {"glyph": enemies.TYPES[spec.type].glyph, "drops": enemies.drop_rows(spec)}
    return made, {"tags": [*made["tags"], *beside.tags]}


def generated_fields(fields: Json, reading: Reading, place: str) -> Json:
    """The unit's fields without `build` and `generate`. A number that is stated wins over a generated one."""
    tables, stated = split_off(_Generated, fields, place)
    if tables.build and tables.generate:
        raise invalid(place, say("has both “build” and “generate”; keep one"))
    if tables.build:
        made, joint = _character(tables.build, split_off(_Beside, stated, place)[0], reading, place)
    elif tables.generate:
        beside = split_off(_Beside, stated, place)[0]
        made, joint = _enemy(_design(tables.generate, beside, place), beside)
    else:
        return stated
    return overlaid(overlaid(made, stated), joint)


def armed(units: dict[str, Json], skills: dict[str, Skill]) -> tuple[dict[str, Json], dict[str, Skill]]:
    """A file's units and skills, with an attack for each generated enemy that lists no skills."""
    units, skills = dict(units), dict(skills)
    for unit_id, fields in units.items():
        names = {fold(name) for name in fields}
        if "generate" in names and "skills" not in names:
            place = f"units.{unit_id}"
            if spec := split_off(_Generated, fields, place)[0].generate:
                spec = _design(spec, split_off(_Beside, fields, place)[0], place)
                skill_id = fresh_id(f"{unit_id} attack", skills)
                skills[skill_id] = read(Skill, enemies.attack_fields(spec))
                units[unit_id] = fields | {"skills": [skill_id]}
    return units, skills
