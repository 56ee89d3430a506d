import pytest

from engine.core.shipped import unmarked
from tests.engine.rulesets.fanwar.arena import Arena, demo
from tests.kit.bot import rehearse, run


def test_added_units_get_their_own_names_and_spaces():
    units = Arena().do("add", preset="raider", count=3, at="C2").report()["units"].values()
    assert [unmarked(unit["name"]) for unit in units][2:] == ["Raider", "Raider B", "Raider C"]
    assert len({unit["at"] for unit in units}) == 5


def test_a_player_brings_a_goodie_and_nothing_else(site):
    player = site.create(demo()).join("Bo")
    for fields in ({"side": "enemy"}, {"preset": "raider"}, {"count": 2}, {"At": "A1"}, {"hidden": True}):
        assert player.post(do="add", **fields).status_code == 403
    player.do("add", name="Bo", hp=4, off_hand="buckler")
    assert player.view()["units"]["bo"].items() >= {"side": "party", "hp": 4, "shield": [16, 16], "hand": []}.items()
    player.do("add", name="Dog")
    assert player.post(do="add").json()["code"] == "enough_characters"


def test_the_gm_gives_a_baddie_to_a_seat(site):
    gm = site.create(demo())
    helper, goodie = gm.join("Bo"), gm.join("Ana", "maren")
    gm.do("assign", unit="raider_a", seat=helper.view()["seat"]["id"])
    gm.do("start", first="enemy")
    helper.do("draw", unit="raider_a", attack=5)
    helper.do("attack", unit="raider_a", targets="maren")
    assert len(helper.view()["units"]["raider_a"]["hand"]) == 5
    assert gm.view()["units"]["slinger"]["hand"] == []
    assert goodie.view()["units"]["raider_a"].keys().isdisjoint({"hand", "hp"})


@pytest.mark.parametrize("again", [{"do": "add", "preset": "raider"}, {"do": "add", "name": "RAIDER", "side": "party"}])
def test_a_removed_units_id_is_never_used_again(again):
    game = rehearse(demo())
    for command in ({"do": "add", "preset": "raider"}, {"do": "remove", "units": "raider"}, again):
        run(game, command)
    assert "raider" not in game.state.units and "raider_2" in game.state.units


def test_a_copy_takes_neither_an_old_id_nor_a_duel():
    game = rehearse(demo())
    run(game, {"do": "give", "unit": "raider_a", "status": "duel", "rival": "tov"})
    run(game, {"do": "remove", "units": "raider_b"})
    run(game, {"do": "duplicate", "units": "raider_a"})
    copy = game.state.units["raider_b_2"]
    assert (copy.name, copy.markers) == ("Raider B", ())
