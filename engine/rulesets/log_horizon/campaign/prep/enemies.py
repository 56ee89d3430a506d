"""A playable enemy from a type, a rank and a grade."""

import tomllib
from functools import cache
from pathlib import Path

from engine.core.looks import fresh_id
from engine.core.reading import Json, Label
from engine.core.shipped import ours
from engine.rulesets.log_horizon.model.tables import enemies
from engine.rulesets.log_horizon.model.tables.enemies import Generate


@cache
def _roles() -> dict[str, Json]:
    return tomllib.loads(Path(__file__).with_name("roles.toml").read_text("utf-8"))


class Design(Generate):
    name: Label = ""


def bundle(design: Design) -> Json:
    attack, role = enemies.attack_fields(design), _roles()[design.type]
    skills = {"attack": attack}
    if not design.lesser:
        attack["effects"].append(role["rider"] | {"when": "Minor"})
        skills[fresh_id(role["skill"]["name"], ())] = role["skill"]
    if design.leader:
        skills["re_action"] = _roles()[enemies.BOSS]["skill"]
    unit = {
        "name": design.name or ours(design.type),
        "glyph": enemies.TYPES[design.type].glyph,
        **enemies.unit_fields(design),
        "skills": list(skills),
        "drops": enemies.drop_rows(design),
    }
    if design.grade == enemies.GIMMICK:
        unit["tags"].append("Magical" if enemies.MAGIC in attack["tags"] else "Mechanical")
    return {"unit": unit, "skills": skills}
