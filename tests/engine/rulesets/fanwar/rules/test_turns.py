import pytest

from tests.engine.rulesets.fanwar.arena import Arena, ally, enemy, player


def test_the_team_that_starts_goes_first_in_every_round():
    arena = Arena(first="enemy")
    seen = []
    for _ in range(4):
        seen.append((arena.report()["round"], arena.report()["side"]))
        arena.do("end_turn")
    assert seen == [(1, "enemy"), (1, "party"), (2, "enemy"), (2, "party")]


def test_three_attacks_a_turn_and_one_action_that_is_no_attack():
    arena = Arena().attack(3).attack(3).attack(3)
    assert arena.refuses("attack", unit="goodie", targets="baddie") == "no_actions"
    assert arena.do("use", unit="goodie", action="Brace").refuses("use", unit="goodie") == "no_actions"
    assert arena.report()["side"] == "party"


def test_the_non_attack_action_is_spent_first():
    assert Arena().do("use", unit="goodie")["goodie"]["actions"] == 3


def test_the_gm_can_force_a_fourth_attack():
    assert Arena().attack(3).attack(3).attack(3).attack(16, force=True)["baddie"]["hp"] == 8


def test_a_team_acts_all_at_once_and_one_pairs_question_holds_up_nobody_else():
    arena = Arena(second=ally("B5"), other=enemy("C5")).attack(16, bonus=1)
    assert arena.attack(16, unit="second", target="other")["other"]["hp"] == 8
    assert arena.refuses("attack", unit="goodie", targets="baddie") == "busy"
    assert arena.do("end_turn").report()["acting"] == ["goodie"]


def test_in_order_one_unit_acts_at_a_time_and_may_wait():
    arena = Arena(file={"options": {"turns": "in order"}}, second=ally("B5"))
    assert arena.refuses("ready", unit="second") == "not_your_turn"
    assert arena.do("standby", unit="goodie").report()["active"] == "second"
    assert arena.do("end_turn", unit="second").report()["active"] == "goodie"


def test_a_player_ends_only_their_own_turns():
    assert Arena(second=ally("B5")).do("end_turn", by=player("second")).report()["acting"] == ["goodie"]


def test_a_player_can_play_baddies():
    arena = Arena(first="enemy").attack(16, unit="baddie", target="goodie", by=player("baddie"))
    assert arena["goodie"]["hp"] == 8
    assert arena.refuses("end_turn", unit="baddie", by=player("goodie")) == "not_your_unit"


@pytest.mark.parametrize(("convoke", "hp"), [(0, 6), (1, 7), (2, 8)])
def test_the_one_action_variant_deals_three_two_or_one_hits(convoke, hp):
    arena = Arena(file={"options": {"single_action": True}}).attack(16, convoke=convoke)
    assert (arena["baddie"]["hp"], arena["goodie"]["actions"]) == (hp, 0)


def test_hits_are_counted_down_to_damaged_and_down():
    arena = Arena(baddie={"hp": 2})
    assert arena.attack(16)["baddie"]["statuses"] == ["Damaged"]
    assert arena.attack(16)["baddie"]["statuses"] == ["Down"]
    assert arena.view().decided
    assert arena.do("set", unit="baddie", hp=2)["baddie"]["statuses"] == []


def test_with_manual_damage_a_hit_is_only_recorded():
    baddie = Arena(file={"options": {"damage": "manual"}}).attack(16)["baddie"]
    assert (baddie["hp"], baddie["hits"]) == (9, ["zone 3, front"])


def test_a_unit_that_is_down_takes_no_turn():
    assert Arena(other=enemy("F5", statuses="Down")).do("end_turn").report()["acting"] == ["baddie"]


@pytest.mark.parametrize(
    ("marker", "command", "code"),
    [
        ("can’t attack", {"verb": "attack", "targets": "baddie"}, "cannot_attack"),
        ("frozen", {"verb": "ready"}, "frozen"),
        ("snared", {"verb": "move", "square": "A1"}, "snared"),
    ],
)
def test_markers_that_bind(marker, command, code):
    assert Arena().do("give", unit="goodie", status=marker).refuses(unit="goodie", **command) == code


def test_a_timer_runs_whole_rounds_of_a_twenty_count():
    arena = Arena().do("end_turn").do("give", unit="goodie", status="First Aid", count=30)
    left = [arena.do("end_turn")["goodie"]["statuses"] for _ in range(4)]
    assert left == [["First Aid: 2"], ["First Aid: 1"], ["First Aid: 1"], []]


def test_a_duel_marks_and_frees_both():
    arena = Arena().do("give", unit="goodie", status="duel", rival="baddie")
    assert arena["baddie"]["statuses"] == ["In a Duel"]
    assert arena.do("clear", unit="baddie", status="In a Duel")["goodie"]["statuses"] == []


def test_a_missile_is_retrieved_within_five_feet_of_its_target_for_an_action():
    arena = Arena(goodie={"missiles": 2}, baddie={"at": "F2", "hp": 1}).attack(16, arrows=2)
    assert arena.refuses("attack", unit="goodie", targets="baddie", arrows=1) == "no_missiles"
    assert arena.refuses("retrieve", unit="goodie") == "too_far"
    arena.do("move", unit="goodie", path=["C2", "D2", "E2", "D2"]).do("retrieve", unit="goodie")
    goodie = arena.do("retrieve", unit="goodie")["goodie"]
    assert (goodie["missiles"], goodie["actions"], goodie["non_attack"]) == (2, 1, 0)
