"""A unit's `build` or `generate` table, as the fields that it stands for."""

from engine.looks import fresh_id
from engine.reading import Document, Json, fold, invalid, read, split_off
from engine.rulesets.log_horizon.campaign.figures import build, enemies
from engine.rulesets.log_horizon.campaign.figures.build import Build
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import Reading


class _Generated(Document):
    build: Build | None = None
    generate: enemies.Generate | None = None


def generated_fields(fields: Json, reading: Reading, place: str) -> Json:
    """The unit's fields without `build` and `generate`. A number that is stated wins over a generated one."""
    tables, stated = split_off(_Generated, fields, place)
    made: Json = {}
    if (chosen := tables.build) is not None:
        for objection in () if chosen.allow else build.objections(chosen, reading.summoner_stats):
            raise invalid(f"{place}.build", objection.reason)
        stats = build.base_stats(chosen, reading.summoner_stats)
        made = build.unit_fields(chosen, build.ability_scores(stats))
        made |= {f"base_{stat}": found.value for stat, found in stats.items()}
        made |= {"side": "party", "needs_equipment": True, "career": {"build": chosen}}
    elif tables.generate is not None:
        made = enemies.unit_fields(tables.generate)
        made |= {"glyph": enemies.TYPES[tables.generate.type].glyph, "drops": enemies.drop_rows(tables.generate)}
    taken = {fold(name) for name in stated}
    return {name: value for name, value in made.items() if fold(name) not in taken} | stated


def armed(units: dict[str, Json], skills: dict[str, Skill]) -> tuple[dict[str, Json], dict[str, Skill]]:
    """A file's units and skills, with an attack for each generated enemy that lists no skills."""
    units, skills = dict(units), dict(skills)
    for unit_id, fields in units.items():
        names = {fold(name) for name in fields}
        if "generate" in names and "skills" not in names:
            spec = split_off(_Generated, fields, f"units.{unit_id}")[0].generate
            if spec is not None:
                skill_id = fresh_id(f"{unit_id} attack", skills)
                skills[skill_id] = read(Skill, enemies.attack_fields(spec))
                units[unit_id] = fields | {"skills": [skill_id]}
    return units, skills
