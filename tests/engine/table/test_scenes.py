import pytest

from engine.core.errors import Refusal
from engine.table import state as tables
from tests.kit.bot import rehearse, run, told
from tests.kit.fights import SKIRMISH

CAVE = {"name": "Cave", "units": {"bat": {"side": "enemy", "at": "A1", "hp": 5}}}


@pytest.fixture
def game():
    game = rehearse(SKIRMISH)
    run(game, {"do": "add_scene", "encounter": CAVE}, seat(game, "gm"))
    return game


def seat(game, name):
    return game.table.seats[name].viewer


def units(game, name):
    viewer = seat(game, name)
    return set(game.table.ruleset.report(game.table.state_of(viewer), viewer)["units"])


def test_the_gm_prepares_a_scene_unseen_and_unheard(game):
    run(game, {"do": "start"}, seat(game, "gm"))
    assert units(game, "gm") == {"bat", "knight", "monk"}
    assert "bat" not in units(game, "seat-monk")
    assert game.entries[-1][1]
    assert not told(game.entries[-1][1], seat(game, "seat-monk"))


def test_the_party_is_brought_in(game):
    run(game, {"do": "bring_party", "id": list(game.table.scenes)[-1]}, seat(game, "gm"))
    assert units(game, "seat-monk") == {"bat", "knight", "monk"}


def test_an_enemy_with_a_party_members_id_stops_the_move(game):
    run(game, {"do": "add_scene", "encounter": {"units": {"monk": CAVE["units"]["bat"]}}})
    with pytest.raises(Refusal, match="same id"):
        run(game, {"do": "bring_party", "id": list(game.table.scenes)[-1]})


def test_a_removed_scene_leaves_no_records_and_undo_brings_it_back(game):
    before = game.table
    run(game, {"do": "remove_scene", "id": list(before.scenes)[-1]})
    assert tables.updated(before, tables.changes(before, game.table)) == game.table
    assert {key for key, text in tables.changes(before, game.table).items() if text is None} == (
        tables.dump(before).keys() - tables.dump(game.table).keys()
    )
    run(game, {"do": "undo"})
    assert game.table.stages == before.stages


def test_a_scene_of_another_game_is_refused(game):
    with pytest.raises(Refusal, match="this table plays Log Horizon"):
        run(game, {"do": "add_scene", "encounter": {"ruleset": "ranks"}})


def test_a_character_keeps_its_own_skill_where_the_scene_has_another_by_that_id():
    lair = {"units": {"bat": CAVE["units"]["bat"] | {"skills": ["club"]}}, "skills": {"club": {"timing": "Minor"}}}
    knight = SKIRMISH["units"]["knight"] | {"skills": ["club"]}
    game = rehearse(SKIRMISH | {"units": {"knight": knight}})
    run(game, {"do": "add_scene", "encounter": lair})
    run(game, {"do": "bring_party", "id": list(game.table.scenes)[-1]})
    timings = {name: game.state.skills[unit.skills[0][0]].timing for name, unit in game.state.units.items()}
    assert timings == {"bat": "Minor", "knight": "Major"}
