import pytest

from engine.board import Square
from engine.core.errors import Refusal
from engine.core.matchups import Change, Lineup
from engine.rulesets.log_horizon.campaign.characters import drafts
from engine.rulesets.log_horizon.campaign.characters.veterans import veteran
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.enemies import TYPES
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.simulation.fight import Fight
from engine.simulation.matchups import UNCHANGED, Matchup, cast_of, fight, trial_of

HERO = {"side": "party", "hp": 30}
FOUR = ("Hild", "Odile", "Vesper", "Ysolde")


def staged(table, lineup, change=UNCHANGED):
    return trial_of(Matchup.of(table.ruleset, table.state, {}, lineup), "skilled", change).state


@pytest.mark.parametrize("rank", [2, 6, 12])
@pytest.mark.parametrize("main_class", drafts.ready_characters())
def test_a_ready_character_of_any_rank_is_legal_and_has_spent_every_pick(main_class, rank):
    made = drafts.make(State(), veteran(main_class, rank), {})
    assert made.unit.rank == rank and made.student.left == (0, 0)
    assert {objection.code for objection in made.objections} <= {"rank", "gold"}
    assert max(made.alone.items[item].rank for item in made.unit.equipment) == (6 if rank >= 6 else 1)


def test_ready_characters_take_the_squares_of_the_party_even_in_a_paused_fight():
    table = Fight.of(demo())
    table.play({"do": "start"})
    state = staged(table, Lineup("ready", 5, FOUR))
    assert [(unit.name, unit.rank) for unit in state.party] == [(name, 5) for name in FOUR]
    assert sorted(unit.at for unit in state.party) == sorted(unit.at for unit in table.state.party)
    assert not state.fighting


def test_a_party_that_is_not_on_the_map_stands_apart_from_the_enemy_on_safe_ground():
    units = {"tank": HERO | {"hp": 90}, "mage": HERO, "thief": HERO, "rat": {"hp": 5, "at": "G1"}}
    coals = {"coals": {"like": "hot_coals", "at": ["D1", "D2"]}}
    table = Fight.of({"board": {"size": [8, 3], "solid": ["F3"]}, "units": units, "props": coals})
    assert cast_of(Matchup.of(table.ruleset, table.state, {}, Lineup())).placed == ("tank", "mage", "thief")
    squares = {unit.id: unit.at for unit in staged(table, Lineup()).party}
    assert squares["tank"].distance(Square.parse("G1")) == 3
    assert all(at.distance(Square.parse("G1")) >= 3 and str(at) not in ("D1", "D2", "F3") for at in squares.values())


def test_it_comes_in_by_the_entrance():
    units = {"tank": HERO, "mage": HERO, "rat": {"hp": 5, "at": "G1"}}
    table = Fight.of({"board": {"entrance": ["A7", "A8"]}, "units": units})
    assert [str(unit.at) for unit in staged(table, Lineup()).party] == ["A7", "A8"]


def test_a_fallen_party_can_be_tried_rested():
    table = Fight.of({"units": {"hero": HERO | {"at": "A1", "current": {"hp": 0}}, "rat": {"hp": 5, "at": "A1"}}})
    with pytest.raises(Refusal, match="whole party is down"):
        staged(table, Lineup())
    (hero,) = staged(table, Lineup("rested")).party
    assert hero.standing and hero.hp == 30


@pytest.mark.parametrize("grade", ["Mob", "Normal", "Boss"])
@pytest.mark.parametrize("kind", TYPES)
def test_an_enemy_moved_in_rank_is_as_if_generated_at_that_rank(kind, grade):
    def made(rank):
        return Fight.of({"units": {"foe": {"at": "A1", "generate": {"type": kind, "rank": rank, "grade": grade}}}})

    moved, wanted = made(7), made(10).state
    moved.play({"do": "rebalance", "ranks": {"foe": 3}})
    one, other = moved.state.units["foe"], wanted.units["foe"]
    assert (one.rank, one.hp, one.figures) == (10, other.hp, other.figures)
    assert moved.state.skills == wanted.skills


def test_a_change_of_rank_leaves_the_copies_alone_and_a_wound_in_proportion():
    table = Fight.of(demo())
    table.play({"do": "set", "unit": "ogre", "hp": 55})
    before = table.state
    table.play({"do": "rebalance", "ranks": {"goblin_a": 2, "ogre": 1}})
    state, ogre = table.state, table.state.units["ogre"]
    attacks = [state.skills[state.units[unit].skills[0][0]] for unit in ("goblin_a", "goblin_b")]
    assert attacks[0] != attacks[1] == before.skills[before.units["goblin_b"].skills[0][0]]
    assert max_hp(state, ogre) > 110 and abs(2 * ogre.hp - max_hp(state, ogre)) <= 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({}, "at least one"), ({"more": ["bram"]}, "no “bram”"), ({"ranks": {"ogre": -3}}, "cannot be of rank 0")],
)
def test_a_change_that_cannot_be_made_says_why(fields, cause):
    with pytest.raises(Refusal, match=cause):
        Fight.of(demo()).play({"do": "rebalance"} | fields)


def test_a_suggestion_is_fought_just_as_it_is_once_applied():
    table, change = Fight.of(demo()), Change((("ogre", 1),), ("goblin_a", "goblin_a"), ("slinger",))
    foretold = fight(Matchup.of(table.ruleset, table.state, {}, Lineup()), "simple", change, [1, 2])
    table.play(change.command)
    assert len(table.state.units) == 9
    assert fight(Matchup.of(table.ruleset, table.state, {}, Lineup()), "simple", UNCHANGED, [1, 2]) == foretold
