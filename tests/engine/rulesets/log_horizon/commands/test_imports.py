import json
from random import Random

import pytest

from engine.core.dice import Dice
from engine.core.registry import find
from engine.core.ruleset import Context
from engine.core.viewer import GM
from engine.formats.convert import examine
from tests.engine.rulesets.log_horizon.importers.samples import CHARACTER, ENEMY, PASSIVE, SKILL, only

RULESET = find("log-horizon")


class Host:
    def __init__(self):
        self.state, self.library = RULESET.start({}), {}

    def do(self, do, **fields):
        context = Context(GM, Dice(Random(0)), library=self.library)
        self.state = RULESET.apply(self.state, {"do": do} | fields, context)
        for (kind, entry), document in context.shelved.items():
            self.library.setdefault(kind, {})[entry] = document

    def bring(self, data, **fields):
        self.do("import", **examine(json.dumps(data).encode(), "").document, **fields)


@pytest.fixture
def host():
    return Host()


def test_a_renamed_skill_is_updated_and_not_doubled(host):
    host.bring({"skills": [SKILL]})
    host.bring({"skills": [SKILL | {"name": "城門砕き"}]})
    assert only(host.library["skills"])["name"] == "城門砕き"


def test_a_namesake_of_the_gms_own_is_left_alone(host):
    host.library["skills"] = {"門扉砕きⅱ": {"name": "Mine"}}
    host.bring({"skills": [SKILL]})
    assert [skill["name"] for skill in host.library["skills"].values()] == ["Mine", "門扉砕きⅡ"]


def test_a_corrected_skill_survives_and_reaches_imported_characters(host):
    host.bring({"skills": [SKILL]})
    only(host.library["skills"]).update(edited=True, cost="Hate 9")
    host.bring({"skills": [SKILL]})
    host.bring(CHARACTER)
    assert only(host.library["skills"])["cost"] == "Hate 9"
    assert str(host.state.skills[host.state.units["pc_4242"].skills[0][0]].cost) == "Hate 9"


def test_an_enemys_corrections_survive_while_the_rest_is_updated(host):
    host.bring(ENEMY)
    shelved = only(host.library["enemies"])
    shelved["unit"] = shelved["unit"] | {"hp": 50}
    next(iter(shelved["skills"].values())).update(edited=True, range=3)
    host.bring(ENEMY | {"hit_point": 30, "move": 5})
    shelved = only(host.library["enemies"])
    assert (shelved["unit"]["hp"], shelved["unit"]["speed"]) == (50, 5)
    assert next(iter(shelved["skills"].values()))["range"] == 3


def test_a_character_is_updated_where_it_stands_with_its_wounds(host):
    host.bring(CHARACTER)
    host.do("place", unit="pc_4242", at="D4")
    host.do("set", unit="pc_4242", hp=80)
    host.bring(CHARACTER | {"max_hitpoint": 96, "skills": [PASSIVE | {"skill_rank": 3}]})
    unit = only(RULESET.report(host.state, GM)["units"])
    assert (unit["at"], unit["hp"], unit["max_hp"], len(unit["skills"])) == ("D4", 88, 96, 1)


def test_an_enemy_goes_onto_the_table_only_when_asked_and_once(host):
    host.bring(ENEMY)
    assert not host.state.units
    host.bring(ENEMY, place=True)
    host.bring(ENEMY, place=True)
    assert only(host.state.units).at is not None
