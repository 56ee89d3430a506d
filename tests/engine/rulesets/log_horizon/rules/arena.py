"""A seeded fight in which every skill of arena.toml is dealt to somebody."""

import tomllib
from pathlib import Path
from random import Random

from engine.rulesets.log_horizon.model.effects import KINDS, every_effect
from engine.rulesets.log_horizon.model.statuses import STATUSES
from engine.rulesets.log_horizon.rules.queries.figures import statuses
from tests.kit.choices import commands

EVERYTHING = {*KINDS, *STATUSES}
STOCK = tomllib.loads(Path(__file__).with_name("arena.toml").read_text(encoding="utf-8"))
ATTACKS = ("cleave", "volley", "blast", "lance", "pounce", "curse")
SQUARES = [column + row for column in "ABCD" for row in "123"]


def arena(seed):
    random = Random(seed)
    units = {}
    for side, names in (("party", ("ann", "bo", "cy")), ("enemy", ("imp", "orc", "rat"))):
        for name in names:
            units[name] = {
                "side": side,
                "at": random.choice(SQUARES),
                "hp": random.randint(15, 35),
                "fate": random.randint(0, 2),
                "initiative": random.randint(1, 4),
                "attack": 8,
                "magic": 8,
                "accuracy": "4+2D",
                "physical_defense": random.randint(0, 4),
                "skills": random.sample(ATTACKS, 2),
            }
    for skill in (
        skill
        for skill in STOCK["skills"]
        if skill not in (*ATTACKS, "brute", "dancer", "charge", "vent", "share", "twin", "temper")
    ):
        units[random.choice(list(units))]["skills"].append(skill)
    units["ann"] |= {"equipment": ["sword", "dagger"], "inventory": ["potion", "bow"], "needs_equipment": True}
    units["cy"] |= {"inventory": ["potion"], "skills": [*units["cy"]["skills"], "charge", "vent", "share"]}
    units["ann"]["skills"] += ["twin", "temper"]
    units["bo"]["skills"] += ["brute", "dancer"]
    units["orc"] |= {"hate_multiplier": 2, "tags": ["Boss", "Night Vision"]}
    units["rat"] |= {"evasion": 7, "resistance": 6, "tags": [random.choice(("Mob", "Gimmick"))]}
    units["imp"]["statuses"] = random.choice(([], ["Hidden"]))
    units["reserve"] = {"hp": 5, "attack": 6, "statuses": []}
    units["guest"] = {"side": "party", "at": "A1", "hp": 5, "statuses": ["Absent From Scene"]}
    board = {"size": [4, 3], "walls": ["C1|D1"]}
    return STOCK | {"options": {"reading": random.choice(("english", "japanese"))}, "board": board, "units": units}


def fight(seed):
    """Play one to its end. Returns the effect kinds of the skills used, the statuses held, and its length."""
    seen = set()
    for played, _, events in commands(arena(seed), seed, limit=6000):
        state = played.state
        seen.update(status.name for unit in state.units.values() for status in statuses(state, unit))
        used = {getattr(dict(event.text.data).get("action"), "key", "") for event in events if event.code == "action"}
        seen.update(
            e.kind for skill in state.skills.values() if skill.name in used for e in every_effect(skill.effects)
        )
    assert played.outcome(), f"seed {seed}: undecided"
    return seen, played.played
