import pytest

from engine.core.errors import Refusal
from engine.rulesets.fanwar.ruleset import RULESET
from tests.engine.rulesets.fanwar.arena import Arena


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ({"goodie": {"at": "C2"}}, "already at C2"),
        ({"goodie": {"at": "B20"}}, "off the board"),
        ({"goodie": {"shield": [12, 15]}}, "4 numbers with 3 shield points"),
        ({"goodie": {"shield": [18, 19]}}, "at most 18"),
        ({"goodie": {"shield": [12, 13], "off_hand": "buckler"}}, "2 numbers with 1 shield points"),
        ({"goodie": {"intelligence": "clever"}}, "clever"),
        ({"goodie": {"responses": ["Avoid", "avoid"]}}, "name of its own"),
    ],
)
def test_a_faulty_unit_is_refused_with_its_place_and_cause(units, cause):
    with pytest.raises(Refusal, match=rf"units\.\w+.*{cause}"):
        Arena(**units)


@pytest.mark.parametrize("shield", ["16-18", "１６～１８", "18 – 16", [16, "18"]])
def test_a_shield_is_read_as_people_type_it(shield):
    goodie = Arena(goodie={"Shield": shield})["goodie"]
    assert (goodie["shield"], goodie["off_hand"]) == ([16, 18], "tower shield")


def test_an_export_reads_back_as_the_same_scene():
    arena = Arena(goodie={"responses": "Tumble", "statuses": "Burning: 2", "martial_arts": True, "missiles": 0})
    arena.attack(16, pick=16).do("end_fight").do("chart", rows=[{"roll": 5, "name": "Tail", "lands": "back"}])
    arena.do("save_card", name="Feint", deck="blue", stops=True).do("battle_options", turns="in order")
    again = RULESET.start(RULESET.export(arena.state))
    assert (again.units, again.chart, again.cards, again.options) == (
        arena.state.units,
        arena.state.chart,
        arena.state.cards,
        arena.state.options,
    )


def test_a_board_that_shrinks_stacks_nobody():
    arena = Arena(goodie={"at": "X8"}, baddie={"at": "Y8"}).do("board", size=[4, 4])
    assert arena["goodie"]["at"] == "D4" != arena["baddie"]["at"]


def test_a_team_may_go_by_its_own_name():
    report = Arena("Baddies", goodie={"side": "Goodie"}).report()
    assert (report["side"], report["units"]["goodie"]["side"]) == ("enemy", "party")
