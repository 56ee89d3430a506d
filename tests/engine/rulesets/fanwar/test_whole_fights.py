from copy import deepcopy

import pytest

from engine.core.errors import Refusal
from engine.rulesets.fanwar.ruleset import RULESET
from tests.engine.rulesets.fanwar.arena import Arena, player
from tests.kit.checks import check_secrecy, check_twin, play_fight


def demo(grid="square", **options):
    document = RULESET.demo() | {"options": options}
    if grid == "hex":
        document["board"] = {"size": [14, 9], "grid": "hex"}
    return document


@pytest.mark.parametrize(("seed", "document"), [(0, demo()), (1, demo("hex", turns="in order", single_action=True))])
def test_a_random_bot_finishes_the_fight_with_one_unit_to_a_space(seed, document):
    units = play_fight(document, seed).state.units.values()
    assert len({unit.at for unit in units}) == len(units)


def test_the_gm_gives_a_baddie_to_a_seat(site):
    gm = site.create(demo())
    helper, goodie = gm.join("Bo"), gm.join("Ana", "maren")
    gm.do("assign", unit="raider_a", seat=helper.view()["seat"]["id"])
    gm.do("start", first="enemy")
    helper.do("draw", unit="raider_a", attack=5)
    helper.do("attack", unit="raider_a", targets="maren")
    assert len(helper.view()["units"]["raider_a"]["hand"]) == 5
    assert gm.view()["units"]["slinger"]["hand"] == []
    assert goodie.view()["units"]["raider_a"].keys().isdisjoint({"hand", "hp"})


def test_a_reloaded_twin_stays_equal():
    check_twin(demo(), seed=3)


def test_changing_only_secrets_changes_nothing_for_a_player():
    one = demo(damage="manual")
    one["board"] |= {"size": [40, 9], "fog": ["AK1:AN9"]}
    one["units"]["lurker"] = {"side": "enemy", "at": "AN1", "hp": 3, "statuses": ["Frozen"]}
    other = deepcopy(one)
    other["units"]["lurker"] |= {"name": "Troll", "hp": 7, "av": 3}
    other["units"]["tollkeeper"] |= {"hp": 40, "notes": "A coward."}
    check_secrecy(one, other, seed=2, limit=40)


def test_a_unit_under_fog_is_refused_like_one_that_does_not_exist():
    def refusal(arena):
        with pytest.raises(Refusal) as caught:
            arena.attack(arrows=1, by=player("goodie"))
        return str(caught.value)

    assert refusal(Arena(file={"board": {"fog": "C2"}})) == refusal(Arena().do("remove", units="baddie"))


def test_an_attack_from_the_fog_names_neither_the_attacker_nor_its_range():
    arena = Arena(
        "enemy", {"board": {"size": [12, 8], "fog": "L2"}}, baddie={"at": "L2"}, goodie={"responses": "Avoid"}
    )
    arena.attack(16, unit="baddie", target="goodie", arrows=1)
    shown = repr((arena.log(player("goodie")), arena.view(player("goodie")), arena.report(player("goodie"))))
    assert "Someone unseen shoots at goodie" in shown
    assert "baddie" not in shown and "Range" not in shown


def test_an_unseen_enemys_opening_holds_up_nobody():
    def seen_by_a_player(**lurker):
        me, far = player("goodie"), {"at": "F2", "openings": "ask"}
        arena = Arena(baddie=far, **lurker).do("move", unit="goodie", path=["C2", "D2", "E2"], by=me)
        views = [arena.do("end_turn", unit="goodie", by=me).view(me)]
        asked = next(prompt for prompt in arena.prompts if prompt.unit == "baddie")
        arena.do("answer", prompt=asked.id)
        return arena, (asked.id, views, arena.view(me), arena.log(me), arena.report(me))

    arena, seen = seen_by_a_player(lurker={"side": "enemy", "at": "D3", "hidden": True})
    assert seen == seen_by_a_player()[1]
    assert arena.asked == [("lurker", "opening")]
    arena.answer("attack", 16).answer("pick", pick=12).answer().answer()
    assert (arena["goodie"]["hits"], arena.asked) == (["zone 1, upper"], [])


def test_a_player_who_can_act_waits_for_no_other_pair():
    arena = Arena(friend={"side": "party", "at": "A8"}).attack(16, bonus=1)
    assert [bool(arena.view(player(unit)).waiting) for unit in ("goodie", "friend", "baddie")] == [True, False, True]


def test_a_player_brings_a_goodie_and_nothing_else(site):
    player = site.create(demo()).join("Bo")
    for fields in ({"side": "enemy"}, {"preset": "raider"}, {"count": 2}, {"At": "A1"}, {"hidden": True}):
        assert player.post(do="add", **fields).status_code == 403
    player.do("add", name="Bo", hp=4, off_hand="buckler")
    assert player.view()["units"]["bo"].items() >= {"side": "party", "hp": 4, "shield": [16, 16], "hand": []}.items()
    player.do("add", name="Dog")
    assert player.post(do="add").json()["code"] == "enough_characters"
