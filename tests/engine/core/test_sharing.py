import pytest

from engine.core import saves
from engine.core.errors import Refusal
from engine.core.registry import find

RULES = find("log-horizon")


def scene(**jab):
    return RULES.start({"skills": {"jab": {"name": "Jab", "effects": [{"damage": "2D"}]} | jab}})


def test_files_with_the_same_skill_share_it_and_others_do_not():
    assert scene().skills["jab"] is scene().skills["jab"]
    assert [str(scene(range=squares).skills["jab"].range.squares) for squares in (1, 2, 1)] == ["1", "2", "1"]


def test_stored_tables_share_it_too():
    first, second = (saves.load(RULES.state_type, saves.dump(scene())) for _ in range(2))
    assert first == scene()
    assert first.skills["jab"] is second.skills["jab"]


def test_the_same_text_is_a_skill_in_one_place_and_an_item_in_another():
    state = RULES.start({"skills": {"a": {"name": "Rope"}}, "items": {"a": {"name": "Rope"}}})
    assert [type(entry).__name__ for entry in (state.skills["a"], state.items["a"])] == ["Skill", "Item"]


def test_a_faulty_one_is_refused_each_time_by_its_place():
    for _ in range(2):
        with pytest.raises(Refusal, match=r"skills\.jab\.timing"):
            scene(timing="Whenever")
