import pytest

from engine.core.errors import Refusal
from engine.formats.encounter import read_encounter
from engine.table import state as tables
from engine.table.prepared_scenes import prepared_file
from tests.engine.table.games import in_every_game, in_games_with_a_map

START = {"fanwar": {"first": "party"}}


def start(game):
    game.do("start", **START.get(game.table.ruleset.id, {}))


def names(game):
    return [scene.name for scene in game.table.scenes.values()]


def test_copies_get_names_of_their_own(game):
    game.do("rename_scene", id="1", name="Cave")
    game.prepare(copy_of=game.prepare())
    assert names(game) == ["Cave", "Cave (2)", "Cave (3)"]


def test_scenes_are_ordered_and_the_order_is_stored_and_undone(game):
    game.do("rename_scene", id="1", name="A")
    game.prepare(name="B")
    game.do("move_scene", id=game.prepare(name="C"), to="１")
    assert names(game) == [scene.name for scene in tables.load(tables.dump(game.table)).scenes.values()] == [*"CAB"]
    game.do("undo")
    assert names(game) == [*"ABC"]


@in_every_game
def test_a_reset_brings_back_the_enemies_and_leaves_the_party_its_wounds(game):
    scene, whole = game.prepare(), game.hp(game.enemy)
    prepared = prepared_file(game.table, scene)
    game.do("bring_party", id=scene)
    game.do("set", unit=game.enemy, hp=1)
    game.do("set", unit=game.pc, hp=2)
    start(game)
    played = game.table
    assert prepared_file(played, scene) == prepared == prepared_file(tables.load(tables.dump(played)), scene)
    assert set(read_encounter(prepared).state.units) == set(played.stages[scene].own.units)
    game.do("reset_scene", id=scene)
    assert (game.hp(game.enemy), game.hp()) == (whole, 2)
    assert not game.table.ruleset.party.busy(game.table.live_state)
    game.do("undo")
    assert game.table.live_state == played.live_state


@in_every_game
def test_a_fight_built_with_the_party_there_is_prepared_as_it_starts(game):
    with pytest.raises(Refusal, match="not been played"):
        game.do("reset_scene", id="1")
    game.do("set", unit=game.enemy, hp=3)
    start(game)
    game.do("set", unit=game.enemy, hp=1)
    game.do("reset_scene", id="1")
    assert game.hp(game.enemy) == 3


def test_a_scene_that_is_reset_after_the_party_has_left_can_be_prepared_further_and_unheard(game):
    scene = game.prepare()
    game.do("bring_party", id=scene)
    game.do("remove", units=[game.enemy])
    game.do("bring_party", id="1")
    game.do("reset_scene", id=scene)
    assert not game.heard()
    game.do("set", unit=game.enemy, hp=3)
    game.do("bring_party", id=scene)
    game.do("set", unit=game.enemy, hp=1)
    game.do("reset_scene", id=scene)
    assert game.hp(game.enemy) == 3


@pytest.mark.parametrize(("board", "units"), [({}, 1), ({"fog": "G1:H8"}, 0)])
def test_an_improvised_fight_becomes_the_preparation_only_of_a_scene_that_had_none(game, board, units):
    scene = game.prepare(encounter={"board": board})
    game.do("bring_party", id=scene)
    game.do("add", kind="enemies", entry="goblin_bonesetter")
    start(game)
    assert len(prepared_file(game.table, scene).get("units", ())) == units


def test_the_gm_says_what_counts_as_prepared(game):
    game.do("set", unit=game.enemy, hp=3)
    game.do("keep_as_prepared", id="1")
    game.do("set", unit=game.enemy, hp=1)
    game.do("reset_scene", id="1")
    assert game.hp(game.enemy) == 3
    for command in ("reset_scene", "keep_as_prepared"):
        with pytest.raises(Refusal, match="Only the GM"):
            game.do(command, by=game.player, id="1")


@in_games_with_a_map
def test_the_party_enters_where_the_gm_has_marked(game):
    scene = game.prepare(encounter={"board": {"entrance": "G7:H8"}})
    game.do("board", floor=["G7"], entrance=["F8"])
    assert prepared_file(game.table, scene)["board"]["entrance"] == ["F8", "G8", "H7", "H8"]
    game.do("bring_party", id=scene)
    squares = [unit["at"] for unit in game.units().values()]
    assert len(set(squares)) == len(squares)
    assert set(squares) <= {"F8", "G8", "H7", "H8"}
    table = game.table
    assert not table.ruleset.project(table.live_state, table.seats[game.player].viewer).board.entrance
