import json

import pytest

from engine.core.errors import Refusal
from engine.core.reading import read
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.ruleset import RULESET
from tests.engine.rulesets.log_horizon.rules.arena import arena
from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, document, duel


def test_an_export_reads_back_the_same():
    state = RULESET.start(arena(1))
    assert RULESET.start(json.loads(json.dumps(RULESET.export(state)))) == state


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        ("check", "Opposed (accuracy / EVASION)", "Accuracy vs Evasion"),
        ("check", "AccuracyVsEvasion", "Accuracy vs Evasion"),
        ("check", "Basic (Athletics/10)", "Athletics vs 10"),
        ("check", "２Ｄ＋８ vs 抵抗", "8+2D vs Resistance"),
        ("check", "No Check", "None"),
        ("target", "wide2(a)", "Wide 2 (All)"),
        ("target", 2, "2 targets"),
        ("target", "Range (All)", "Area (All)"),
        ("range", "4 sq.", "4 Sq"),
        ("cost", "hate1(party) & FATE 2", "Hate 1 (Party), Fate 2"),
        ("cost", "—", ""),
        ("limit", "Scene 2", "2/scene"),
        ("limit", "1/session", "1/scene"),
        ("timing", "before_damage", "Before Damage"),
        ("timing", "Minor Action", "Minor"),
        ("timing", "setup process", "Setup"),
        ("timing", "[Timing: Before Damage]", "Before Damage"),
        ("check", "Opposed: Accuracy versus Evasion", "Accuracy vs Evasion"),
        ("target", "Single Target", "Single"),
        ("range", "Close Range", "Close"),
        ("limit", "twice per scene", "2/scene"),
    ],
)
def test_a_data_block_is_read_as_people_type_it(field, typed, meant):
    assert str(getattr(read(Skill, {field: typed}), field)) == meant


@pytest.mark.parametrize(
    ("effect", "named"),
    [
        ({"damage": "Atack + 2D"}, "Atack"),
        ({"damage": "999D"}, "200 dice"),
        ({"damage": "2D x 3"}, "added or subtracted"),
        ({"status": "Sleepy"}, "Sleepy"),
        ({"status": "Pursuit"}, "rating"),
        ({"status": "Dazed", "when": "Hate Bottom"}, "Hate Bottom"),
        ({"explode": 3}, "explode"),
    ],
)
def test_a_fault_is_named_with_its_place(effect, named):
    with pytest.raises(Refusal, match=rf"skills\.it\.effects\[1\].*{named}"):
        RULESET.start({"skills": {"it": {"effects": [effect]}}})


def test_a_skill_that_is_not_defined_is_named():
    with pytest.raises(Refusal, match=r"units\.ogre\.skills.*clubb"):
        RULESET.start(document(ogre={"skills": ["clubb"]}))


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [("hate_multiplier", "×３", 3), ("weapon_range", "Close", 0), ("weapon_range", "2Sq", 2), ("speed", "3 sq", 3)],
)
def test_a_figure_is_read_in_the_books_notation(field, typed, meant):
    assert Fight(ogre={field: typed})["ogre"][field] == meant


@pytest.mark.parametrize(("face", "hp"), [(2, 72), (3, 75)])
def test_a_rider_and_a_damage_type_are_read_in_the_books_words(face, hp):
    fight = duel({"damage": 8, "type": "Magical Damage"}, {"bonus_damage": 3, "when": "[1D: 2 or below]"})
    assert fight.use("guardian", "it", "ogre", dice=[*HIT, face])["ogre"]["hp"] == hp
