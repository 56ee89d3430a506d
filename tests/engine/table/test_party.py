"""The party, its loot and its session exist once, and a unit's id means one unit."""

import pytest

from engine.core.errors import Refusal
from engine.core.viewer import GM
from tests.engine.table.games import in_every_game, in_games_with_a_map
from tests.kit.fights import SKIRMISH, finish, pause_on_cover


def newcomer(game, unit="guest", of=None):
    """The demo's file, with one more unit like this one."""
    return game.demo | {"units": game.demo["units"] | {unit: free_of_place(game.demo["units"][of or game.pc])}}


def free_of_place(unit):
    return unit | {"at": "A1"} if "at" in unit else unit


@in_every_game
def test_a_change_to_a_character_in_any_scene_is_in_them_all(game):
    cave = game.prepare()
    game.do("set", unit=game.pc, hp=1)
    game.do("set", unit=game.enemy, hp=1)
    assert game.hp() == game.hp(scene=cave) == 1
    assert game.hp(game.enemy) > game.hp(game.enemy, cave)


@in_games_with_a_map
def test_each_scene_keeps_where_the_party_stands(game):
    here, cave = game.units()[game.pc]["at"], game.prepare()
    game.do("place", unit=game.pc, at="B2")
    assert game.units()[game.pc]["at"] == here
    for scene, square in ((cave, "B2"), ("1", here)):
        game.do("bring_party", id=scene)
        assert game.units()[game.pc]["at"] == square


@in_every_game
def test_an_empty_scene_has_the_party_to_prepare_for(game):
    assert game.units(game.prepare(name="Empty")).keys() == game.table.party.units.keys()


def test_treasure_and_tickets_given_in_another_scene_arrive(game):
    game.prepare(name="Vault")
    game.do("roll_treasure", value=70)
    game.do("give_tickets", fate=2)
    session = game.table.live_state.session
    assert session.gold == 70
    assert f"seat:{game.player}" in {wallet.holder for wallet in session.wallets if wallet.tickets.fate == 2}


@pytest.mark.parametrize(
    "gift",
    [{"do": "roll_treasure", "value": 70}, {"do": "give_tickets", "fate": 2}, {"do": "add_prize", "item": "sandwich"}],
)
def test_the_players_hear_of_a_gift_and_its_undoing_from_any_scene(game, gift):
    heard = []
    for _ in ("where they are", "in a prepared scene"):
        for command in (gift, {"do": "undo"}):
            game.do(**command)
            heard.append(game.heard())
        game.prepare(name="Vault")
    assert all(heard) and heard[:2] == heard[2:]


def test_drops_from_a_prepared_scene_do_not_name_its_enemies(game):
    game.prepare()
    game.do("edit", unit="ogre", fields={"drops": [{"fixed": True, "name": "Tusk", "price": 30}]})
    game.do("set", unit="ogre", hp=0)
    game.do("roll_drops")
    assert game.heard() == ["Drops", "An unseen enemy"]
    assert "Tollkeeper Ogre" in game.heard("gm")[1]


@in_every_game
def test_of_a_prepared_scene_the_players_hear_only_corrections_to_the_party(game):
    game.do("set", unit=game.pc, hp=2)
    usual = len(game.heard())
    game.prepare()
    game.do("set", unit=game.pc, hp=1)
    assert len(game.heard()) == usual > 0
    for command in (
        {"do": "set", "unit": game.enemy, "hp": 1},
        {"do": "duplicate", "units": [game.enemy]},
        {"do": "start"},
    ):
        game.do(**command)
        assert game.heard() == []


@in_games_with_a_map
def test_a_newcomers_name_does_not_tell_of_an_unseen_namesake(game):
    add = {"kind": "characters", "entry": "guardian"} if game.demo["ruleset"] == "log-horizon" else {"name": "Rat"}
    game.do("add", **add)
    name = list(game.units().values())[-1]["name"]
    game.do("undo")
    lurker = game.demo["units"][game.enemy] | {"name": name}
    game.do("bring_party", id=game.prepare(encounter=game.demo | {"units": game.demo["units"] | {game.enemy: lurker}}))
    game.do("board", fog=[lurker["at"]])
    game.do("add", **add)
    assert [unit["name"] for unit in game.units().values() if unit["name"].startswith(name)] == [f"{name} B", name]
    game.do("undo")
    assert game.units()[game.enemy]["name"] == name


def test_drops_can_be_rolled_once_after_the_party_has_moved_on(game):
    game.do("edit", unit="ogre", fields={"drops": [{"fixed": True, "name": "Tusk", "price": 30}]})
    game.do("set", unit="ogre", hp=0)
    game.do("bring_party", id=game.prepare(name="Road"))
    game.do("roll_drops", by=game.player, unit=game.pc, enemies=["ogre"])
    assert [item.name for item in game.table.live_state.session.loot] == ["Tusk"]
    game.do("bring_party", id="1")
    with pytest.raises(Refusal):
        game.do("roll_drops", by=game.player, unit=game.pc, enemies=["ogre"])


@in_every_game
@pytest.mark.parametrize("fighting_there", [False, True])
def test_a_removed_character_does_not_return_with_an_old_scene(game, fighting_there):
    cave = game.prepare()
    if fighting_there:
        game.do("start")
    game.do("remove", units=[game.pc], scene="1")
    game.do("bring_party", id=cave)
    assert game.pc not in game.units()
    assert game.friend in game.units()


@in_every_game
def test_the_player_of_a_removed_character_claims_another(game):
    game.do("assign", unit=game.friend)
    game.do("remove", units=[game.pc])
    game.do("claim", by=game.player, unit=game.friend)
    assert game.held() == (game.friend,)


@in_every_game
def test_the_player_of_a_removed_character_does_not_control_a_later_enemy_with_its_id(game):
    game.do("remove", units=[game.pc])
    cave = game.prepare(encounter=game.demo | {"units": {game.pc: game.demo["units"][game.enemy]}})
    game.do("bring_party", id=cave)
    assert game.held() == ()
    with pytest.raises(Refusal, match="rests on that action"):
        game.do("undo", scene="1")


@in_every_game
@pytest.mark.parametrize("way", ["remove", "undo"])
def test_an_id_is_never_used_again(game, way):
    used = set(game.units())
    for _ in range(3):
        game.do("duplicate", units=[game.enemy])
        (new,) = game.units().keys() - used
        used.add(new)
        game.do("undo") if way == "undo" else game.do("remove", units=[new])


@in_every_game
def test_an_enemy_that_a_player_runs_is_not_its_namesake_in_another_scene(game):
    game.do("assign", unit=game.enemy, seat=game.player)
    game.do("bring_party", id=game.prepare())
    assert game.held() == (game.pc,)
    game.do("assign", unit=game.enemy, seat=f"seat-{game.friend}")
    game.do("undo")
    assert (game.held(), game.held(f"seat-{game.friend}")) == ((game.pc, game.enemy), (game.friend,))


@in_every_game
def test_a_files_party_units_join_the_tables_unless_it_has_them(game):
    game.do("set", unit=game.pc, hp=1)
    file = newcomer(game)
    file["units"][game.friend.upper()] = file["units"].pop(game.friend)
    members = [*game.table.party.units]
    cave = game.prepare(encounter=file)
    assert [*game.table.party.units] == [*members, "guest"]
    assert (game.hp(scene=cave), "guest" in game.units()) == (1, True)
    game.do("undo")
    assert [*game.table.party.units] == members


@in_every_game
def test_a_newcomer_from_another_scene_does_not_walk_into_a_fight(game):
    game.do("start")
    game.prepare(encounter=newcomer(game))
    assert "guest" in game.table.party.units
    assert "guest" not in game.units()


@in_every_game
def test_a_files_character_with_a_live_enemys_id_gets_another(game):
    game.prepare(encounter=game.demo | {"units": {game.enemy: game.demo["units"][game.pc]}})
    sides = {face.id: face.side for face in game.table.ruleset.faces(game.table.live_state, GM)}
    assert (sides[game.enemy], sides[f"{game.enemy}_2"]) == ("enemy", "party")


def test_a_files_session_becomes_the_tables_unless_it_has_one(game):
    for gold in (40, 900):
        game.prepare(encounter={"session": {"gold": gold}})
        assert game.table.live_state.session.gold == 40


def test_a_character_is_not_removed_from_afar_while_the_players_are_being_asked(game):
    game.prepare()
    game.do("ask_check", units=[game.pc], attribute="athletics", difficulty=8, scene="1")
    with pytest.raises(Refusal, match="still open"):
        game.do("remove", units=[game.pc])


@in_every_game
def test_a_caller_acts_on_the_scene_that_open_scene_chose(game):
    whole, cave = game.hp(game.enemy), game.prepare()
    game.do("open_scene", id="1")
    game.do("set", unit=game.enemy, hp=1, scene=cave)
    game.do("set", unit=game.enemy, hp=2)
    game.do("open_scene", id=cave)
    game.do("undo")
    assert (game.hp(game.enemy), game.hp(game.enemy, cave)) == (2, whole)


def test_a_question_outlasts_a_change_to_its_character_in_another_scene(site):
    gm = site.create(SKIRMISH)
    monk = gm.join("Ana", "monk")
    prompt = pause_on_cover(gm)
    gm.do("add_scene", name="Cave")
    gm.do("set", unit="monk", hp=0)
    assert monk.view()["prompts"][0]["id"] == prompt["id"]
    gm.do("open_scene", id="1")
    assert [finish(gm)[unit]["hp"] for unit in ("knight", "monk")] == [30, 0]
