"""The GM's authority, in each of the three smaller games."""

import pytest

from engine.core.errors import Illegal
from tests.engine.rulesets.boardless.game import Game

UNITS = {"ann": {"hp": 30}, "orc": {"side": "enemy", "hp": 30}}


@pytest.mark.parametrize(
    ("name", "opening", "command", "miss", "hit", "left"),
    [
        ("ranks", [1, 6], {"do": "attack"}, [20, 60], [85, 60], 24),
        ("fanwar", [], {"do": "attack"}, [3], [16], 29),
        ("speedy", [20, 1], {"do": "wound", "unit": "orc", "damage": 7, "part": "head"}, [1], [20], 23),
    ],
)
def test_a_set_roll_is_changed_undone_and_redone(name, opening, command, miss, hit, left):
    game, fields = Game(name, UNITS).do("start", *opening), dict(command)
    verb = fields.pop("do")
    game.do("set_dice", faces=miss).do(verb, **fields or {"unit": "ann", "targets": "orc", "force": True})
    missed = game["orc"]
    assert game.do("amend_roll", faces=hit)["orc"] != missed
    assert game["orc"]["hp"] == left
    assert game.do("undo")["orc"]["hp"] == 30
    assert game.do("redo")["orc"]["hp"] == left


@pytest.mark.parametrize(
    ("name", "opening", "verb", "fields", "faces"),
    [
        ("ranks", [1, 6], "attack", {"unit": "ann", "targets": "orc"}, [20, 60]),
        ("fanwar", [], "attack", {"unit": "orc", "targets": "ann"}, [3]),
        ("speedy", [20, 1], "declare", {"unit": "ann", "targets": "orc", "action": "melee"}, []),
    ],
)
def test_an_action_out_of_turn_is_forced_and_the_log_says_so(name, opening, verb, fields, faces):
    game = Game(name, UNITS).do("start", *opening)
    with pytest.raises(Illegal):
        game.do(verb, **fields)
    assert "overrules the rules" in game.do(verb, *faces, force=True, **fields).log("ann")
