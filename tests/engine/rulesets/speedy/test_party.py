"""What is the party's exists once, whichever scene the GM has in view."""

import pytest

from engine.core.errors import Illegal, Refusal
from engine.core.viewer import Viewer
from tests.engine.rulesets.speedy.test_research import library, pool, search

ELSEWHERE = Viewer(gm=True, name="GM", scene="2")


def two_scenes():
    return library().do("add_scene", name="Elsewhere").do("open_scene", id="1")


def test_the_pool_and_the_four_hours_are_the_same_in_every_scene():
    game = search(two_scenes().do("visit", library="hall", by=ELSEWHERE), 2)
    there = game.rehearsal.table.state_in("2").research
    assert (there.spent, there.searched) == (game.state.research.spent, ("ann",))
    with pytest.raises(Illegal, match="four hours"):
        game.do("research", unit="ann", goal="ring", category="arcana", die=6, by=ELSEWHERE)
    assert pool(search(game.do("next_search", by=ELSEWHERE), 2, die=6))["arcana"] == [8, 10, 12, 20]


def test_a_question_goes_with_a_goal_that_is_removed_in_another_scene():
    game = search(two_scenes(), 1, goal="well")
    assert game.view().prompts
    assert not game.do("goal", id="well", by=ELSEWHERE).view().prompts


@pytest.mark.parametrize(
    ("verb", "fields"), [("set", {"unit": "ann", "hp": 2}), ("goal", {"id": "ring", "changes": {"name": "Band"}})]
)
def test_a_hero_point_does_not_take_back_what_was_done_in_another_scene(verb, fields):
    game = search(two_scenes().do("nerd_bonus", unit="ann"), 3, 3, die=8, librarian="Pell").do(
        verb, by=ELSEWHERE, **fields
    )
    with pytest.raises(Refusal, match="has changed"):
        game.do("hero_point", unit="bob", by="bob")


def test_a_hero_point_outlasts_a_new_picture_and_keeps_it():
    game = (
        library().do("wound", 1, unit="ann", damage=2, part="left arm").do("dress", unit="ann", by="ann", glyph="owl")
    )
    assert game["ann"]["statuses"] == ["Shaken"]
    game.do("hero_point", 20, unit="ann", by="ann")
    assert (game["ann"]["statuses"], game.state.units["ann"].look.glyph) == ([], "owl")


def test_a_goals_editor_keeps_a_clue_that_was_found_meanwhile():
    game = search(library(), 1, die=6)
    game.do(
        "goal",
        id="ring",
        changes={"name": "Band"},
        clues=[{"place": 0, "text": "Hexed."}, {"place": 1, "text": "Old."}],
    )
    goal = game.state.research.goals["ring"]
    assert (goal.name, goal.categories) == ("Band", ("arcana", "history"))
    assert [(clue.dc, clue.text, clue.found) for clue in goal.clues] == [(29, "Hexed.", True), (0, "Old.", False)]


def test_changes_keep_the_rest_of_a_library_and_fields_replace_it():
    game = library().do(
        "library", id="hall", changes={"name": "Hall", "librarians": "", "specialities": {"arcana": ""}}
    )
    hall = game.state.research.libraries["hall"]
    assert (hall.name, hall.volumes, hall.librarians, hall.specialities) == ("Hall", 2, (), {})
    assert game.do("library", id="hall", fields={"name": "Hall"}).state.research.libraries["hall"].volumes == 0
