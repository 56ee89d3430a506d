"""Enemies' texts of our own writing, read by the parser and played as a checked definition's cases are."""

import tomllib
from pathlib import Path

import pytest

from engine.rulesets.log_horizon.importers.definitions.shelf import Definition
from engine.rulesets.log_horizon.importers.rules_text.japanese.front_end import tags_named
from engine.rulesets.log_horizon.importers.skills import compile_skill
from tests.engine.rulesets.log_horizon.importers.definitions.cases import block_of, play

PLAYED = tomllib.loads(Path(__file__).with_name("played.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", PLAYED["cases"])
def test_a_text_does_what_it_says(name):
    case = {"by": "foe"} | PLAYED["cases"][name]
    text, block = case.pop("text"), case.pop("block")
    lines, tags = block_of(PLAYED["blocks"].get(block, block))
    own_tags = ("Enemy", *case.get("units", {}).get(case["by"], {}).get("tags", ()))
    compiled = compile_skill(name, lines, text, tags, own_tags, known_tags=tags_named(text))
    assert compiled.causes == ()
    play(Definition(name, "skills", (), compiled.skill), case)
