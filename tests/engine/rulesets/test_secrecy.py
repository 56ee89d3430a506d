"""Twin fights that differ only in secrets, in every game. `TWINS=40` plays that many seeds of each, at length."""

import os
from copy import deepcopy
from random import Random

import pytest

from engine.core.registry import find
from tests.engine.rulesets.fanwar.arena import demo as fanwar_demo
from tests.engine.rulesets.log_horizon.rules.arena import arena
from tests.kit.checks import check_secrecy

SEEDS = int(os.environ.get("TWINS", 0))
UNDEAD, LUCKY = "Count(Scene: Undead)", "Target HP > 925"
AIMED = {"timing": "Instant", "check": "Automatic", "target": "Single", "range": 9, "repeatable": True}
PRYING = {
    "pry_only": AIMED | {"only": f"{LUCKY} or Target Recovery = 5"},
    "pry_need": AIMED | {"requires": f"{UNDEAD} = 1 or Scene: Pitfall"},
    "pry_range": AIMED | {"range": f"{UNDEAD} x 9", "target": f"Wide {UNDEAD} (Pick)", "limit": f"{UNDEAD} + 1/Round"},
    "pry_cost": AIMED | {"cost": f"Hate {UNDEAD} + Highest Hate", "effects": [{"hate": UNDEAD, "to": "self"}]},
    "pry_dice": AIMED
    | {
        "check": "Accuracy vs Evasion",
        "effects": [{"modify": "accuracy", "by": "Target Max HP", "until": "action", "to": "self"}],
    },
    "pry_walk": {"timing": "Instant", "effects": [{"move": f"1 + {UNDEAD}"}]},
    "pry_react": AIMED | {"timing": "After Check", "only": LUCKY, "requires": "not Scene: Undead"},
    "pry_setup": AIMED | {"timing": "Setup", "only": LUCKY},
    # No roll of the arena uses these figures.
    "pry_sheet": {
        "timing": "Constant",
        "effects": [
            {"modify": "negotiation", "by": f"{UNDEAD} + Count(Fallen: Opponent)"},
            {"tag": "Uneasy", "when": "Scene: Undead, Pitfall"},
            {"tag": "Stout", "to": "opponents", "only": "HP > 925"},
        ],
    },
}
AURAS = {
    "gloom": {"timing": "Constant", "effects": [{"modify": "negotiation", "by": "Recovery", "to": "opponents"}]},
    "chill": {"timing": "Constant", "effects": [{"tag": "Chilled", "to": "opponents"}]},
}


def log_horizon(seed):
    one = arena(seed)
    one["skills"] = one["skills"] | PRYING | AURAS
    one["board"] |= {"size": [7, 3], "solid": "E1:E3", "fog": "G1:G3"}
    pryer = Random(seed).choice(("ann", "bo", "cy"))
    one["units"][pryer]["skills"] += PRYING
    for name in ("imp", "orc", "rat"):
        one["units"][name] |= {"hp": 900}
    one["units"]["orc"]["skills"] += ["gloom"]
    one["units"]["lurker"] = {"at": "G1", "hp": 900}
    one["props"] = one["props"] | {"pit": {"kind": "Terrain", "at": "A3", "detection": "Impossible"}}
    other = deepcopy(one)
    for name in ("imp", "orc", "rat"):
        other["units"][name] |= {"hp": 9500, "recovery": 5, "text": "A coward.", "gold": 3}
    other["units"]["lurker"] |= {"at": "G3", "name": "Wight", "tags": ["Undead"], "skills": ["chill"]}
    other["props"]["pit"] |= {"name": "Pitfall", "at": "A1:A2", "effects": [{"modify": "negotiation", "by": 3}]}
    aims = [{"unit": pryer, "action": name} for name, skill in PRYING.items() if skill["timing"] == "Instant"]
    probes = [{"open": "aim", **aim} for aim in aims]
    probes += [verb | aim | {"targets": ["orc"]} for aim in aims for verb in ({"open": "aim"}, {"do": "use"})]
    return one, other, [*probes, {"do": "say", "unit": pryer, "text": "{Negotiation}"}]


def fanwar(seed):
    one = fanwar_demo(damage="manual")
    one["board"] |= {"size": [40, 9], "fog": ["AK1:AN9"]}
    one["units"]["lurker"] = {"side": "enemy", "at": "AN1", "hp": 3, "statuses": ["Frozen"]}
    other = deepcopy(one)
    other["units"]["lurker"] |= {"name": "Troll", "hp": 7, "av": 3, "at": f"AM{1 + seed % 9}"}
    other["units"]["tollkeeper"] |= {"hp": 40, "notes": "A coward."}
    party = [name for name, unit in one["units"].items() if unit["side"] == "party"]
    probes = [{"do": "attack", "unit": name, "targets": ["lurker"]} for name in party]
    return one, other, [*probes, {"open": "move", "unit": party[seed % len(party)]}]


def boardless(name, secrets, others):
    def twins(seed):
        one, other = find(name).demo(), deepcopy(find(name).demo())
        for document, fields in ((one, secrets), (other, others)):
            document["units"] = {
                k: unit | (fields if unit["side"] == "enemy" else {}) for k, unit in document["units"].items()
            }
        return one, other, [{"do": "say", "unit": unit, "text": "{HP}"} for unit in one["units"]]

    return twins


GAMES = {
    "log-horizon": log_horizon,
    "fanwar": fanwar,
    "ranks": boardless("ranks", {"hp": 5000, "armour": 1}, {"hp": 9000, "armour": 7, "notes": "Bribable"}),
    "speedy": boardless("speedy", {"hp": 5000, "dr": 0}, {"hp": 9000, "int": 3, "perception": 9, "notes": "Bribable"}),
}


def tells(command):
    """Whether its real outcome may rest on a secret, as the rules mean it to."""
    if command.get("unit") == "lurker":
        return command["do"] != "end_turn"
    return str(command.get("action") or command.get("choose")).startswith("pry_")


@pytest.mark.parametrize("seed", range(SEEDS) or [3])
@pytest.mark.parametrize("game", GAMES)
def test_changing_only_secrets_changes_nothing_for_any_player(game, seed):
    one, other, probes = GAMES[game](seed)
    # Left to itself, the bot dawdles between fights.
    opening = [{"do": "start"}] * (game == "log-horizon" and seed % 4 > 0)
    check_secrecy(one, other, seed, 120 if SEEDS else 20, probes, tells, opening)
