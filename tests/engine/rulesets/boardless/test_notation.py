import pytest

from engine.rulesets.boardless.notation import Throw, parse


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2d6+3", Throw((6, 6), 3)), (" Ｄ８ − 1 ", Throw((8,), -1)), ("1d4+1d6", Throw((4, 6))), ("5", Throw((), 5))],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert parse(text) == dice


@pytest.mark.parametrize("text", ["", "d", "2d0", "1d6+", "999d6", "-1d6", "two"])
def test_what_is_not_dice_is_not_read(text):
    assert parse(text) is None
