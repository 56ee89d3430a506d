from random import Random

import pytest

from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.table.chat.dice.line import roll_line
from engine.table.chat.lines import working
from tests.engine.table.chat.test_dice import one


@pytest.mark.parametrize(
    ("text", "faces", "shown", "total", "highest"),
    [
        ("2R6>=5", (4, 6, 6, 2), "[(4),6]+[6]+[(2)]", 2, None),
        ("2r6+1r4[>=4]>=3", (1, 4, 4, 2, 3), "[(1),4]+[4]+[(2)]+[3]", 3, None),
        ("2R6>=4@<=2", (3, 2, 4), "[(3),(2)]+[4]", 1, None),
        ("2R6[5]", (5, 2, 4), "[5,2]+[4]", None, None),
        ("２Ｕ６［６］＋１", (1, 6, 5), "[1],[6,5]+1", 13, 12),
        ("2U6+1U4-1>=5@4", (6, 2, 4, 1, 3), "[6,2],[4,1],[3]-1", 1, None),
    ],
)
def test_dice_roll_again(text, faces, shown, total, highest):
    roll = one(text, *faces)
    assert (working(roll), roll.total, roll.highest) == (shown, total, highest)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((text, "endless_roll") for text in ("2U6[1]", "2R6<=6", "2R6[<>7]", "1U0[3]")),
        *((text, "no_threshold") for text in ("2R6", "2U6>=4")),
        *((text, "too_many_dice") for text in ("9U10000[2]", "200R100>=2", "999999999U6[6]")),
        ("1U999999999999[2]", "too_many_sides"),
    ],
)
def test_rerolls_end(text, code):
    with pytest.raises(Refusal) as refusal:
        roll_line(text, Dice(Random(0)))
    assert refusal.value.code == code
