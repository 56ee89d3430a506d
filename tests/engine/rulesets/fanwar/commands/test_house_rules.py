import pytest

from tests.engine.rulesets.fanwar.arena import Arena


def test_the_natural_numbers_of_the_chart_are_fixed():
    assert Arena().refuses("chart", rows=[{"roll": 1, "name": "Oops", "lands": "feet"}]) == "invalid"


@pytest.mark.parametrize(("keep", "fifth"), [(True, "Tail"), (False, "miss")])
def test_rows_that_are_not_given_are_kept_or_go_back_to_the_shipped_ones(keep, fifth):
    arena = Arena().do("chart", rows=[{"roll": 5, "name": "Tail", "lands": "back"}])
    chart = arena.do("chart", rows=[{"roll": 4, "name": "Horn", "lands": "vitals"}], keep=keep).state.chart
    assert (chart[4].name, chart[5].name) == ("Horn", fifth)


@pytest.mark.parametrize(("keep", "rest"), [(True, (2, 3)), (False, (0, 1))])
def test_a_cards_other_fields_are_kept_or_go_back_to_their_defaults(keep, rest):
    arena = Arena(file={"cards": {"lunge": {"deck": "red", "bonus": 2, "copies": 3}}})
    card = arena.do("save_card", card="lunge", Name="Thrust", deck="red", keep=keep).state.cards["lunge"]
    assert (card.name, (card.bonus, card.copies)) == ("Thrust", rest)


def test_an_emptied_modifier_is_zero():
    arena = Arena(file={"cards": {"sway": {"deck": "blue", "bonus": -2}}})
    assert arena.do("save_card", card="sway", bonus="", keep=True).state.cards["sway"].bonus == 0


def test_a_new_card_does_not_turn_up_where_a_removed_one_was_held():
    arena = Arena(file={"cards": {"lunge": {"deck": "red"}}}).do("draw", unit="goodie", attack=5)
    goodie = arena.do("remove_card", card="lunge").do("save_card", name="Lunge", deck="blue")["goodie"]
    assert (goodie["hand"], goodie["draws"]) == ([], 5)


def test_saving_with_no_change_tells_nobody():
    assert Arena(first=None).do("battle_options").do("chart", keep=True).log() == []
