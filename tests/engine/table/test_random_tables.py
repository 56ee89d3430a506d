"""Random play in several scenes at once, mixed with undo, moves, removals and copies."""

from contextlib import suppress
from random import Random

import pytest

from engine.core import saves
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.viewer import GM
from engine.table import state as tables
from engine.table.roster import playable
from engine.table.script import Rehearsal
from tests.engine.table.games import GAMES, Game
from tests.kit.bot import Bot

MOST_SCENES = 3


def next_command(game, random):
    table = game.table
    scene = random.choice([table.live, *table.scenes])
    unit = random.choice([*table.state_in(scene).units, "nobody"])
    if random.random() < 0.55:
        with suppress(AssertionError):  # A scene in which nobody is left offers nothing.
            _, command = Bot(Rehearsal([(replace(table, live=scene), ())]), random.random()).choose()
            return command | {"scene": scene}
    added = random.choice([{"copy_of": scene}, {"encounter": game.demo}, {}])
    crowded = len(table.scenes) >= MOST_SCENES
    commands = [
        (6, {"do": "undo"}),
        (4, {"do": "redo"}),
        (2, {"do": "amend_roll"}),
        (3, {"do": "bring_party", "id": random.choice([*table.scenes])}),
        (0.5, {"do": "remove_scene", "id": scene}) if crowded else (5, {"do": "add_scene"} | added),
        (1, {"do": "remove", "units": [unit]}),
        (1, {"do": "duplicate", "units": [unit]}),
        (1, {"do": "set", "unit": unit, "hp": random.randint(0, 9)}),
        (1, {"do": "assign", "unit": unit, "seat": game.player}),
        (0.3, {"do": "end_fight"}),
        (1, {"do": "reset_scene", "id": scene}),
        (0.3, {"do": "keep_as_prepared", "id": scene}),
        (0.3, {"do": "move_scene", "id": scene, "to": 1}),
    ]
    weights, commands = zip(*commands, strict=True)
    return random.choices(commands, weights)[0] | {"scene": scene}


def check_whole(table):
    ruleset = table.ruleset
    held = [unit for seat in table.seats.values() for unit in seat.units]
    assert len(held) == len(set(held))
    assert set(held) <= playable(table)
    for scene, stage in table.stages.items():
        state = table.state_in(scene)
        assert state.units.keys() <= set(table.unit_ids)
        assert not any(map(ruleset.party.is_member, stage.own.units.values()))
        assert ruleset.party.whole(state)
        assert {prompt.unit for prompt in ruleset.prompts(state)} <= {None, *state.units}
        ruleset.project(state, GM)
        report = ruleset.report(state, GM)
        assert report["active"] in (None, *state.units)
        assert all(0 <= unit["hp"] <= unit["max_hp"] for unit in report["units"].values() if unit["hp"] >= 0)


def play_at_random(ruleset, seed, commands):
    game, random = Game(ruleset, seed), Random(seed)
    game.do("bring_party", id=game.prepare())
    records, done = tables.dump(game.table), set()
    for _ in range(commands):
        before, command = game.table, next_command(game, random)
        try:
            game.do(**command)
        except Refusal:
            continue
        done.add(command["do"])
        table = game.table
        changed = tables.changes(before, table)
        saves.patch(records, changed)
        loaded = tables.load(records)
        assert loaded == tables.updated(before, changed) == table, command
        assert all(loaded.state_in(scene) == table.state_in(scene) for scene in table.scenes), command
        check_whole(table)
        if command["do"] not in ("undo", "redo", "amend_roll") and random.random() < 0.15:
            check_round_trip(game, before)
    return done


def check_round_trip(game, before):
    """Undo straight after an action gives the table before it, and redo the one after."""
    seq, after = len(game.rehearsal.entries) - 1, game.table
    for scene, history in after.history.items():
        if history.undo and history.undo.entries == (seq,):
            game.do("undo", scene=scene)
            assert game.table.stages.keys() == before.stages.keys()
            for one in before.scenes:
                state = game.table.state_in(one)
                assert state == after.with_settings_of(state, before.state_in(one))
            (landing,) = (one for one, h in game.table.history.items() if h.redo and h.redo.seq == seq + 1)
            game.do("redo", scene=landing)
            assert (tables.parts(game.table), game.table.live) == (tables.parts(after), after.live)
            del game.rehearsal.entries[seq + 1 :]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_table_stays_whole_and_equal_to_its_journal(ruleset):
    assert play_at_random(ruleset, 1, 80) >= {"undo", "add_scene"}
