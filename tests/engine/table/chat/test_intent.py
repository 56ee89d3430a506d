import pytest

from engine.core.errors import Refusal
from engine.core.words import plain
from tests.engine.table.games import GAMES
from tests.kit.bot import rehearse, run, viewers

TALK = [
    *(":)", ":D +1", ":) nice -1", ":p", ":hp: is low", ": well then", "2 goblins left", "PCs go first", "{sigh}"),
    *("{sigh} fine", "2d6?", "2d6, I think", "d20s are cruel", "2D6で判定して", "1R目です", "2B or not 2B", "D-Day"),
    *("3+4", "x2 please", "x0 chance", "Choices matter", "C'mon", "(sighs)", "!!!", "!really", "/shrug", "/s", "5th"),
    *("2nd floor", "3Dプリンタ", "10/10", "+1", "CTRL+Z", "sect", "PCT3を振って", "LH is fun", "MIIND", "C(lose)"),
]
MISTAKES = {
    "2D6+": "typed as 2D6+3",
    "2D6+3,": "typed as 2D6+3",
    "4d6k3": "4D6KH3",
    "2d6!": "cannot be rolled",
    "x3 2D6>": "“2D6>”",
    "(2D6+1": "brackets",
    "2 D6 + 3": "2D6+3",
    "２Ｄ６＋３ダメージ": "a space",
    "2D6 + 3ダメージ": "a space",
    "2D6 + {Mana}": "“Mana”",
    "2D6 + HP": "2D6+{HP}",
    "!2d6": "dice alone",
    "[[1d20+5]]": "dice alone",
    "2LH>7": "2LH+3>=10",
    "3+2LH": "2LH+3>=10",
    "S2LH+1D6": "2LH+3>=10",
    "2D6+{Big Mana} zap": "“Big Mana”",
    "{Mana}D6": "“Mana”",
    "{Mana}+1D": "“Mana”",
    "C(1D6)": "no dice",
    "choice[one]": "two items",
    "2U6+3[6]": "2U6[6]+1",
    "/r 1d20 + 5": "dice alone",
    "Roll 2d6+3": "dice alone",
    "2d6 x 2": "2D6*2",
    "/w gm I steal it": "To whisper",
    ":HP": ":HP-2",
    ":HP 10": ":HP-2",
    ":HP-lots": ":HP-2",
    ":HP-{Mana}": "“Mana”",
    ":Mana -1": "“Mana”",
    "x2 :HP-1": "repeated",
}


def table_of(ruleset):
    game = rehearse({"ruleset": ruleset, "units": {"aya": {"side": "party"}}})
    return game, viewers(game)[1]


@pytest.mark.parametrize("ruleset", GAMES)
def test_talk_stays_talk(ruleset):
    game, aya = table_of(ruleset)
    for text in TALK:
        run(game, {"do": "say", "text": text}, aya)
        (line,) = game.entries[-1][1]
        assert plain(line.text).endswith(text)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_command_gone_wrong_says_why(ruleset):
    game, aya = table_of(ruleset)
    for text, cause in MISTAKES.items():
        with pytest.raises(Refusal) as refusal:
            run(game, {"do": "say", "text": text}, aya)
        assert cause in str(refusal.value), text


@pytest.mark.parametrize(
    ("ruleset", "text", "cause"),
    [
        ("speedy", "!check", "one save or skill"),
        ("speedy", "!check will hard", "one save or skill"),
        ("speedy", "!roll 2d6", "dice alone"),
        ("ranks", "!check will", "no chat command"),
        ("fanwar", "!r good", "dice alone"),
    ],
)
def test_a_bots_command_that_the_game_lacks_says_so(ruleset, text, cause):
    game, aya = table_of(ruleset)
    with pytest.raises(Refusal, match=cause):
        run(game, {"do": "say", "text": text}, aya)


@pytest.mark.parametrize(
    ("text", "rolled", "dice"),
    [
        ("2LH + 3", "2LH+3", 2),
        ("x2 S2d6 +3 >= 8 to climb - 1 hand", "x2 S2d6+3>=8 to climb - 1 hand", 4),
        ("２Ｄ６　＋　３　攻撃", "２Ｄ６＋３　攻撃", 2),
        ("3 + 2D - 1D6", "3+2D-1D6", 3),
        ("( 1 + 2 )D6+ -1", "(1+2)D6+-1", 3),
        ("2LH + {Evasion} + 1 dodge", "2LH+1+1 dodge", 2),
        ("{Evasion} + {Max HP}", "1+2D+40", 2),
        ("2D6 - 2nd try", "2D6 - 2nd try", 2),
        ("2D6 + fire", "2D6 + fire", 2),
        ("2D6 (+2 if wet)", "2D6 (+2 if wet)", 2),
        ("2 + 2 = 4", "2 + 2 = 4", 0),
        ("bad - 2d6 again", "bad - 2d6 again", 0),
    ],
)
def test_spaces_round_an_operator_are_passed_over(chat, text, rolled, dice):
    chat.do(chat.gm, do="set", unit="mio", evasion="1+2D")
    chat.say(chat.mio, text, [3] * dice, unit="mio")
    assert f"Mio: {rolled}" in chat.read(chat.mio)


def test_a_value_with_no_speaker_asks_for_one(chat):
    with pytest.raises(Refusal, match="speak as"):
        chat.say(chat.gm, "2LH+{Evasion}")


@pytest.mark.parametrize(
    ("evasion", "text", "rolled", "dice"),
    [
        ("1+2D", "2LH+{Evasion}>=8 dodge", "2LH+1>=8 dodge", 2),
        ("1+3D", "２ＬＨ＋｛回避｝", "3LH+1", 3),
        ("1+3D", "1LH+2+{Evasion}", "1LH+2+1", 1),
        ("-1+2D", "x2 S2LH+{Attack}+{Evasion}", "x2 S2LH+7-1", 4),
        ("2D", "2D6+{Evasion}", "2D6+0", 2),
        ("1+2D", "1D+{Evasion}", "1D+1+2D", 3),
    ],
)
def test_a_checks_figure_brings_its_dice_once(chat, evasion, text, rolled, dice):
    chat.do(chat.gm, do="set", unit="mio", evasion=evasion)
    chat.say(chat.mio, text, [3] * dice, unit="mio")
    assert f"Mio: {rolled}" in chat.read(chat.mio)


@pytest.mark.parametrize(
    "text", [":HP -10", ": HP - 10 ouch", "：ＨＰ　－　１０", ":HP - 4 + 6", ":HP –10", ":HP-4:HP-6"]
)
def test_an_edit_may_have_spaces(chat, text):
    chat.say(chat.mio, text)
    assert chat.unit("mio")["hp"] == 30
