"""A unit's `build` or `generate` table, as the fields that it stands for."""

from engine.reading import Document, Json, fold, invalid, split_off
from engine.rulesets.log_horizon.campaign.figures import build, enemies
from engine.rulesets.log_horizon.campaign.figures.build import Build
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
    taken = {fold(name) for name in stated}
    return {name: value for name, value in made.items() if fold(name) not in taken} | stated
