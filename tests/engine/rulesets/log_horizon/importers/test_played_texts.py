"""Texts of our own, read by the parser and then played. Some misreadings show in no other way."""

import tomllib
from pathlib import Path

import pytest

from engine.rulesets.log_horizon.importers.definitions.shelf import Definition
from engine.rulesets.log_horizon.importers.skills import compile_skill
from tests.engine.rulesets.log_horizon.importers.definitions.cases import block_of, play

TEXTS = tomllib.loads(Path(__file__).with_name("played_texts.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_does_in_play_what_it_says(name):
    case = dict(TEXTS[name])
    lines, tags = block_of(case["block"])
    bearer = ("Enemy",) if case.get("by") == "foe" else ()
    skill = compile_skill(name, lines, case.pop("text"), tags, bearer).skill
    assert skill["automation"] == "full"
    play(Definition(name, "skills", (), skill), case)
