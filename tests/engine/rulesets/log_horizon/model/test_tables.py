from fractions import Fraction

import pytest

from engine.core.reading import read
from engine.rulesets.log_horizon.model.tables import advancement, budget, build, enemies, exhaustion, treasure

SUMMONER = (1, 3, 3, 4)


def a_build(**fields):
    return read(build.Build, {"class": "Guardian", "race": "Dwarf"} | fields)


def faults(**fields):
    return [objection.code for objection in build.objections(a_build(**fields), SUMMONER)]


def an_enemy(**fields):
    return enemies.unit_fields(read(enemies.Generate, {"type": "Armorer"} | fields))


def test_a_base_stat_names_its_sources():
    stats = build.base_stats(a_build(rank=3, bonus={"str": 1}), SUMMONER)
    assert [(str(s.label), s.amount) for s in stats["STR"].sources] == [
        ("Guardian", 4),
        ("Dwarf", 1),
        ("Bonus points", 1),
        ("Rank 3", 2),
    ]


def test_a_build_is_read_in_any_spelling():
    assert a_build(**{"class": "ｓａｍｕｒａｉ", "race": "wolf_fang"}).race == "Wolf Fang"


def test_there_are_five_bonus_points():
    assert faults(bonus={"DEX": 3, "INT": 3}) == ["bonus_points"]


def test_the_limit_of_seven_ignores_later_ranks():
    assert faults(rank=9, bonus={"STR": 2}) == []


def test_a_human_raises_two_different_stats():
    assert faults(race="Human", human=["STR", "dex"]) == []
    assert faults(race="Human", human=["DEX", "DEX"]) == ["human_points"]
    assert faults(race="Elf", human=["DEX"]) == ["human_points"]


def test_a_humans_points_count_towards_the_limit_of_seven():
    assert faults(race="Human", human=["STR", "DEX"], bonus={"STR": 3}) == ["base_stat"]


def test_skill_picks_slow_down_after_rank_ten():
    assert [tuple(advancement.picks_up_to(rank)) for rank in (1, 2, 10, 11)] == [(3, 1), (5, 2), (21, 10), (22, 11)]


def test_the_training_limit_rises_at_ranks_eleven_and_twenty_one():
    assert [advancement.training_limit(rank) for rank in (10, 11, 20, 21)] == [2, 3, 3, 4]


def test_a_rank_one_armorer():
    spec = enemies.Generate(type="Armorer")
    found = enemies.unit_fields(spec)
    names = ("str", "dex", "pow", "int", "evasion", "resistance", "physical_defense", "magic_defense", "hp", "accuracy")
    assert [found[name] for name in names] == [2, 1, 1, 1, "1+2D", "1+2D", 10, 3, 56, "4+2D"]
    assert enemies.attack_fields(spec)["effects"] == [{"damage": "12 + 2D", "type": "physical"}]
    assert enemies.drop_value(spec) == 23


@pytest.mark.parametrize(
    ("fields", "hp", "multiplier", "evasion", "accuracy"),
    [
        ({"grade": "Mob"}, 28, 1, 7, 10),
        ({"grade": "Gimmick"}, 28, 0, 7, "4+2D"),
        ({"grade": "Boss"}, 224, 4, "1+2D", "4+2D"),
        ({"grade": "Boss", "minions": True, "rank": 12}, 300, 9, "6+2D", "8+2D"),
        ({"grade": "Raid"}, 560, 4, "1+2D", "4+2D"),
        ({"type": "Grappler", "grade": "Mob", "rank": 30}, 135, 6, 20, 21),
    ],
)
def test_an_enemys_grade_changes_its_figures(fields, hp, multiplier, evasion, accuracy):
    found = an_enemy(**fields)
    assert (found["hp"], found["hate_multiplier"], found["evasion"], found["accuracy"]) == (
        hp,
        multiplier,
        evasion,
        accuracy,
    )


def test_exhaustion_is_clamped_to_its_rows():
    assert [exhaustion.loss("Stamina", 1, total) for total in (-2, 0, 1, 7, 12)] == [0, 0, 5, 20, 20]


def test_exhaustion_has_two_bands_and_then_is_the_gms():
    assert [exhaustion.loss("Money", rank, 3) for rank in (5, 6, 10, 11)] == [20, 50, 50, None]


def test_high_treasure_rows_reuse_lower_ones():
    rows = (6, 7, 62, 63, 73, 87, 88)
    assert [treasure.gold(row) for row in rows] == [None, 39, 277, 294, 374, 501, None]


def test_four_pcs_and_one_event_earn_thirteen_prizes():
    assert treasure.prize_budget(4, 1) == 13


def test_a_magic_item_stands_in_for_three_quarters_of_its_price():
    assert treasure.as_reward(1000) == 750


def test_a_gimmick_is_as_hard_to_disable_as_an_average_check():
    assert [an_enemy(grade="Gimmick", rank=rank)["disable_difficulty"] for rank in (1, 6, 10, 30)] == [9, 12, 13, 23]


def test_two_mobs_weigh_as_one_pc_and_a_boss_as_four():
    assert [budget.weight(tags, 3, 3) for tags in ([], ["Mob"], ["Gimmick"], ["Boss"])] == [
        1,
        Fraction(1, 2),
        Fraction(1, 2),
        4,
    ]


def test_a_higher_rank_weighs_more():
    assert budget.weight([], 1, 3) < 1 < budget.weight([], 5, 3)
