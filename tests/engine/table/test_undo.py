"""Undo keeps to the scene in view, says what it takes back, and leaves the players' own things alone."""

import json

import pytest

from engine.core.errors import Refusal
from engine.core.shipped import unmarked
from engine.formats.convert import examine
from engine.table import state as tables
from engine.table.script import play
from tests.engine.rulesets.log_horizon.importers.samples import ENEMY
from tests.engine.table.games import Game, in_every_game, in_games_with_a_map
from tests.kit.fights import SKIRMISH


def title(game, scene="1"):
    return str(game.table.history_of(scene).undo.title)


@in_games_with_a_map
def test_undoing_a_wall_in_a_prepared_scene_leaves_the_live_one_alone(game):
    cave = game.prepare()
    bare = game.table.state_in(cave).board
    game.do("board", walls=["A1|B1"])
    game.do("set", unit=game.pc, hp=1, scene="1")
    assert title(game, cave) == "The map is changed"
    game.do("undo")
    assert (game.table.state_in(cave).board, game.hp()) == (bare, 1)
    assert (game.heard("gm"), game.heard()) == (["The GM undoes this: The map is changed"], [])


@in_every_game
def test_each_scene_undoes_and_redoes_its_own_actions(game):
    whole, cave = game.hp(game.enemy), game.prepare()
    for scene, hp in (("1", 3), (cave, 2), ("1", 1)):
        game.do("set", unit=game.enemy, hp=hp, scene=scene)
    steps = [("undo", cave, 1, whole), ("undo", "1", 3, whole), ("undo", "1", whole, whole)]
    for way, scene, *left in (*steps, ("redo", cave, whole, 2), ("redo", "1", 3, 2), ("undo", "1", whole, 2)):
        game.do(way, scene=scene)
        assert [game.hp(game.enemy), game.hp(game.enemy, cave)] == left
    with pytest.raises(Refusal, match="nothing to undo"):
        game.do("undo", scene="1")


@in_every_game
def test_undo_and_redo_go_through_the_adding_of_a_scene_and_the_partys_move(game):
    cave = game.prepare()
    game.do("open_scene", id="1")
    states = [tables.parts(game.table)]
    for step in (
        {"do": "set", "unit": game.pc, "hp": 2},
        {"do": "bring_party", "id": cave},
        {"do": "set", "unit": game.pc, "hp": 1},
        {"do": "remove_scene", "id": "1"},
    ):
        game.do(**step)
        states.append(tables.parts(game.table))
    for way, order in (("undo", states[-2::-1]), ("redo", states[1:]), ("undo", states[-2::-1])):
        for state in order:
            game.do(way)
            assert tables.parts(game.table) == state
    game.do("undo", scene=cave)
    assert list(game.table.scenes) == ["1"]
    game.do("redo")
    assert tables.parts(game.table) == states[0]


def test_an_action_is_not_taken_back_twice(game):
    whole = game.hp()
    game.do("set", unit=game.pc, hp=5)
    cave = game.prepare()
    game.do("undo", scene="1")
    game.do("undo", scene=cave)
    with pytest.raises(Refusal, match="nothing to undo"):
        game.do("undo")
    assert game.hp() == whole


def test_redoing_the_partys_move_keeps_what_was_done_there_meanwhile(game):
    whole, cave = game.hp("ogre"), game.prepare()
    game.do("bring_party", id=cave)
    game.do("undo")
    game.do("set", unit="ogre", hp=5, scene=cave)
    game.do("redo")
    game.do("undo")
    game.do("undo", scene=cave)
    assert (game.table.live, game.hp("ogre", cave)) == ("1", whole)


def test_a_move_that_the_party_has_gone_on_from_is_not_undone(game):
    cave, road = game.prepare(), game.prepare()
    for scene in (cave, road):
        game.do("bring_party", id=scene)
    with pytest.raises(Refusal, match="Undo it there first"):
        game.do("undo", scene=cave)


@pytest.mark.parametrize(("later", "left"), [(-1, -1), (1, 0)])
@in_every_game
def test_a_wound_is_taken_back_from_under_a_later_change_and_never_past_the_maximum(game, later, left):
    whole, cave = game.hp(), game.prepare()
    game.do("set", unit=game.pc, hp=whole - 2)
    game.do("set", unit=game.pc, hp=whole - 2 + later, scene="1")
    game.do("undo", scene=cave)
    assert game.hp() == whole + left


def test_treasure_is_taken_back_from_under_later_treasure(game):
    game.prepare()
    game.do("roll_treasure", value=70)
    game.do("roll_treasure", value=5, scene="1")
    game.do("undo")
    assert game.table.live_state.session.gold == 5


@pytest.mark.parametrize(
    ("game", "do", "setting"),
    [
        *((game, "dress", {"glyph": "fox-head"}) for game in ("log-horizon", "ranks", "fanwar", "speedy")),
        ("log-horizon", "habit", {"auto_roll": True}),
        ("log-horizon", "habit", {"choice": "fate_die", "mode": "never"}),
        ("ranks", "set", {"auto_defend": True}),
        ("fanwar", "set", {"openings": "never"}),
    ],
    indirect=["game"],
)
def test_undo_and_redo_pass_over_a_players_own_settings(game, do, setting):
    twin = Game(game.table.settings.ruleset)
    twin.do(do, by=game.player, unit=game.pc, **setting)
    assert twin.table.party != game.table.party
    game.do("set", unit=game.pc, hp=1)
    game.do(do, by=game.player, unit=game.pc, **setting)
    wounded = game.table.party
    for way, party in (("undo", twin.table.party), ("redo", wounded)):
        game.do(way)
        assert game.table.party == party


@pytest.mark.parametrize("game", ["fanwar"], indirect=True)
def test_undoing_a_correction_keeps_a_players_new_hand(game):
    game.do("start")
    whole = game.hp()
    game.do("set", unit=game.pc, hp=1)
    game.do("draw", by=game.player, unit=game.pc, attack=2)
    hand = game.table.live_state.hands[game.pc]
    game.do("undo")
    assert (game.hp(), game.table.live_state.hands[game.pc], len(hand.cards)) == (whole, hand, 2)


@pytest.mark.parametrize(
    ("game", "do", "hiding"),
    [("log-horizon", "give", {"status": "Hidden"}), ("fanwar", "set", {"hidden": True})],
    indirect=["game"],
)
def test_the_players_hear_nothing_of_a_hidden_pieces_move_being_undone(game, do, hiding):
    game.do("place", unit=game.enemy, at="B2")
    game.do("undo")
    assert game.heard() == ["The GM undoes the last action."]
    game.do(do, unit=game.enemy, **hiding)
    game.do("place", unit=game.enemy, at="B2")
    for way in ("undo", "undo", "redo", "redo"):
        game.do(way)
        assert (game.heard(), len(game.heard("gm"))) == ([], 1)


def test_the_line_names_the_action_and_its_entries_however_often_it_is_undone(game):
    game.do("ask_check", units=[game.pc], attribute="athletics", difficulty=8)
    game.do("say", text="Good luck")
    game.do("proceed")
    for way in ("undone", "redone", "undone"):
        game.do(way[:4])
        (event,) = game.rehearsal.entries[-1][1]
        assert event.data == event.otherwise.data == ((way, "1 3"),)
        assert game.heard("gm") == [f"The GM {way[:4]}es this: A check is called for"]


def test_the_players_are_told_what_is_undone_if_they_saw_it(game):
    game.do("set", unit=game.pc, hp=1)
    (line,) = game.heard()
    game.do("undo")
    assert game.heard() == [f"The GM undoes this: {line}"]


@in_every_game
def test_a_removal_is_called_by_its_unit(game):
    name = game.units()[game.enemy]["name"]
    game.do("remove", units=[game.enemy])
    assert title(game) == f"Removed from the scene: {unmarked(name)}"


@in_every_game
def test_undoing_a_removal_gives_the_character_back_to_its_player_and_to_every_scene(game):
    cave = game.prepare()
    before = tables.parts(game.table)
    game.do("remove", units=[game.pc])
    for way, held in (("undo", (game.pc,)), ("redo", ()), ("undo", (game.pc,))):
        assert game.table.scene_of(game.table.seats["gm"].viewer) == cave
        game.do(way)
        assert game.held() == held
    assert tables.parts(game.table) == before


def test_a_deleted_library_entry_comes_back(site):
    gm = site.create(SKIRMISH)
    gm.do("edit", kind="skill", shelf="", fields={"name": "Howl", "timing": "Major"})

    def shelf():
        return site.http.portal.call(site.hub.library, "log-horizon").get("skills", {})

    before = dict(shelf())
    (entry,) = before
    gm.do("unshelve", kind="skills", entry=entry)
    for way, skills in (("undo", before), ("redo", {}), ("undo", before)):
        gm.do(way)
        assert shelf() == skills


def test_a_files_steps_undo_the_adding_of_a_scene(game):
    steps = [{"do": "set", "unit": "monk", "hp": 5}, {"do": "add_scene"}, {"do": "undo"}]
    assert play(SKIRMISH | {"steps": steps}, game.rehearsal.source)["units"]["monk"]["hp"] == 5


def test_a_roll_is_changed_after_work_in_another_scene_which_stays(game):
    cave = game.prepare()
    game.do("roll_treasure", rank=1, dice=[1, 1], scene="1")
    poor = game.table.live_state.session.gold
    for hp in (5, 6):
        game.do("set", unit="ogre", hp=hp)
    game.do("undo")
    game.do("amend_roll", faces=[6, 6])
    assert game.table.live_state.session.gold > poor
    assert game.hp("ogre", cave) == 5
    game.do("undo", scene="1")
    assert game.table.live_state.session.gold == 0


def test_an_import_is_named_for_the_unit_that_undo_takes_back_and_not_for_the_library(game):
    game.do("import", **examine(json.dumps(ENEMY).encode(), "").document, place=True)
    assert ENEMY["name"] in str(game.table.history_of("1").undo.title)


def test_of_rolls_changed_in_a_prepared_scene_the_players_hear_only_the_partys(game):
    game.prepare()
    game.do("check", unit=game.enemy, attribute="Athletics")
    game.do("amend_roll", faces=[6, 6])
    assert (bool(game.heard("gm")), game.heard()) == (True, [])
    game.do("roll_treasure", rank=1)
    game.do("amend_roll", faces=[6, 6])
    assert game.heard()[:2] == ["The GM changes the last roll.", "Treasure: money"]


@pytest.mark.parametrize("moving_on", ["remove_scene", "bring_party"])
def test_a_roll_cannot_be_changed_once_its_scene_is_gone_or_left(game, moving_on):
    cave = game.prepare()
    game.do("roll_treasure", rank=1, scene=cave if moving_on == "remove_scene" else "1")
    game.do(moving_on, id=cave)
    with pytest.raises(Refusal, match="moved on"):
        game.do("amend_roll")


@in_every_game
def test_a_secret_roll_is_revealed_to_the_players_from_any_scene(game):
    game.prepare()
    game.do("say", text="S1D1+76")
    assert "GM: S1D1+76" not in game.heard()
    game.do("reveal", seq=2)
    assert "GM: S1D1+76" in game.heard()


@in_every_game
def test_a_fight_is_not_wound_back_to_a_character_who_has_been_removed_from_another_scene(game):
    before, cave = game.table.stages["1"], game.prepare()
    game.do("start", scene="1")
    while game.table.ruleset.prompts(game.table.live_state):
        game.do("proceed", scene="1")
    game.do("set", unit=game.enemy, hp=1, scene="1")
    game.do("remove", units=[game.pc], scene=cave)
    with pytest.raises(Refusal, match="Undo it there first"):
        game.do("undo", scene="1")
    game.do("undo", scene=cave)
    while game.table.history_of("1").undo:
        game.do("undo", scene="1")
    assert game.table.stages["1"] == before
