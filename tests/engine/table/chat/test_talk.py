from random import Random

import pytest

from engine.core.errors import Refusal
from engine.table.script import play
from tests.kit.bot import rehearse, run, viewers
from tests.kit.chat import ENCOUNTER


def refusal(action, *args, **fields):
    with pytest.raises(Refusal) as caught:
        action(*args, **fields)
    return caught.value.code, str(caught.value)


def test_a_player_speaks_as_themselves_or_as_their_character(chat):
    chat.say(chat.mio, "Back in five")
    assert chat.read(chat.kaz) == ["Player mio: Back in five"]
    chat.say(chat.mio, "Onward!", unit="MIO")
    assert chat.read(chat.kaz) == ["Mio: Onward!"]


def test_another_unit_is_refused_like_one_that_does_not_exist(chat):
    assert len({refusal(chat.say, chat.mio, "Hi", unit=unit) for unit in ("kaz", "spy", "nobody")}) == 1


def test_a_hidden_speaker_is_not_named(chat):
    chat.say(chat.gm, "Behind you.", unit="spy")
    assert chat.read(chat.mio) == ["An unseen voice: Behind you."]
    assert "spy" not in repr(chat.events(chat.mio)).lower()


@pytest.mark.parametrize(("unit", "shown"), [("mio", True), ("ogre", True), ("spy", False)])
def test_a_speakers_portrait_is_shown_unless_the_speaker_is_unseen(chat, unit, shown):
    chat.do(chat.gm, do="dress", unit=unit, picture="a" * 32)
    chat.say(chat.gm, "Boo", unit=unit)
    assert (("portrait", "a" * 32) in chat.events(chat.kaz)[0].data) == shown


def test_a_whisper_reaches_only_its_readers(chat):
    chat.say(chat.mio, "1D6", [4], to="player KAZ")
    assert chat.read(chat.kaz) == chat.read(chat.mio) == ["Player mio whispers to Player kaz: 1D6", "[4] 4"]
    assert chat.read(chat.gm) == []
    chat.say(chat.mio, "Psst", to="GM")
    assert chat.read(chat.gm) and not chat.read(chat.kaz)


def test_a_whisper_to_nobody_is_refused(chat):
    assert refusal(chat.say, chat.mio, "Psst", to="Sela")[0] == "unknown_seat"


def test_a_secret_roll_is_the_rollers_and_the_gms_until_revealed(chat):
    seq = chat.say(chat.mio, "S2D6>=7 sneaking", [3, 5])
    assert chat.read(chat.kaz) == ["Player mio: (a secret roll)"]
    assert chat.read(chat.gm)[-1] == chat.read(chat.mio)[-1] == "[3,5] 8 Success"
    chat.do(chat.mio, do="reveal", seq=seq)
    assert chat.read(chat.kaz) == ["Player mio: S2D6>=7 sneaking", "[3,5] 8 Success"]


def test_anothers_secret_is_refused_like_no_secret(chat):
    secret, talk = chat.say(chat.mio, "S1D6", [3]), chat.say(chat.mio, "Hm")
    assert len({refusal(chat.do, chat.kaz, do="reveal", seq=seq) for seq in (secret, talk, 10**30)}) == 1


def test_a_whispered_secret_is_revealed_to_its_readers_only(chat):
    seq = chat.say(chat.mio, "S1D6", [3], to=chat.kaz.seat)
    assert chat.read(chat.gm) == []
    chat.do(chat.mio, do="reveal", seq=seq)
    assert (chat.read(chat.kaz)[-1], chat.read(chat.gm)) == ("[3] 3", [])


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("I have {HP}/{max hp}", "I have 40/40"),
        ("力は{攻撃力}、因果力は｛因果力｝", "力は7、因果力は2"),
        ("At {ＨＰ} with {障壁}", "At 40 with 0"),
        ("A {thing} stays", "A {thing} stays"),
    ],
)
def test_values_are_filled_in(chat, text, filled):
    chat.say(chat.mio, text, unit="mio")
    assert chat.read(chat.kaz) == [f"Mio: {filled}"]


def test_a_value_may_be_a_roll(chat):
    chat.say(chat.mio, "{回避}>=8", [3, 4])
    assert chat.read(chat.kaz)[-1] == "1+[3,4] 8 Success"


def test_a_palette_defines_values_of_its_own(chat):
    chat.do(chat.mio, do="dress", unit="mio", palette="//Sword=2D6+{Attack}\n//loop={loop}{loop}")
    chat.say(chat.mio, "{sword}", [1, 2])
    assert chat.read(chat.kaz)[-1] == "[1,2]+7 10"
    assert refusal(chat.say, chat.mio, "{loop}" * 600)[0] == "too_long"


@pytest.mark.parametrize(
    ("text", "faces"), [("I have {HP}", []), ("1D6+{HP}", [2]), (":HP-10", []), (":HP={HP}-9", [])]
)
def test_an_enemys_figures_stay_with_the_gm(chat, text, faces):
    chat.say(chat.gm, text, faces, unit="ogre")
    assert "873" in " ".join(chat.read(chat.gm))
    assert not any(figure in repr(chat.events(chat.mio)) for figure in ("873", "875", "863", "864"))


def test_the_gm_tells_a_party_figure_openly(chat):
    chat.say(chat.gm, "{HP} left", unit="kaz")
    assert chat.read(chat.mio) == ["Kaz: 50 left"]


@pytest.mark.parametrize(
    ("text", "faces", "hp", "fate"),
    [
        (":HP-10", [], 30, 2),
        ("：ＨＰ－１０　いたい", [], 30, 2),
        (":hp=12 :因果力-1", [], 12, 1),
        (":HP-2D6+3", [1, 2], 34, 2),
        (":HP-{Attack}*2", [], 26, 2),
        (":HP-999", [], 0, 2),
        (":HP-5 :HP+99", [], 40, 2),
    ],
)
def test_an_edit_changes_a_counter(chat, text, faces, hp, fate):
    chat.say(chat.mio, text, faces)
    assert (chat.unit("mio")["hp"], chat.unit("mio")["fate"]) == (hp, fate)


def test_an_edit_changes_a_rated_status(chat):
    chat.say(chat.mio, ":Barrier+12 :疲労+10")
    chat.say(chat.mio, ":障壁-5")
    assert [chat.unit("mio")[field] for field in ("statuses", "hp")] == [["Fatigue: 10", "Barrier: 7"], 30]
    chat.say(chat.mio, ":Barrier-99 :Fatigue=0")
    assert [chat.unit("mio")[field] for field in ("statuses", "hp", "max_hp")] == [[], 30, 40]


def test_an_edit_is_one_action_to_undo(chat):
    chat.say(chat.mio, ":HP-10 :Fate-1")
    chat.do(chat.gm, do="undo")
    assert (chat.unit("mio")["hp"], chat.unit("mio")["fate"]) == (40, 2)


def test_a_player_edits_counters_and_the_gm_any_figure(chat):
    assert refusal(chat.say, chat.mio, ":HP-1 :Attack+50")[0] == "gm_only"
    chat.say(chat.gm, ":攻撃力+1", unit="mio")
    assert chat.unit("mio")["attack"] == 8


def test_a_bad_edit_names_its_cause(chat):
    assert refusal(chat.say, chat.mio, ":Mana-1")[0] == "unknown_label"
    assert refusal(chat.say, chat.mio, ":HP-2x")[0] == "bad_amount"
    assert refusal(chat.say, chat.gm, ":HP-1")[0] == "no_speaker"


@pytest.mark.parametrize("text", [":-)", ":D", ":thumbs-up:", ":+1:", ":ok: 1+1"])
def test_a_smiley_is_no_edit(chat, text):
    chat.say(chat.mio, text)
    assert chat.read(chat.kaz) == [f"Player mio: {text}"]


def test_play_lists_the_rolls():
    steps = [
        {"do": "say", "text": "Good evening", "dice": []},
        {"do": "say", "text": "S2LH+6>=10", "dice": [6, 6]},
        {"do": "say", "text": "x2 1D6", "dice": [1, 2]},
    ]
    plain = {"success": None, "critical": False, "fumble": False}
    assert play(ENCOUNTER | {"steps": steps}, Random(0))["rolls"] == [
        {"step": 2, "total": 18, "success": True, "critical": True, "fumble": False},
        {"step": 3, "total": 1} | plain,
        {"step": 3, "total": 2} | plain,
    ]


def test_the_rulesets_own_commands_may_be_whispered():
    game = rehearse({"ruleset": "ranks", "units": {"aya": {"side": "party"}, "bo": {"side": "party"}}})
    gm, aya, bo = viewers(game)
    run(game, {"do": "say", "text": "!r 3d6", "to": "gm"}, aya)
    events = game.entries[-1][1]
    assert any(event.dice for event in events)
    assert all(event.audience.includes(gm) and not event.audience.includes(bo) for event in events)
