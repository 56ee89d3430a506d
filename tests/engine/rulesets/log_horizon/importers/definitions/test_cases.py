"""Every checked definition is played, and the cases themselves can fail."""

from collections import Counter

import pytest

from engine.rulesets.log_horizon.importers.definitions.shelf import DATA, Definition, files, shelf
from tests.engine.rulesets.log_horizon.importers.definitions.cases import Mismatch, cases, play
from tests.engine.rulesets.log_horizon.importers.definitions.faults import check

GUARD = Definition("ours.guard", "skills", (), {"effects": [{"reduce_damage": "SR x 4"}]})
BLOCK = "Before Damage | None | Self | Close | Hate 1 | 1/round"


@pytest.mark.parametrize("name", shelf().definitions)
def test_a_definition_passes_its_cases_and_fails_them_without_its_effects(name):
    check(shelf().definitions[name])


def test_every_case_has_a_definition():
    assert not cases().keys() - shelf().definitions.keys()


def test_no_text_is_defined_twice_and_no_name_has_two_translations():
    documents = files(DATA).values()
    texts = Counter((one.kind, str(text)) for one in shelf().definitions.values() for text in one.texts)
    assert [text for text, count in texts.items() if count > 1] == []
    assert [pair for file in documents for pair in file.get("names", {}).items() - shelf().names.items()] == []
    assert {table for file in documents for table in file} <= {"names", "skills", "items"}
    assert not any(file.get("skills", {}).keys() & file.get("items", {}).keys() for file in documents)


def test_a_case_plays_turns_reactions_and_dice():
    script = """
    foe hit me dice=3,3,3,3,1,1 > me it
    ? me lost=18 hate=0 lacks=Dazed
    far shoot me > ! me it
    round; ? round=2 active=me
    ! me hit far
    """
    play(GUARD, {"block": BLOCK, "sr": 2, "play": script})


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("foe hit me > me it; ? me lost=25", "expected 25, found 26"),
        ("? me has=Dazed", "expected Dazed"),
        ("give me status='Decay: 5'; ? me lacks=Decay", "expected Decay"),
        ("foe hit ally > me it", "never offered"),
        ("foe hit me > ! me it", "offered"),
        ("! me hit foe", "not refused"),
        ("! me hit foe nonsense=1", "refused"),
        ("me hit far", "refused"),
        ("me mend me dice=1", "not rolled"),
    ],
)
def test_a_case_fails_when_the_table_does_otherwise(script, complaint):
    with pytest.raises(Mismatch, match=complaint):
        play(GUARD, {"block": BLOCK, "play": script})
