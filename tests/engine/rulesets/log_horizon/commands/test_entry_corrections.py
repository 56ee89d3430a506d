"""The log says what an edit of a skill, an item or a prop changed, to those who may know."""

import pytest

SCENE = {
    "units": {
        "kit": {"side": "party", "at": "A1", "hp": 9, "skills": ["jab"], "inventory": ["rope", "relic"]},
        "asp": {"at": "H8", "hp": 9, "skills": ["bite"]},
    },
    "skills": {"jab": {"name": "Jab", "cost": "Hate 1"}, "bite": {"name": "Bite"}},
    "items": {"rope": {"name": "Rope", "price": 5}, "relic": {"name": "Relic", "analyze": 12}},
    "props": {"pit": {"name": "Pit", "at": "C3", "hp": 10}},
}


@pytest.mark.parametrize(
    ("subject", "fields", "line", "told"),
    [
        ({"skill": "jab"}, {"cost": "Hate 2", "text": "New."}, "Jab: Cost Hate 1 → Hate 2 · Description", True),
        ({"skill": "bite"}, {"effects": [{"heal": 3}]}, "Bite: Effects", False),
        ({"item": "rope"}, {"price": 7}, "Rope: Price 5 → 7", True),
        ({"item": "relic"}, {"price": 7}, "Relic: Price 0 → 7", False),
        ({"prop": "pit"}, {"hp": 20, "once": True}, "Pit: now Works only once · Max HP 10 → 20", False),
    ],
)
def test_an_edit_is_logged(new_group, subject, fields, line, told):
    group = new_group(**SCENE)
    assert group.do("edit", fields=fields, **subject) == f"GM corrects {line}"
    assert (bool(group.log("seat-kit")), group.log("bo")) == (told, "")
    assert group.do("edit", fields=fields, **subject) == ""
