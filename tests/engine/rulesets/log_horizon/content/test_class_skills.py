from itertools import chain, repeat

import pytest

from engine.core.errors import Illegal
from tests.engine.rulesets.log_horizon.content.duel import PLAYS, Duel


@pytest.mark.parametrize(("skill", "setting", "script", "outcome"), PLAYS, ids=[play[0] for play in PLAYS])
def test_a_class_skill_does_what_it_says(skill, setting, script, outcome):
    duel = Duel(skill, **setting)
    duel.play(script)
    assert {wanted: duel.shows(wanted) for wanted in outcome} == outcome


@pytest.mark.parametrize(
    ("skill", "script", "barred"),
    [("vow_of_peace", "hero", "hero attack foe"), ("sealing_slip", "hero it foe; foe", "foe brace")],
)
def test_a_class_skill_bars_an_action(skill, script, barred):
    duel = Duel(skill)
    duel.play(script)
    with pytest.raises(Illegal):
        duel.play(barred)


def test_a_heckled_enemy_rolls_again():
    duel = Duel("heckle", friend={"evasion": "7+2D"})
    duel.play("foe")
    faces = chain((5, 5, 1, 2), repeat(3))
    duel.random.randint = lambda low, high: next(faces)
    duel.play("foe maul friend")
    assert duel.shows("friend") == 0
