"""The demo fight, put together from the starter content."""

import tomllib
from copy import deepcopy
from pathlib import Path

from engine.core.reading import Json
from engine.rulesets.log_horizon.content.shelves import starter


def demo() -> Json:
    """An encounter file. In demo.toml, `like` names the starter enemy or prop that a table begins as."""
    fight = tomllib.loads(Path(__file__).with_name("demo.toml").read_text("utf-8"))
    shelves = starter()
    skills: Json = {}
    items: Json = {}
    for unit_id, unit in fight["units"].items():
        if "like" in unit:
            enemy = shelves["enemies"][unit.pop("like")]
            fight["units"][unit_id] = enemy["unit"] | unit
            skills |= enemy["skills"]
        else:
            skills |= {skill: shelves["skills"][skill] for skill in unit["skills"]}
            items |= {item: shelves["items"][item] for item in (*unit["equipment"], *unit["inventory"])}
    props = {name: shelves["props"][prop.pop("like")] | prop for name, prop in fight["props"].items()}
    return deepcopy(fight | {"skills": skills, "items": items, "props": props})
