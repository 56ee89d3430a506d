from random import Random

import pytest

from engine.core.looks import Look
from engine.core.matchups import Change, Foe
from engine.core.words import plain
from engine.simulation.suggestions import DIFFICULTIES, Estimate, Search, difficulty_of
from tests.kit.loops import run


def foe(name, rank, hp, boss=False):
    return Foe(Look().face(name.lower(), name, "enemy"), rank, hp, boss)


FOES = foe("Ogre", 3, 140, boss=True), foe("Rat A", 1, 20), foe("Rat B", 1, 20)


def searched(wanted, chance, rat=0.1, ogre=0.25, foes=FOES):
    """Of a scene in which each rat and each rank takes so much off the party's chance."""

    async def wins(change, numbers):
        ranks = sum(by * (ogre if unit == "ogre" else rat / 2) for unit, by in change.ranks)
        now = chance - ranks - rat * (len(change.more) - len(change.fewer))
        return sum((number * 0.618034) % 1 < now for number in numbers)

    search = Search(foes, 30, DIFFICULTIES[wanted], wins, Estimate(Change()))
    run(search.run())
    return search


def words(search):
    return [plain(one.change.words(search.foes)) for one in search.suggestions]


def test_it_finds_the_smallest_change_of_each_kind():
    assert words(searched("even", 1.2, rat=0.18, ogre=0.26)) == [
        "Ogre: rank 3 → 5",
        "Add Rat ×3",
        "Every enemy: rank +1",
    ]


def test_it_makes_a_fight_easier():
    assert words(searched("easy", 0.65)) == ["Ogre: rank 3 → 2", "Take away Rat B, Rat A"]


def test_minions_make_up_what_a_rank_overshoots():
    assert "Ogre: rank 3 → 4, Add Rat ×1" in words(searched("even", 1.35, rat=0.12, ogre=0.5))


def test_a_fight_of_that_difficulty_needs_no_change():
    search = searched("even", 0.7)
    assert search.needless and not search.tried


def test_a_lucky_start_does_not_make_a_change_look_needless():
    async def wins(change, numbers):
        return len(numbers) if change.size == 0 else len(numbers) // 2

    search = Search(FOES, 30, DIFFICULTIES["even"], wins, Estimate(Change(), wins=31, fights=40))
    run(search.run())
    assert not search.needless and search.suggestions and search.fights >= 120


def test_when_nothing_fits_it_has_the_nearest():
    search = searched("trivial", 0.1, foes=FOES[:1])
    assert not search.suggestions and search.nearest.change == Change((("ogre", -2),))


@pytest.mark.parametrize("seed", range(20))
def test_whatever_it_suggests_fits(seed):
    random = Random(seed)
    wanted = random.choice(list(DIFFICULTIES))
    search = searched(wanted, random.uniform(-0.5, 1.5), random.uniform(0, 0.4), random.uniform(0, 0.6))
    assert all(difficulty_of(one.chance) == wanted and one.fights >= 120 for one in search.suggestions)
