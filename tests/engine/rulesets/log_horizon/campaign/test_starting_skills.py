"""An imported list's starting skills in the builder. The names and texts are our own."""

import pytest

from engine.core.reading import read
from engine.rulesets.log_horizon.campaign.characters.drafts import Draft, make
from engine.rulesets.log_horizon.content.shelves import catalogue
from engine.rulesets.log_horizon.model.state import State
from tests.kit.official import imported

LISTED = {
    "メイン職業特技:施療神官": {3201: "Vow", 3202: "Balm", 3203: "Later"},
    "アーキ職業特技:回復職": {2001: "Mend", 2002: "Aid"},
    "メイン職業特技:吟遊詩人": {4201: "Echo", 4202: "Tune"},
    "アーキ職業特技:武器攻撃職": {2201: "Flair"},
}


@pytest.fixture
def shelf():
    shelf = {}
    for job, names in LISTED.items():
        for number, name in names.items():
            record = {"id": number, "name": name, "job_type": job, "type": "戦闘", "timing": "常時", "function": ""}
            shelf |= imported(record)["skills"]
    return shelf


@pytest.mark.parametrize(
    ("main_class", "skills", "picks"), [("Cleric", ["Balm", "Mend", "Vow"], 3), ("Bard", ["Echo", "Flair"], 4)]
)
def test_a_class_starts_with_the_first_of_its_own_and_of_its_archetypes(shelf, main_class, skills, picks):
    other = {"name": "Twin", "source": "foundry:1", "starting": True, "learners": [main_class], "category": "combat"}
    library = catalogue({"skills": shelf | {"twin": other}})
    student = make(State(), read(Draft, {"class": main_class, "race": "Elf"}), library).student
    assert (sorted(skill.name for skill in student.skills.values()), student.left.combat) == (skills, picks)


@pytest.mark.parametrize(("picks", "codes"), [("a b c", []), ("a b c tune", []), ("a b c d", ["starting_skill"])])
def test_the_starting_skill_that_is_left_open_comes_from_the_classs_own_list(shelf, picks, codes):
    library = catalogue({"skills": shelf | {name: {"name": name, "category": "combat"} for name in "abcd"}})
    student = make(State(), read(Draft, {"class": "Bard", "race": "Elf", "skills": picks.split()}), library).student
    assert [objection.code for objection in student.objections()] == codes
