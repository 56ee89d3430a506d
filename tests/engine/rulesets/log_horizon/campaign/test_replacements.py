import pytest

from engine.core.dice import Dice
from engine.core.reading import read
from engine.core.ruleset import Context
from engine.core.viewer import GM
from engine.rulesets.log_horizon.campaign.characters.drafts import Draft, make
from engine.rulesets.log_horizon.importers.replacements import current
from engine.rulesets.log_horizon.importers.skills import compile_skill
from engine.rulesets.log_horizon.ruleset import RULESET
from tests.engine.rulesets.log_horizon.desk import Desk

OWN = {"category": "combat", "learners": ["Guardian"], "starting": True, "max_rank": 5}
SHELF = {
    "roar": OWN | {"name": "Roar"},
    "roar_2": OWN | {"name": "Roar II", "replaces": "roar", "min_rank": 3},
}


def force(desk, do, **fields):
    context = Context(GM, Dice(desk.random), force=True, library=desk.library)
    desk.state = RULESET.apply(desk.state, {"do": do, **fields}, context)
    desk.events += context.events


def guardian(**fields):
    desk = Desk({})
    desk.library["skills"] = dict(SHELF)
    force(desk, "create_character", **{"name": "Ida", "class": "Guardian", "race": "Dwarf"} | fields)
    return desk


def known(desk):
    return {desk.state.skills[skill].name: rank for skill, rank in desk.state.party[0].skills}


def test_the_replacement_takes_over_at_its_rank():
    desk = guardian()
    assert known(desk) == {"Roar": 1}
    force(desk, "rank_up", unit=desk.state.party[0].id, skills=["roar"])
    assert known(desk) == {"Roar": 2}
    force(desk, "rank_up", unit=desk.state.party[0].id, skills=["roar"])
    assert known(desk) == {"Roar II": 3}
    assert "replaced" in [event.code for event in desk.events]


def test_a_character_made_at_that_rank_has_only_the_replacement():
    assert known(guardian(rank=3)) == {"Roar II": 1}


@pytest.mark.parametrize(("rank", "kept"), [(1, {"roar": 2}), (3, {"roar_2": 2})])
def test_an_imported_character_keeps_one_of_the_two(rank, kept):
    assert current(SHELF, {"roar": 2, "roar_2": 1}, rank) == kept


@pytest.mark.parametrize(
    "text",
    [
        "ＣＲ７以上で《Roar》をこの特技に置き換える。対象のＨＰを５点回復する。",
        'Replace "Roar" with this skill at CR 7 or higher.',
    ],
)
def test_the_text_says_what_is_replaced(text):
    skill = compile_skill("Roar II", {"timing": "Major"}, text).skill
    assert (skill["replaces"], skill["min_rank"]) == ("Roar", 7)


@pytest.mark.parametrize(
    ("needs", "sex", "allowed"),
    [
        ("Roar", "", True),
        ("Growl", "", False),
        ("Female", "男性", False),
        ("Female", "female", True),
        ("Male", "", True),
    ],
)
def test_a_skill_may_need_another_or_a_sex(needs, sex, allowed):
    desk = Desk({})
    desk.library["skills"] = SHELF | {"echo": {"name": "Echo", "category": "combat", "needs": needs}}
    made = make(
        desk.state, read(Draft, {"class": "Guardian", "race": "Dwarf", "sex": sex, "skills": ["echo"]}), desk.library
    )
    assert ("prerequisite" not in [fault.code for fault in made.objections]) == allowed
