"""Fights played on the first release, stored as they stood at each kind of question, with no journal."""

import json
import lzma
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from app.storage import formats
from engine.core.viewer import GM
from engine.table import state as tables
from engine.table.script import Rehearsal
from tests.kit.bot import run

PAUSES = json.loads(lzma.decompress(Path(__file__).with_name("pauses.json.xz").read_bytes()))


@pytest.mark.parametrize("pause", PAUSES, ids=lambda pause: f"{pause['ruleset']}-{pause['prompts'][0]}")
def test_a_fight_goes_on_from_every_kind_of_pause(pause):
    table = tables.load(formats.upgraded(pause["records"], 1, SimpleNamespace(seq=0)))
    game, ruleset = Rehearsal([(table, ())], Random(0)), table.ruleset
    assert [prompt.id for prompt in ruleset.project(game.state, GM).prompts] == pause["prompts"]
    assert {unit: shown["hp"] for unit, shown in ruleset.report(game.state, GM)["units"].items()} == pause["hp"]
    for _ in range(100):
        if ruleset.prompts(game.state):
            run(game, {"do": "proceed"})
    assert not ruleset.prompts(game.state)
