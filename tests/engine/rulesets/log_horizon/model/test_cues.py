"""What manual texts seem to be about."""

import pytest

from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.skills import Skill


@pytest.mark.parametrize(
    ("text", "lasts"),
    [
        ("鐘を鳴らす。", ""),
        ("鐘の音はシーン終了時まで続く。", "scene"),
        ("次のラウンドの終了時まで鳴る。", "next round"),
        ("鐘の音はＣＳとして扱う。", "combat status"),
        ("It rings until the start of your next turn.", "next turn"),
        ("It rings until somebody stops it.", "removed"),
    ],
)
def test_duration(text, lasts):
    assert cues.duration(text) == lasts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "鐘が［３０＋２Ｄ］の魔法ダメージと［火炎］を放つ。",
            {"damage": "(30+2D)", "type": "magic", "element": "Flame"},
        ),
        ("鐘の音で［追撃：７］を与える。", {"status": "Pursuit: 7"}),
        ("鐘を聞いた者の［防御判定］は－１Ｄされる。", {"modify": "dodge", "by": "-(1D)"}),
        ("鐘で【ヘイト】を－２し、［【回復力】＋４］点回復する。", {"hate": "-(2)", "heal": "(【回復力】+4)"}),
        ("Gain +2 to Hit Checks.", {"modify": "hit", "by": "+(2)"}),
        ("Deal [a lot of] physical damage.", {"type": "physical"}),
    ],
)
def test_suggestion(text, expected):
    found = {name: str(value) for name, value in cues.suggestion(text)._asdict().items() if value}
    assert {name: value.replace("[", "").replace("]", "") for name, value in found.items()} == expected


@pytest.mark.parametrize(
    ("text", "on", "watches"),
    [
        ("Use when an ally moves. Wave.", "Moved", True),
        ("あなたがダメージを受けた時に鐘を鳴らす。", "Damaged", False),
        ("味方が［戦闘不能］になった時に鐘を鳴らす。", "Incapacitated", True),
        ("Use when you fail a dodge. Wave.", "Hit", False),
        ("Ring the bell.", None, False),
    ],
)
def test_occasion(text, on, watches):
    skill = cues.with_occasion(Skill(timing="Refer", effects=[{"manual": text}]))
    assert (skill.on, bool(skill.watch)) == (on, watches)
