"""The worked examples. A step marked `refused` must be refused, and no other."""

import tomllib
from random import Random

import pytest

from engine.core.errors import Refusal
from engine.table.script import play
from tests.engine.rulesets.log_horizon.rules.table import CASES, CAST

FILES = (
    tomllib.loads((CASES / name).read_text(encoding="utf-8"))
    for name in ("fight.toml", "skills.toml", "durations.toml", "rulings.toml", "autopilot.toml")
)
EXAMPLES = [case for file in FILES for case in file["case"]]


def encounter(case):
    steps = [step if step.get("refused") else {"dice": []} | step for step in case.get("steps", [])]
    return {
        "units": {name: CAST["units"].get(name, {}) | unit for name, unit in case["units"].items()},
        "skills": CAST["skills"] | case.get("skills", {}),
        "steps": [{key: value for key, value in step.items() if key != "refused"} for step in steps],
    } | {key: case[key] for key in ("options", "props", "board", "items") if key in case}


def part_of(actual, expected):
    if isinstance(expected, dict):
        return {key: part_of(actual[key], value) for key, value in expected.items()}
    return sorted(actual) if isinstance(expected, list) else actual


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["name"])
def test_worked_example(case):
    if "invalid" in case:
        with pytest.raises(Refusal, match=case["invalid"]):
            play(encounter(case), Random(0))
        return
    result = play(encounter(case), Random(0))
    refused = [number for number, step in enumerate(case["steps"], 1) if step.get("refused")]
    assert [refusal["step"] for refusal in result["refused"]] == refused
    assert part_of(result, case["expect"]) == part_of(case["expect"], case["expect"])
