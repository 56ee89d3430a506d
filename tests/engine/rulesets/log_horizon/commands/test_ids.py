"""However a unit is made, it gets an id that no unit of the table has had."""

import json

import pytest

from engine.formats.convert import examine
from engine.rulesets.log_horizon.campaign.characters.drafts import ready_characters
from tests.engine.rulesets.log_horizon.importers.samples import CHARACTER, ENEMY

CALL = {"name": "Call", "timing": "Major", "effects": [{"summon": "Thicket Wolf"}]}
TABLE = {"units": {"shaman": {"at": "C3", "hp": 9, "skills": ["call"]}}, "skills": {"call": CALL}}


def imported(record):
    return examine(json.dumps(record).encode(), "").command(place=True)


def made(group, command):
    before = set(group.state.units)
    group.do(**command, dice=None)
    while group.state.flow.prompts:
        group.do("proceed", dice=None)
    (unit,) = group.state.units.keys() - before
    return unit


@pytest.mark.parametrize(
    "command",
    [
        {"do": "add", "kind": "enemies", "entry": "thicket_wolf"},
        {"do": "add", "kind": "characters", "entry": "Cleric"},
        {"do": "duplicate", "units": ["shaman"]},
        {"do": "edit", "kind": "unit", "fields": {"name": "Imp"}},
        {"do": "build_enemy", "type": "Fencer", "rank": 1},
        {"do": "create_character", "by": "ann", **ready_characters()["Guardian"].fields},
        {"do": "use", "unit": "shaman", "action": "call", "force": True},
        imported(ENEMY),
        imported(CHARACTER),
    ],
    ids=lambda command: command["do"],
)
def test_an_id_is_never_used_again(new_group, command):
    group = new_group(**TABLE)
    first = made(group, command)
    group.do("remove", units=[first])
    assert made(group, command) != first


def test_the_enemy_builder_knows_the_id_that_its_enemy_will_get(group):
    build = {"do": "build_enemy", "type": "Fencer", "rank": 1}
    group.do("remove", units=[made(group, build)])
    expected = group.open("enemy_builder", type="Fencer").data["next_id"]
    assert made(group, build) == expected == "fencer_2"


def test_an_enemy_whose_id_was_used_up_is_still_found_by_the_next_import(group):
    group.do("remove", units=[made(group, imported(ENEMY))])
    made(group, imported(ENEMY))
    group.do(**imported(ENEMY))
    assert len(group.state.units) == 2
