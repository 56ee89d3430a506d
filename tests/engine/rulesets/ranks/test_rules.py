import pytest

from engine.core.errors import Forbidden, Illegal, Refusal
from engine.core.viewer import GM
from engine.core.words import plain
from engine.rulesets.ranks.model.chart import CHART, rank_named
from engine.rulesets.ranks.rules.rolls import chance_to_hit
from tests.engine.rulesets.boardless.game import Game

FIGHTER = {"hp": 100, "fighting": "Excellent", "agility": "Good", "strength": "Excellent", "endurance": "Good"}


def table(ash=(), birch=(), **others):
    units = {"ash": FIGHTER | dict(ash), "birch": FIGHTER | {"side": "enemy"} | dict(birch)}
    return Game("ranks", units | others)


def duel(ash=(), birch=(), **others):
    return table(ash, birch, **others).do("start", 8, 3, *[1] * len(others))


def attack(game, *dice, unit="ash", targets="birch", counters=(), **fields):
    answers = [{"unit": who, "choose": "counter"} for who in counters]
    game.step("attack", *dice, unit=unit, targets=targets, answers=answers, **fields)
    return game["ash"]["hp"], game["birch"]["hp"]


@pytest.mark.parametrize(
    ("rank", "colours"),
    [
        ("Excellent", {7: "white", 11: "white", 14: "white", 30: "white", 50: "green", 51: "green"}),
        ("Excellent", {76: "yellow", 77: "yellow", 79: "yellow", 80: "yellow", 96: "red", 99: "red"}),
        ("Good", {51: "green"}),
        ("Typical", {49: "white", 77: "green"}),
    ],
)
def test_the_colours_of_the_worked_examples(rank, colours):
    assert {roll: CHART[rank_named(rank)].colour(roll) for roll in colours} == colours


def test_in_one_colour_the_higher_defence_wins():
    assert attack(duel(), 76, 77) == (100, 100)


def test_a_green_hit_deals_half():
    assert attack(duel(), 51, 50) == (100, 90)


def test_colour_beats_number():
    assert attack(duel(birch={"fighting": "Typical"}), 76, 77) == (100, 80)


def test_a_counter_is_free_and_its_maker_then_attacks_as_usual():
    game = duel()
    assert attack(game, 76, 96, 14, 11, counters=["birch"]) == (95, 100)
    game.do("end_turn", unit="ash")
    assert attack(game, 80, 79, unit="birch", targets="ash") == (75, 100)


def test_a_counter_takes_no_penalty_from_a_double_attack():
    game = duel()
    assert attack(game, 51, 80, 49, 30, count=2) == (100, 95)
    game.do("end_turn", unit="ash")
    assert attack(game, 7, 99, 14, 7, unit="birch", targets="ash", counters=["ash"]) == (100, 90)
    assert game.state.rolls[-2].rank == rank_named("Excellent")


def test_a_tie_goes_to_the_defender():
    assert attack(duel(), 60, 60) == (100, 100)


def test_a_red_hit_adds_3d6():
    assert attack(duel(), 96, 50, 1, 2, 3) == (100, 74)


def test_a_perfect_strike_adds_5d10_and_beats_a_red_defence_with_no_counter():
    assert attack(duel(), 100, 99, 10, 9, 8, 7, 6, counters=["birch"]) == (100, 40)


@pytest.mark.parametrize("dice", [(99, 95), (100, 100)])
def test_a_red_defence_stops_a_higher_red_and_a_100_stops_a_100(dice):
    assert attack(duel(), *dice) == (100, 100)


def test_a_counter_is_a_prompt_for_the_defender_alone():
    game = duel(ash={"auto_defend": True}).do("end_turn", unit="ash").do("attack", 50, 97, unit="birch", targets="ash")
    assert game.view("ash").prompts[0].choices == ("counter", "pass")
    assert game.answer("counter", 80, 20, by="ash")["birch"]["hp"] == 80


def test_a_counter_may_be_countered_and_the_other_attacks_go_on():
    assert attack(duel(), 50, 96, 50, 96, 80, 20, 60, 20, count=2, counters=["birch", "ash"]) == (100, 70)


def test_ranged_attacks_roll_agility_and_are_never_countered():
    game = duel()
    assert attack(game, 74, 98, kind="ranged", counters=["birch"]) == (100, 100)
    assert [roll.rank for roll in game.state.rolls] == [rank_named("Good")] * 2


def test_a_spell_names_its_defence_and_its_damage():
    spell = {"name": "Bolt", "kind": "magic", "defense": "agility", "damage": "Amazing"}
    game = duel(ash={"psyche": "Remarkable", "attacks": [spell]})
    assert attack(game, 66, 75, attack="bolt") == (100, 50)


def test_a_special_defence_is_used_when_it_is_better():
    assert attack(duel(birch={"melee_defence": "Amazing"}), 70, 56) == (100, 100)


def test_armour_subtracts_and_health_is_the_four_physical_stats():
    assert attack(duel(birch={"armor": 4, "hp": None}), 80, 20) == (100, 44)


def test_attacks_may_go_down_to_feeble_and_no_further():
    with pytest.raises(Illegal, match="below Feeble"):
        duel().do("attack", unit="ash", targets="birch", count=5)
    assert attack(duel(), *[10, 20] * 4, count=4) == (100, 100)


def test_magic_strikes_once():
    with pytest.raises(Illegal, match="Fighting and Agility"):
        duel().do("attack", unit="ash", targets="birch", kind="magic", count=2)


def test_going_below_typical_costs_the_defence_until_the_next_turn():
    game = duel()
    attack(game, *[10, 20] * 3, count=3)
    game.do("end_turn", unit="ash")
    assert attack(game, 6, unit="birch", targets="ash") == (95, 100)
    assert game.do("end_turn", unit="birch")["ash"]["statuses"] == []


def test_one_poor_attack_keeps_the_defence():
    game = duel(ash={"fighting": "Poor"})
    attack(game, 10, 20)
    assert game["ash"]["statuses"] == []


def test_attacks_may_be_shared_among_targets_and_those_on_the_fallen_are_dropped():
    game = duel(cedar={"side": "enemy", "hp": 5})
    assert attack(game, 80, 20, 90, 20, targets=["birch", "cedar"], count=3) == (100, 80)
    assert game["cedar"]["statuses"] == ["Out"]


@pytest.mark.parametrize(("second", "hp"), [(5, 90), (6, 100), (30, 100)])
def test_a_botch_misses_and_a_double_botch_hurts_through_armour(second, hp):
    assert attack(duel(ash={"armour": 9}), 5, 1, second) == (hp, 100)


def test_a_botch_of_29_or_less_strays_to_an_ally_and_cannot_botch_again():
    game = duel(cedar={"hp": 50})
    attack(game, 3, 50, 29, 80, 20)
    assert game["cedar"]["hp"] == 30
    game = duel(cedar={"hp": 50})
    attack(game, 3, 50, 29, 4, 2, 99)
    assert game["cedar"]["hp"] == 43


@pytest.mark.parametrize(("roll", "limit", "hp"), [(20, 19, 93), (50, 29, 85), (80, 39, 70)])
def test_a_botched_defence_raises_the_damage_rank_and_may_knock_down(roll, limit, hp):
    for number, statuses in ((limit, ["Knocked Down"]), (limit + 1, [])):
        game = duel()
        assert attack(game, roll, 5, number) == (100, hp)
        assert game["birch"]["statuses"] == statuses


def test_an_attack_with_a_knockdown_chance_needs_no_roll_against_a_botch():
    game = duel(ash={"attacks": [{"name": "Trip", "knockdown": 10}]})
    attack(game, 50, 5, attack="Trip")
    assert game["birch"]["statuses"] == ["Knocked Down"]
    assert game.do("end_turn", unit="ash")["birch"]["statuses"] == []


def test_initiative_is_a_die_of_the_rank_and_ties_go_to_agility_then_a_reroll():
    assert table(birch={"agility": "Incredible"}).do("start", 8, 8).report()["active"] == "birch"
    assert table(birch={"agility": "Incredible"}).do("start", 8, 40).report()["order"] == ["birch", "ash"]
    assert table().do("start", 8, 8, 2, 2, 1, 9).report()["active"] == "birch"


def test_one_attack_action_on_ones_own_turn_and_none_before_the_fight():
    for game, unit, target in ((table(), "ash", "birch"), (duel(), "birch", "ash")):
        with pytest.raises(Illegal):
            game.do("attack", unit=unit, targets=target)
    game = duel()
    attack(game, 10, 20)
    with pytest.raises(Illegal, match="has attacked"):
        game.do("attack", unit="ash", targets="birch")
    assert game.do("attack", 80, 20, unit="ash", targets="birch", force=True)["birch"]["hp"] == 80


def test_the_distant_are_out_of_melee_range():
    with pytest.raises(Illegal, match="out of melee range"):
        duel(birch={"distant": True}).do("attack", unit="ash", targets="birch")


def test_a_player_presses_their_own_defence_until_they_choose_otherwise():
    game = duel().do("end_turn", unit="ash").do("attack", 60, unit="birch", targets="ash", count=2)
    assert not game.answer("always_defend", 70, 60, 70, by="ash").prompts


def test_removing_a_unit_closes_the_question_about_it():
    game = duel().do("end_turn", unit="ash").do("attack", 60, unit="birch", targets="ash").do("remove", units="birch")
    assert (game.prompts, game.report()["active"]) == ((), "ash")


@pytest.mark.parametrize(
    "text", ["!r incredible", " !R  Incredible ", "！ｒ　ｉｎｃｒｅｄｉｂｌｅ", "!roll inc", "!r 驚異"]
)
def test_r_rolls_a_rank_on_its_band(text):
    line = table().do("say", 61, text=text, by="ash").events("ash")[-1]
    assert dict(line.data).items() >= {"total": 61, "colour": "yellow", "white": 30, "red": 10}.items()


def test_roll_takes_several_ranks_a_stat_or_dice():
    game = table().do("say", 72, 72, text="!roll excellent, good")
    assert [roll.colour for roll in game.state.rolls] == ["yellow", "green"]
    assert game.do("say", 72, text="!r fighting", unit="ash").state.rolls[-1].colour == "yellow"
    assert "3d6 6" in game.do("say", 1, 2, 3, text="!r 3d6").log()
    with pytest.raises(Refusal, match="splendid"):
        game.do("say", text="!r splendid")


def test_init_puts_a_name_on_the_list_and_start_rolls_for_the_rest():
    game = table().do("say", text="!init Ash 8", by="ash").do("say", text="!init Moss Two 12").do("start", 9)
    assert game.report()["order"] == ["moss_two", "birch", "ash"]
    with pytest.raises(Illegal, match="already"):
        game.do("say", text="!init ash 99", by="ash")
    with pytest.raises(Forbidden):
        game.do("say", text="!init birch 1", by="ash")


def test_the_gm_limits_the_characters_that_a_player_brings():
    game = table().do("say", text="!init Moss 3", by="ash")
    assert game.viewer("ash").units == {"ash", "moss"}
    with pytest.raises(Forbidden, match="at most 2"):
        game.do("add", name="Third", by="ash")


def test_the_chart_is_editable():
    game = duel().do("settings", chart={"excellent": {"value": 24, "yellow": 50}})
    assert attack(game, 51, 20) == (100, 76)
    with pytest.raises(Refusal, match="order"):
        game.do("settings", chart={"good": {"green": 99}})


def test_a_player_edits_their_sheet_between_fights_only():
    sheet = {"agility": "amazing", "hp": "", "attacks": [{"name": "Jab"}, {"kind": "melee"}]}
    game = table().do("edit", unit="ash", sheet=sheet, by="ash")
    assert (game["ash"]["max_hp"], len(game["ash"]["attacks"])) == (100, 1)
    with pytest.raises(Forbidden):
        duel().do("edit", unit="ash", sheet=sheet, by="ash")


def test_only_the_gm_is_told_the_odds_against_an_enemy():
    def forecast(by):
        return plain(duel().open("attack", by, unit="ash").rows[0].value)

    assert (forecast("ash"), forecast(GM)) == ("", "49% to hit")
    assert chance_to_hit(CHART[5], None) == 95


def test_an_enemys_roll_shows_a_player_its_colour_but_not_its_rank():
    game = duel().do("attack", 80, 50, unit="ash", targets="birch", by="ash")
    assert "Defence Green \n" in game.log("ash")
    assert "Defence Green Excellent" in game.log()
    assert "hp" not in game.report("ash")["units"]["birch"]


def test_removing_whoever_has_the_turn_passes_it_on_under_an_open_question():
    game = duel(cedar={}).do("attack", 60, unit="birch", targets="cedar", force=True).do("remove", units="ash")
    assert (len(game.view("cedar").prompts), game.report()["active"]) == (1, "birch")


def test_a_stray_attack_is_settled_before_the_counter():
    game = duel(cedar=FIGHTER)
    assert attack(game, 3, 96, 20, 80, 30, 14, 11, counters=["birch"]) == (95, 100)
    assert game["cedar"]["hp"] == 80


def test_a_latecomer_to_a_tie_makes_all_three_roll_again():
    game = table(cedar=FIGHTER).do("say", text="!init ash 5").do("say", 9, 2, text="!init birch 5")
    assert game.do("say", 1, 4, 7, text="!init cedar 5").report()["order"] == ["cedar", "birch", "ash"]
    assert "Tied" in game.log("ash")


@pytest.mark.parametrize("written", [30, "３０", "Remarkable (30)", "rm 30", "REMARKABLE"])
def test_a_rank_may_be_written_with_its_points(written):
    assert table({"fighting": written})["ash"]["fighting"] == "Remarkable"


@pytest.mark.parametrize("written", [25, "Good (30)", True])
def test_points_that_fit_no_rank_are_an_error(written):
    with pytest.raises(Refusal, match="fighting"):
        table({"fighting": written})


def test_a_critical_and_then_a_miss_are_summed_up():
    game = duel({"fighting": "Amazing"})
    attack(game, 99, 20, 1, 2, 3, 20, 60, count=2)
    assert plain(game.state.result).lower() == "ash lands 1 of 2 attacks: critical"
    assert "lands 1 of 2 attacks" in game.log("ash").splitlines()[-1]


@pytest.mark.parametrize("fallen", ["ash", "birch"])
def test_nobody_is_asked_to_defend_once_either_fighter_is_out(fallen):
    game = duel().do("end_turn", unit="ash").do("attack", 60, unit="birch", targets="ash")
    assert [prompt.unit for prompt in game.prompts] == ["ash"]
    assert not game.do("set", unit=fallen, hp=0).prompts


def test_one_who_is_made_defenceless_is_no_longer_asked():
    game = duel().do("end_turn", unit="ash").do("attack", 60, unit="birch", targets="ash")
    assert (game.do("set", unit="ash", defenceless=True).prompts, game["ash"]["hp"]) == ((), 90)


def test_an_enemy_that_a_player_has_is_asked_to_defend():
    game = duel(cedar=FIGHTER).do("assign", unit="birch", seat="seat-cedar")
    game.do("attack", 60, unit="ash", targets="birch").answer("defend", 10, by="cedar")
    assert game["birch"]["hp"] == 90


@pytest.mark.parametrize(("choice", "between"), [("pass", ()), ("counter", (20,))])
def test_a_changed_roll_keeps_the_later_dice_across_a_counter(choice, between):
    game = duel().do("attack", 30, 40, 90, 10, unit="ash", targets="birch", count=2)
    game.do("amend_roll", faces=[30, 99, 90, 10]).answer(choice, *between)
    if between:
        game.answer("defend", 30)
    assert game["birch"]["hp"] == 80


def test_a_changed_roll_keeps_whom_an_attack_strayed_to():
    allies = {name: FIGHTER | {"auto_defend": True} for name in ("cedar", "damson", "elm")}
    game = table(**allies).do("start", 9, 1, 2, 3, 4).do("attack", 3, 40, 20, 60, 10, unit="ash", targets="birch")
    struck = {name: game[name]["hp"] for name in allies}
    for _ in range(5):
        game.do("amend_roll", faces=[3, 41, 20, 60, 10])
        assert {name: game[name]["hp"] for name in allies} == struck != dict.fromkeys(allies, 100)
