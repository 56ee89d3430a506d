from tests.engine.rulesets.fanwar.arena import Arena, ally, enemy, player

RED, BLUE = {"deck": "red", "name": "Lunge", "bonus": 2}, {"deck": "blue", "name": "Sway", "bonus": -2}


def with_cards(red=RED, blue=BLUE, **units):
    return Arena(file={"cards": {"red": red, "blue": blue}}, **units)


def test_five_cards_are_drawn_from_either_deck():
    arena = with_cards().do("draw", unit="goodie", attack=2, defence=3)
    assert arena["goodie"]["hand"] == ["red", "red", "blue", "blue", "blue"]
    assert arena.refuses("draw", unit="goodie", attack=1) == "no_draws"


def test_the_gm_has_five_and_one_more_for_each_player():
    assert with_cards(second=ally("B5"))["baddie"]["draws"] == 7
    assert with_cards(second=ally("B5"), other=enemy("F5"), players=[player("other")])["baddie"]["draws"] == 8


def test_each_turn_brings_a_card_and_a_sixth_forces_a_discard():
    arena = with_cards().do("draw", unit="goodie", attack=5).do("end_turn").do("end_turn")
    arena.do("draw", unit="goodie", defence=1)
    assert arena.refuses("attack", unit="goodie", targets="baddie", card="red") == "hand_full"
    assert len(arena.do("discard", unit="goodie", card="red")["goodie"]["hand"]) == 5


def test_the_gm_draws_once_for_the_whole_team():
    arena = with_cards(other=enemy("F5")).do("draw", attack=6).do("end_turn").do("end_turn")
    assert arena["baddie"]["draws"] == 1


def test_a_red_card_takes_the_place_of_an_action():
    arena = with_cards().do("draw", unit="goodie", attack=1).attack(16, card="red", pick=18)
    assert (arena["baddie"]["hits"], arena["goodie"]["actions"], arena["goodie"]["hand"]) == (["zone 4"], 2, [])


def test_a_played_card_shows_its_text():
    arena = with_cards(red={"deck": "red", "name": "Roar", "text": "All flee."}).do("draw", unit="goodie", attack=1)
    assert "Card: Roar. All flee." in arena.do("play", unit="goodie", card="red").log(player("baddie"))


def test_one_blue_card_answers_an_attack_and_only_an_attack():
    arena = with_cards().do("draw", defence=2).attack(16).answer("card", card="blue")
    assert (arena.asked, arena["baddie"]["hits"]) == ([], ["zone 2, upper"])
    assert arena.do("end_turn").refuses("play", unit="baddie", card="blue") == "wrong_deck"


def test_a_card_may_follow_a_response_that_was_too_slow():
    arena = with_cards(blue={"deck": "blue", "stops": True}, baddie={"responses": "Spelltrigger"}).do("draw", defence=1)
    assert arena.attack(16).answer("Spelltrigger", 2).answer("card", card="blue")["baddie"]["hp"] == 9


def test_a_hand_is_its_holders_secret():
    arena = with_cards(second=ally("B5")).do("draw", unit="goodie", attack=5).do("draw", defence=5)
    for viewer in (player("second"), player("baddie"), player()):
        sheets = [arena.open("sheet", by=viewer, unit=unit) for unit in ("goodie", "baddie")]
        shown = repr((arena.view(viewer), arena.report(viewer), arena.log(viewer), sheets))
        assert "Lunge" not in shown and "Sway" not in shown and "'red'" not in shown and "'blue'" not in shown
    assert "Lunge" in repr(arena.view(player("goodie")))


def test_a_player_of_baddies_has_one_hand_for_them_all_and_never_the_gms():
    horde = player("baddie", "other")
    arena = with_cards(other=enemy("C3"), players=[horde]).do("draw", defence=3).attack(16)
    assert arena.asked == [] and "Sway" not in repr(arena.view(horde))
    assert arena.refuses("discard", card="blue", by=horde) == "gm_only"
    arena.do("draw", unit="other", defence=5, by=horde)
    assert arena.refuses("draw", unit="baddie", defence=1, by=horde) == "no_draws"
    assert len(arena.attack(16, target="other").answer("card", card="blue", by=horde)["baddie"]["hand"]) == 4


def test_the_gm_writes_and_removes_cards():
    arena = with_cards().do("draw", unit="goodie", attack=5).do("remove_card", card="red")
    arena.do("save_card", name="Feint", deck="attack").do("draw", unit="goodie", attack=5)
    assert arena["goodie"]["hand"] == ["feint"] * 5
