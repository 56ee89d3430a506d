from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from engine.core.autopilot import FightRecord
from engine.core.errors import Refusal
from engine.core.memo import NoMemo, table_memo
from engine.rulesets.log_horizon.content.demo import demo
from engine.simulation.fight import Fight
from engine.simulation.runs import run, seeds
from engine.simulation.statistics import Statistics
from engine.simulation.trials import Trial
from tests.engine.rulesets.log_horizon.rules.arena import arena
from tests.kit.encounters import against_random_enemies, encounter, trial
from tests.kit.length import quick_or_long

BLOW = {"check": "Accuracy vs Evasion", "target": "Single", "effects": [{"damage": "4 + 1D"}]}


def statistics(one, fights, seed=0):
    found = Statistics(one.fighters)
    for record in run(one, fights, seed):
        found.add(record)
    return found


def duel(hero_hp, rat_hp, hero_first, skill=BLOW, **rat):
    fighter = {"at": "A1", "accuracy": "2D", "evasion": 6, "skills": ["blow"], "identification": "Auto"}
    units = {"hero": fighter | {"side": "party", "hp": hero_hp, "initiative": 2 * hero_first}}
    return {"units": units | {"rat": fighter | {"hp": rat_hp, "initiative": 1} | rat}, "skills": {"blow": skill}}


@cache
def exact(own, other):
    """The chance of whoever strikes next. 2D beat a fixed 6 in 21 throws of 36."""
    hit = Fraction(sum(a + b > 6 for a, b in product(range(1, 7), repeat=2)), 36)

    def after_a_hit(own, other):
        return sum(1 if other <= 4 + die else 1 - exact(other - 4 - die, own) for die in range(1, 7)) / Fraction(6)

    # If both miss, it is as it was.
    return (hit * after_a_hit(own, other) + (1 - hit) * hit * (1 - after_a_hit(other, own))) / (1 - (1 - hit) ** 2)


@pytest.mark.parametrize(
    ("hero", "rat", "first", "party"), [(5, 5, True, "simple"), (14, 9, False, "skilled"), (8, 15, True, "skilled")]
)
def test_a_duel_comes_out_as_it_is_worked_out(hero, rat, first, party):
    found = statistics(trial(duel(hero, rat, first), party), 300, seed=1)
    chance = exact(hero, rat) if first else 1 - exact(rat, hero)
    assert abs(found.chance - chance) <= found.margin < 0.06


def test_a_record_tells_who_did_what():
    sure = {"check": "Automatic", "target": "Single", "effects": [{"damage": 5}, {"bonus_damage": 5, "when": "Fate 1"}]}
    document = duel(40, 20, False, sure, fate=1)
    document["skills"]["hiss"] = {"effects": [{"manual": "It hisses."}]}
    document["units"]["rat"]["skills"] = ["blow", "hiss"]
    one = trial(document)
    assert one.record(7) == FightRecord(7, "party", 4, 15 / 40, ("rat",), {"rat": 1}, {"rat": 25})
    assert statistics(one, 2).summary()["unplayed"] == [{"unit": "rat", "skill": "hiss"}]


@pytest.mark.parametrize(("called", "unplayed"), [("rat", ()), ("Rat King", (("call", "Call"),))])
def test_a_summons_of_an_enemy_that_is_nowhere_to_be_had_is_named_as_unplayed(called, unplayed):
    document = duel(40, 20, False, {"check": "Automatic", "target": "Single", "effects": [{"damage": 5}]})
    document["skills"]["call"] = {"name": "Call", "timing": "Setup", "effects": [{"summon": called}]}
    document["units"]["rat"]["skills"] = ["blow", "call"]
    assert next(one.unplayed for one in trial(document).fighters if one.id == "rat") == unplayed


def test_a_fight_is_undecided_after_thirty_rounds_even_with_turns_without_end():
    document = duel(9, 9, True, {"check": "Automatic", "target": "Single", "effects": [{"damage": 0}]})
    document["skills"]["again"] = {"timing": "Refer", "on": "Post-Action", "effects": [{"act_again": True}]}
    document["units"]["rat"]["skills"] = ["blow", "again"]
    record = trial(document).record(0)
    assert (record.outcome, record.rounds, record.stuck) == (None, 30, False)


def test_doors_and_fog_do_not_keep_the_sides_apart():
    document = duel(30, 5, True, at="D1") | {"board": {"size": [4, 1], "doors": ["B1|C1"], "fog": ["D1"]}}
    assert trial(document).record(0).outcome


def test_the_same_seed_gives_the_same_fights_with_any_number_of_jobs():
    one = trial(demo())
    records = list(run(one, 6, 3))
    assert list(run(one, 6, 3, jobs=2)) == records and len({record.hp_left for record in records}) > 1


def test_what_the_autopilot_remembers_changes_no_fight():
    hero = {"like": "goblin_bonesetter", "side": "party", "at": "A1", "hp": 30}
    document = {"units": {"hero": hero, "wolf": {"like": "thicket_wolf", "at": "D1"}}}
    *_, warm = run(trial(document), 5, 0)
    token = table_memo.set(NoMemo())
    try:
        assert trial(document).record(warm.seed) == warm
    finally:
        table_memo.reset(token)


def test_a_replay_is_the_fight_of_its_record():
    one = trial(demo(), "simple")
    found = statistics(one, 5)
    typical, bad = found.example(0.5), found.example(0.95)
    *_, (state, _) = frames = list(one.replay(bad.seed))
    assert {unit.id for unit in state.units.values() if unit.down} == set(bad.fell)
    assert (
        bad.hp_left <= typical.hp_left
        and Counter(e.code for _, events in frames for e in events)["round"] >= bad.rounds
    )


def test_a_fight_goes_on_from_a_paused_attack():
    fight = Fight.of(demo(), 1)
    fight.play({"do": "start"})
    fight.play({"do": "use", "unit": "mio", "action": "cinder_bloom", "square": "F4"})
    assert fight.state.flow.prompts and Trial.of(fight.ruleset, fight.state).record(1).outcome


@pytest.mark.parametrize("seed", range(quick_or_long(3, 6)))
def test_every_kind_of_effect_is_fought_to_an_end(seed):
    assert not trial(arena(seed)).record(seed).stuck


def test_good_play_is_worth_fifteen_points_on_either_side():
    simple, skilled, easy = [], [], []
    for seed, size in ((1, 2), (3, 3)):
        document, library = encounter(seed, size)
        simple.append(statistics(plain := trial(document, "simple", library), 12).chance)
        skilled.append(statistics(trial(document, "skilled", library), 8).chance)
        easy.append(sum(against_random_enemies(plain, one) == "party" for one in seeds(0, 3)) / 3)
    simple, skilled, easy = (sum(shares) / len(shares) for shares in (simple, skilled, easy))
    assert 0.3 <= simple <= 0.7 and min(skilled, easy) >= simple + 0.15


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"units": {"rat": {"at": "A1", "hp": 5}}}, "no party"),
        ({"units": {"hero": {"side": "party", "at": "A1", "hp": 5}}}, "no enemy"),
        ({"units": {"hero": {"side": "party", "hp": 5}, "rat": {"hp": 5}}}, "Nobody of the party is standing"),
        (duel(5, 5, True, at=""), "No enemy is standing"),
        (duel(5, 5, True, current={"hp": 0}), "down already"),
        ({"ruleset": "speedy"}, "no autopilot"),
    ],
)
def test_a_scene_that_cannot_be_fought_says_why(document, cause):
    with pytest.raises(Refusal, match=cause):
        trial(document)


def test_the_margin_is_honest_about_few_fights():
    found = Statistics(())
    for seed in range(10):
        found.add(FightRecord(seed, "party", seed + 1, 1, (), {}, {}))
    assert (found.chance, round(found.margin, 2), found.rounds_within(0.5), found.rounds_within(0.9)) == (1, 0.28, 5, 9)
