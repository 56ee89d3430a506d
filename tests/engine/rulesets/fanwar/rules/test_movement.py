import json

from tests.engine.rulesets.fanwar.arena import Arena, ally, enemy, player

AWAY = {"at": "Z8"}
CORRIDOR = {"board": {"size": [8, 3], "solid": ["A1:H1", "A3:H3"]}}


def test_thirty_feet_are_free_and_diagonals_cost_one():
    goodie = Arena(baddie=AWAY).do("move", unit="goodie", square="H8")["goodie"]
    assert (goodie["at"], goodie["spaces"], goodie["actions"], goodie["non_attack"]) == ("H8", 0, 3, 1)


def test_each_action_buys_ten_feet_more():
    arena = Arena(baddie=AWAY)
    assert arena.refuses("move", unit="goodie", square="Q2") == "too_far"
    goodie = arena.do("move", unit="goodie", square="K2")["goodie"]
    assert (goodie["spaces"], goodie["actions"], goodie["non_attack"]) == (1, 2, 0)


def test_one_unit_to_a_space():
    arena = Arena(baddie={"statuses": "Down"}, second=ally("B3"))
    assert arena.refuses("move", unit="goodie", square="B3") == "occupied"
    assert arena.refuses("move", unit="goodie", square="C2") == "occupied"
    assert arena.refuses("place", unit="goodie", at="C2") == "occupied"


def test_an_enemy_bars_the_way_unless_it_is_down():
    arena = Arena(file=CORRIDOR)
    assert arena.refuses("move", unit="goodie", square="E2") == "no_way"
    assert arena.do("give", unit="baddie", status="Down").do("move", unit="goodie", square="E2")["goodie"]["at"] == "E2"


def test_an_ally_may_be_passed_if_it_allows():
    arena = Arena(file=CORRIDOR, baddie={"at": "H2"}, second=ally("C2")).do("move", unit="goodie", square="D2")
    assert (
        arena.do("set", unit="second", lets_allies_pass=False).refuses("move", unit="goodie", square="A2") == "no_way"
    )


def test_a_perimeter_attack_lands_with_the_movers_next_action_so_both_can_drop():
    arena = Arena(goodie={"hp": 1}, baddie={"at": "E2", "hp": 1}).do("move", unit="goodie", square="D2")
    assert arena.asked == []
    assert arena.attack(16)["baddie"]["statuses"] == []
    arena.answer("attack", 16)
    assert arena["goodie"]["statuses"] == arena["baddie"]["statuses"] == ["Down"]


def test_a_perimeter_attack_is_not_escaped_by_ending_the_turn():
    arena = Arena(baddie={"at": "E2", "openings": "always"}).do("move", unit="goodie", square="D2")
    assert arena.do("end_turn", unit="goodie", dice=[16])["goodie"]["hp"] == 8


def test_moving_around_an_enemy_draws_an_attack_at_each_space():
    arena = Arena(baddie={"openings": "always"})
    assert arena.do("move", unit="goodie", path=["C1", "D2", "C3", "C4"], dice=[16, 3, 16])["goodie"]["hp"] == 7


def test_a_mover_who_is_dropped_stops_there():
    arena = Arena(goodie={"hp": 1}, baddie={"openings": "always"})
    assert arena.do("move", unit="goodie", path=["C1", "D1", "E1"], dice=[16])["goodie"]["at"] == "C1"


def test_a_mover_dropped_while_passing_an_ally_shares_no_space():
    arena = Arena(goodie={"hp": 1}, baddie={"openings": "always"}, second=ally("C1"))
    assert arena.do("move", unit="goodie", path=["C1", "D1"], dice=[16])["goodie"]["at"] == "B2"


def test_leaving_is_free():
    assert Arena().do("move", unit="goodie", square="A2").do("end_turn").asked == []


def test_every_standing_enemy_alongside_gets_an_attack():
    arena = Arena(baddie={"at": "E1"}, other=enemy("E3"), fallen=enemy("E2", statuses="Down"))
    arena.do("move", unit="goodie", square="D2").do("ready", unit="goodie")
    assert [arena.asked, arena.answer().asked, arena.answer().asked] == [
        [("baddie", "opening")],
        [("other", "opening")],
        [],
    ]


def test_hexes_have_six_neighbours():
    def attackable(square):
        arena = Arena(file={"board": {"grid": "hex"}}, goodie={"at": "D4"}, baddie={"at": square})
        return arena.open("attack", unit="goodie").picks[0].kind != "far"

    assert sum(map(attackable, ["C3", "C4", "C5", "D3", "D5", "E3", "E4", "E5"])) == 6


def test_a_move_that_costs_something_shows_its_price_first():
    marks = Arena(baddie={"at": "E2"}).open("move", unit="goodie").marks
    acts = {mark.square: next(iter(json.loads(mark.act))) for mark in marks if mark.act}
    assert (acts["B5"], acts["D2"], acts["J8"]) == ("do", "open", "open")


def test_an_unseen_enemy_stops_a_move_that_was_offered():
    arena = Arena(file=CORRIDOR, baddie={"at": "E2", "hidden": True, "openings": "never"})
    goodie = arena.do("move", unit="goodie", square="G2", by=player("goodie"))["goodie"]
    assert (goodie["at"], goodie["spaces"]) == ("D2", 4)


def test_a_player_drags_freely_only_outside_a_fight():
    assert Arena(first=None).do("place", unit="goodie", at="H8", by=player("goodie"))["goodie"]["at"] == "H8"
    assert Arena().refuses("place", unit="goodie", at="H8", by=player("goodie")) == "fighting"


def test_a_click_on_an_enemy_proposes_the_nearest_space_alongside():
    (pick,) = Arena(baddie={"at": "H2"}).open("move", unit="goodie").picks
    assert json.loads(pick.act)["square"] == "G2"
