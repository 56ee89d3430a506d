from dataclasses import replace

from tests.engine.rulesets.fanwar.arena import Arena, player


def test_a_new_shield_keeps_its_place_on_the_chart():
    arena = Arena(goodie={"shield": 12}).do("set", unit="goodie", off_hand="tower shield")
    assert arena["goodie"]["shield"] == [12, 14]


def test_in_a_fight_a_player_changes_counters_but_not_gear():
    arena, me = Arena(), player("goodie")
    assert arena.do("set", unit="goodie", hp=4, by=me)["goodie"]["hp"] == 4
    assert arena.refuses("set", unit="goodie", weapon="long", by=me) == "fighting"
    assert arena.refuses("set", unit="goodie", actions=9, by=me) == "gm_only"
    assert Arena().refuses("set", unit="goodie", max_hp=20, by=me) == "fighting"


def test_a_new_name_changes_nothing_else():
    arena = Arena(goodie={"missiles": 3, "responses": [{"name": "Tumble", "uses": 2}], "shield": 12})
    arena.attack(3, arrows=1).do("end_turn").attack(16, unit="baddie", target="goodie").answer("Tumble")
    before = arena.attack(16, unit="baddie", target="goodie").answer().state.units["goodie"]
    assert arena.do("set", unit="goodie", name="Ann").state.units["goodie"] == replace(before, name="Ann")


def test_a_new_space_ends_a_paused_move():
    arena = Arena(baddie={"at": "D3"}).do("move", unit="goodie", path=["C2", "D2", "E2"])
    assert arena.do("set", unit="goodie", at="H8").answer()["goodie"]["at"] == "H8"
