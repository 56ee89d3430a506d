import tomllib

import pytest

from engine.core.errors import Refusal
from engine.core.shipped import ours
from engine.formats.convert import examine
from engine.formats.encounter import read_encounter
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.ruleset import RULESET
from tests.kit.server import ROOT


def enemy(damage):
    unit = {"name": "Imp", "hp": 9, "skills": ["attack"], "skill_ranks": {"attack": 2}}
    return {"unit": unit, "skills": {"attack": {"effects": [{"damage": damage}]}}}


LIBRARY = {"enemies": {"imp": enemy(3), "fiend": enemy(8)}}


def state_of(library=None, **document):
    return read_encounter(document, library).state


def test_the_demo_is_an_ordinary_file():
    text = (ROOT / "engine/rulesets/log_horizon/content/demo.toml").read_text("utf-8")
    assert read_encounter(tomllib.loads(text)).state == read_encounter(demo()).state


def test_the_files_own_fields_win_however_they_are_spelt():
    state = state_of(
        Units={"boss": {"LIKE": "Tollkeeper Ogre", "Max HP": 7, "at": "A1", "name": None}},
        props={"fire": {"like": "hot_coals", "at": "B1", "Name": "Hearth"}},
    )
    boss = state.units["boss"]
    assert (boss.name, boss.hp, boss.rank, boss.skills[0][0]) == (ours("Tollkeeper Ogre"), 7, 3, "gatebar_swing")
    assert (state.props["fire"].name, state.props["fire"].trigger) == ("Hearth", ("Touch", "Stay"))


def test_starter_skills_and_items_are_named_by_id_and_the_files_own_come_first():
    hero = {"skills": ["Mending Light", "fade"], "skill_ranks": {"rimshot": 2}, "inventory": "red_tonic"}
    state = state_of(units={"hero": hero}, skills={"fade": {"name": "Mine"}}, ground={"A1": ["sandwich"]})
    assert {skill.name for skill in state.skills.values()} == {"Mine", "Mending Light", "Rimshot"}
    assert set(state.items) == {"red_tonic", "sandwich"}


def test_two_entries_keep_their_own_skills_of_one_id():
    state = state_of(LIBRARY, units={"a": {"like": "imp"}, "b": {"like": "fiend"}, "c": {"like": "fiend"}})
    known = [(str(state.skills[unit.skills[0][0]].effects[0].damage), *unit.skills) for unit in state.units.values()]
    assert known == [("3", ("attack", 2)), ("8", ("attack_2", 2)), ("8", ("attack_2", 2))]


def test_a_skill_that_the_file_leaves_out_stays_out():
    assert state_of(LIBRARY, units={"a": {"like": "imp", "skills": []}}).units["a"].skills == ()


def test_an_imported_file_finds_the_library():
    assert examine(b'[units.a]\nlike = "imp"', "a.toml", library=LIBRARY).kind == "encounter"


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"units": {"a": {"like": "imp"}}}, "units.a.like: “imp” is not in the library"),
        ({"props": {"a": {"like": ["brook"]}}}, "props.a.like"),
        ({"units": {"a": {"like": "ditch_goblin", "skills": ["nothing"]}}}, "“nothing” is not defined"),
        ({"units": {"a": {"like": "ditch_goblin", "skills": 5}}}, "units.a.skills"),
        ({"units": {"a": {"tactic": "cunning"}}}, "hate, weakest, nearest, hold"),
        ({"units": ["a"]}, "units"),
    ],
)
def test_a_fault_names_its_place(document, cause):
    with pytest.raises(Refusal, match=cause):
        read_encounter(document)


def test_a_tactic_is_exported():
    state = state_of(units={"a": {"tactic": "Weakest"}, "b": {}})
    assert [unit.get("tactic") for unit in RULESET.export(state)["units"].values()] == ["weakest", None]
