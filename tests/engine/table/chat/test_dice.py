from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.dice import Dice, ScriptedDice
from engine.core.errors import Refusal
from engine.table.chat.dice.line import roll_line
from scripts import check_bcdice


def rolled(text, *faces):
    dice = ScriptedDice(Random(0), faces)
    result = roll_line(text, dice)
    assert not dice.waiting
    return result


def one(text, *faces):
    (roll,) = rolled(text, *faces).rolls
    return roll


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", (4, 5), 12),
        ("3+2D", (4, 5), 12),
        ("d20-d4", (17, 3), 14),
        ("-1D6*-2", (4,), 8),
        ("(1+2)D(2*2)", (1, 2, 4), 7),
        ("(1D6+2)*(1D4-5)", (3, 2), -15),
        ("1D6--2", (1,), 3),
        ("0D6+1", (), 1),
        ("1D6/2", (5,), 2),
        ("-1D6/2", (5,), -3),
        ("1D6/4U", (5,), 2),
        ("1D6/4C", (5,), 2),
        ("1D6/2R", (5,), 3),
        ("-1D6/2R", (5,), -3),
        ("1D6/4R", (5,), 1),
        ("1D6/3F", (5,), 1),
        ("1D6/0", (5,), 1),
        ("4D6KH3", (2, 6, 1, 4), 12),
        ("4D6KL2", (2, 6, 1, 4), 3),
        ("4D6DH1", (2, 6, 1, 4), 7),
        ("4D6DL3+1", (2, 6, 1, 4), 7),
        ("2D20KH", (7, 18), 18),
        ("3DKL", (3, 2, 5), 2),
        ("3DDH", (3, 2, 5), 5),
        ("2D6KH5", (3, 2), 5),
        ("2D6DL5", (3, 2), 0),
        ("3D6MAX+2D6MIN", (3, 2, 5, 4, 6), 9),
        ("D66", (5, 2), 52),
        ("D66A", (5, 2), 25),
        ("D66S", (5, 2), 25),
        ("D66D", (2, 5), 52),
        ("D66N", (5, 2), 52),
        ("D66+1", (5, 2), 53),
        ("2D66+1D6", (5, 2, 1, 3, 4), 69),
        ("C(7-2*5)", (), -3),
        ("c9/2U", (), 5),
        ("(1+1)LH+2*3-7/2", (2, 3), 8),
        ("  2d6+1 for the door\nand more", (1, 2), 4),
        ("２ｄ６＋１０　命中", (1, 2), 13),
        ("２Ｄ６ー１×２", (3, 2), 3),
    ],
)
def test_totals(text, faces, total):
    assert one(text, *faces).total == total


@pytest.mark.parametrize(
    ("comparison", "verdicts"),
    [
        (">=", (False, True, True)),
        ("=>", (False, True, True)),
        ("≧", (False, True, True)),
        (">", (False, False, True)),
        ("<=", (True, True, False)),
        ("<", (True, False, False)),
        ("=", (False, True, False)),
        ("==", (False, True, False)),
        ("<>", (True, False, True)),
        ("!=", (True, False, True)),
    ],
)
def test_comparisons(comparison, verdicts):
    assert tuple(one(f"1D6{comparison}1+2", face).success for face in (2, 3, 4)) == verdicts


def test_an_unknown_target_gives_no_verdict():
    assert one("1D6>=?", 3).success is None


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("2LH+6>=10", (1, 3), (10, True, False, False)),
        ("2LH+6>=11", (1, 3), (10, False, False, False)),
        ("3lh>=99", (6, 2, 6), (14, True, True, False)),
        ("2LH+20>=5", (1, 1), (22, False, False, True)),
        ("1LH>=9", (6,), (6, False, False, False)),
        ("0LH+9>=1", (), (9, False, False, True)),
        ("2LH", (6, 6), (12, None, True, False)),
    ],
)
def test_a_log_horizon_check(text, faces, result):
    roll = one(text, *faces)
    assert (roll.total, roll.success, roll.critical, roll.fumble) == result


def test_scattered_dice_count_their_successes():
    assert one("3B6+1B10>=4", 4, 1, 6, 9).total == 3
    assert one("2B6", 4, 1).total is None


@pytest.mark.parametrize(
    ("text", "faces", "chosen"),
    [
        ("choice[north gate, south gate] which?", (2,), ("south gate",)),
        ("Choice(left,right)", (1,), ("left",)),
        ("choice tea coffee milk", (3,), ("milk",)),
        ("choice2[x,y,z]", (2, 2), ("y", "z")),
        ("choice[B-E]", (4,), ("E",)),
        ("choice[8-12]", (3,), ("10",)),
        ("ｃｈｏｉｃｅ［剣Ⅱ，盾］", (1,), ("剣Ⅱ",)),
        ("choice[右、左]", (2,), ("左",)),
        ("choice[はい、どうぞ,いいえ]", (1,), ("はい、どうぞ",)),
    ],
)
def test_choices(text, faces, chosen):
    assert one(text, *faces).chosen == chosen


@pytest.mark.parametrize("word", ["x3", "rep3", "REPEAT3", "ｘ３"])
def test_a_repeat_rolls_afresh(word):
    assert [roll.total for roll in rolled(f"{word} 1D6+1 arrows", 1, 2, 3).rolls] == [2, 3, 4]


@pytest.mark.parametrize("text", ["S1D6", "s1LH", "sx1 1D6", "x1 s1D6", "Schoice[a,b]", "S1B6"])
def test_the_s_prefix_makes_a_secret(text):
    assert rolled(text, 1).secret


@pytest.mark.parametrize(
    "text",
    [
        *("", "hello", "3+4", "12", "D", "S", "2B", "2d6!", "2D6+", "2D6>", "(2D6", "2D6>=1D6", "(1D6)D6", "C(1D6)"),
        *("2LH>7", "2LH>=?", "LH", "3+2LH", "2LH+1D6", "2B6-1B6", "x2", "x2 please", "I roll 2D6", "SS2D6"),
        *("choice[]", "choice[one]", "choice[a,b", "choice3[a,b]", "choices are hard", "9" * 4000),
    ],
)
def test_anything_else_is_talk(text):
    assert rolled(text) is None


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("201D6", "too_many_dice"),
        ("999999999999D0", "too_many_dice"),
        ("x100 200D6", "too_many_dice"),
        ("1D10001", "too_many_sides"),
        ("1D6" + "+1" * 1500, "formula_too_long"),
        ("(" * 40 + "1D6" + ")" * 40, "formula_too_deep"),
        ("C(999999999*999999999)", "number_too_large"),
        ("x101 1D6", "too_many_repeats"),
        ("x0 1D6", "too_many_repeats"),
        ("x2 x2 1D6", "nested_repeat"),
        ("choice[1-999999999999]", "too_many_items"),
        ("C(1/0)", "division_by_zero"),
    ],
)
def test_limits(text, code):
    with pytest.raises(Refusal) as refusal:
        roll_line(text, Dice(Random(0)))
    assert refusal.value.code == code


PIECES = [*"0126()+-*/DBCSURF<>=?[], x", "66", "LH", "KH", "DL", "MAX", "choice", "2D6", "999999", "１", "　", "¨"]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_no_text_raises_anything_but_a_refusal(text):
    with suppress(Refusal):
        result = roll_line(text, Dice(Random(0)))
        assert result is None or result.rolls


def test_the_script_for_bcdices_test_files_tells_agreement_from_difference():
    case = {"input": "1D6+1", "output": "(1D6+1) ＞ 4[4]+1 ＞ 5", "rands": [{"sides": 6, "value": 4}]}
    assert check_bcdice.difference(case) is None
    assert check_bcdice.difference(case | {"input": "1D8+1"}) == "rolled [(8, 4)]"
