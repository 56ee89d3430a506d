import pytest

from engine.core.errors import Refusal
from tests.engine.rulesets.boardless.game import Game


def speedy():
    return Game("speedy", {"ann": {"hp": 30, "hero_points": 3}, "bob": {"hp": 30}})


@pytest.mark.parametrize(
    ("text", "faces", "spent", "rerolled", "result"),
    [
        ("1d20+5>=15 climbing", [4], {"use": "raise"}, [], "17 Success"),
        ("Ｄ２０＋５", [12], {"use": "lower"}, [], " 9 "),
        ("2d6+1", [1, 2], {"die": 2}, [6], "[1,6]+1 8"),
    ],
)
def test_a_hero_point_changes_dice_rolled_in_the_chat(text, faces, spent, rerolled, result):
    game = speedy().do("say", *faces, text=text, by="bob").do("hero_point", *rerolled, unit="ann", by="ann", **spent)
    assert result in game.log("bob")
    assert game["ann"]["hero_points"] == 2
    with pytest.raises(Refusal, match="already"):
        game.do("hero_point", unit="ann", by="ann")


def test_only_a_d20_from_the_chat_is_moved_by_8():
    with pytest.raises(Refusal, match="Only a d20"):
        speedy().do("say", 3, text="1d8", by="ann").do("hero_point", unit="ann", use="raise")


def test_undo_passes_over_a_roll_in_the_chat():
    game = speedy().do("wound", unit="bob", damage=3).do("say", 3, text="1d8", by="ann").do("undo")
    assert game["bob"]["hp"] == 30


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("ranks", {"text": "!r incredible", "to": "gm"}),
        ("speedy", {"text": "!check stealth", "to": "gm"}),
        ("speedy", {"text": "1d20", "to": "gm"}),
        ("speedy", {"text": "S1d20"}),
    ],
)
def test_a_private_roll_stays_off_the_stage(name, fields):
    game = Game(name, {"ann": {"hp": 30}, "bob": {"hp": 30}})
    before = game.view("bob")
    assert game.do("say", 13, by="ann", **fields).view("bob") == before
    assert "13" not in game.log("bob")
    assert "13" in repr(game.events())
