import pytest

from engine.core.errors import Illegal, Refusal
from tests.engine.rulesets.boardless.game import Game

RESEARCH = {
    "at": "hall",
    "libraries": {"hall": {"volumes": 2, "librarians": "Pell", "specialities": {"Arcana": 2}}, "shed": {}},
    "goals": {
        "ring": {"categories": ["Arcana", "History and Culture"], "clues": [{"dc": 29, "text": "It is cursed."}]},
        "well": {"categories": "arcana"},
    },
}


def library():
    return Game("speedy", {"ann": {"hp": 9}, "bob": {"hp": 9}}, research=RESEARCH)


def search(game, *dice, unit="ann", goal="ring", category="arcana", die=4, **fields):
    return game.do("research", *dice, unit=unit, goal=goal, category=category, die=die, by=unit, **fields)


def pool(game, goal="ring"):
    return game.report()["research"]["goals"][goal]["pool"]


def test_a_pool_is_six_dice_in_eight_categories():
    assert list(pool(library()).values()) == [[4, 6, 8, 10, 12, 20]] * 8


def test_a_1_gives_20_plus_the_bonus_plus_the_die_and_reveals_clues():
    game = library()
    assert "cursed" not in repr(game.view("ann"))
    assert "result of 29" in search(game, 1).log("bob")
    assert game.report("bob")["research"]["goals"]["ring"]["clues"] == ["It is cursed."]


def test_the_gm_is_asked_for_a_clue_when_none_is_prepared():
    game = search(library(), 1, category="history").answer("tell", text="It is old.")
    assert game.report("ann")["research"]["goals"]["ring"]["clues"] == ["It is old."]


def test_a_die_is_spent_for_everyone_on_that_goal_in_that_library_for_a_year():
    game = search(library(), 3)
    with pytest.raises(Illegal, match="not in the pool"):
        search(game, unit="bob")
    assert 4 in pool(game, "well")["arcana"]
    assert 4 in pool(game.do("visit", library="shed"))["arcana"]
    assert 4 not in pool(game.do("visit", library="hall").do("next_search", days=364))["arcana"]
    assert 4 in pool(game.do("next_search", days=1))["arcana"]


def test_one_roll_each_in_four_hours():
    game = search(library(), 3)
    with pytest.raises(Illegal, match="four hours"):
        search(game, die=6)
    assert pool(search(game.do("next_search"), 3, die="d6"))["arcana"] == [8, 10, 12, 20]


def test_investigation_needs_a_valid_category():
    with pytest.raises(Illegal, match="only Support"):
        search(library(), category="planes")


def test_support_returns_a_die_no_larger_from_another_category_for_a_later_round():
    game = search(search(library(), 3, die=6), 3, unit="bob", die=8).do("next_search")
    search(game, 1, category="planes", die=6, support=True)
    with pytest.raises(Refusal, match="no larger"):
        game.answer("restore", die="arcana_d8", text="A gate", by="ann")
    assert 6 not in pool(game.answer("restore", die="arcana_d6", text="A gate", by="ann"))["arcana"]
    assert pool(game.do("next_search"))["arcana"] == [4, 6, 10, 12, 20]


@pytest.mark.parametrize(("die", "dc"), [(8, 19), (10, 20), (12, 21), (20, 25)])
def test_a_persuaded_librarian_makes_a_2_succeed(die, dc):
    def found(face):
        game = library().do("edit", unit="ann", sheet={"diplomacy": 10})
        return "Knowledge result" in search(game, face, 2, die=die, librarian="pell").log()

    assert (found(dc - 10), found(dc - 11)) == (True, False)


def test_a_librarian_is_asked_once_until_a_new_day_or_topic_and_not_below_d8():
    with pytest.raises(Illegal, match="d8"):
        search(library(), die=6, librarian="Pell")
    game = search(library(), 2, 3, die=8, librarian="Pell")
    with pytest.raises(Illegal, match="today"):
        search(game, unit="bob", die=10, librarian="Pell")
    search(game, 2, 3, unit="bob", goal="well", die=10, librarian="Pell")
    assert "Diplomacy" in search(game.do("next_search", days=1), 2, 3, die=10, librarian="Pell").log()


def test_an_8_asks_the_gm_about_an_encounter_which_may_waste_a_round():
    assert not search(library(), 7, die=8).prompts
    game = search(library(), 8, die=8)
    assert not game.view("ann").prompts
    with pytest.raises(Illegal, match="four hours"):
        search(game.answer("delay", text="A lost student").do("next_search"))


def test_a_hero_point_rerolls_a_research_die():
    game = search(library(), 9, die=20).do("hero_point", 1, unit="bob", by="bob")
    assert not game.prompts
    assert "result of 45" in game.log()


def test_a_goal_has_one_to_four_valid_categories():
    with pytest.raises(Refusal, match="one to four"):
        library().do("goal", fields={"name": "All", "categories": ["arcana", "planes", "religion", "nature", "trade"]})
