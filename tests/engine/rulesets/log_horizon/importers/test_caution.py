"""A wrong automation is worse than none."""

import pytest

from tests.engine.rulesets.log_horizon.importers.test_compiled_skills import ATTACK, CONSTANT, SPARK, skill

DAMAGE = {"damage": "10 + 1D", "type": "magic"}
SETUP = {"timing": "セットアップ", "target": "単体"}


def test_an_unread_sentence_stays_in_its_own_words_under_its_rider():
    effects = skill(f"{SPARK}〔因果力１〕対象は３回くしゃみをする。", automation="partial")["effects"]
    assert effects == [DAMAGE, {"manual": "対象は３回くしゃみをする。", "when": "Fate 1"}]


def test_an_unread_rider_keeps_its_body_from_running():
    effects = skill(f"{SPARK}〔満月〕対象に［放心］を与える。", automation="partial")["effects"]
    assert effects == [DAMAGE, {"manual": "〔満月〕対象に［放心］を与える。"}]


def test_damage_is_dealt_even_when_the_rest_of_its_sentence_is_unread():
    text = "「柱の陰にいる者」を対象として［10＋1D］の魔法ダメージを与え、柱を倒す。"
    assert skill(text, automation="partial")["effects"] == [DAMAGE, {"manual": text}]


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("雨が降っている場合、対象に［10＋1D］の魔法ダメージを与える。", ATTACK),
        (
            "あなたが帽子をかぶっている時に効果を発揮する。あなたの【魔力】に＋３する。〔ＳＲ２〕あなたの【回復力】に＋３する。",
            CONSTANT,
        ),
        ("対象は［軽減:5］を得る。この［軽減］は鐘が鳴るまで持続する。", SETUP),
        ("対象の【魔力】に＋３する。", SETUP),
        ("対象に［追撃］を与える。その強度は対象の年齢に等しい。", ATTACK),
        ("あなたの【魔力】に＋３する。〔ＣＲ１１〕＋３ではなく、靴の数だけ増える。", CONSTANT),
        ("対象は踊る。その後、［放心］を受ける。", ATTACK),
        ("誰かが歌った時に使用する。対象に7点の直接ダメージを与える。", ATTACK | {"timing": "ダメージ適用直後"}),
        ("あなたは３Ｓｑの［即時移動］をする。", {"timing": "ムーブ"}),
        ("対象に［放心］を与える。", {"timing": "メジャー"}),
        ("使用時に［火炎］［冷気］から１つ選ぶ。", ATTACK),
        ("If it is raining, deal [10 + 1D] magic damage to the target.", ATTACK),
        ("This skill only produces an effect when you wear a hat. You gain a + 3 bonus to [Magic Power].", CONSTANT),
        ("The target gains [Cancel: 5]. This effect lasts until the bell rings.", SETUP),
        ("", ATTACK),
        ("〔マイナー〕【HP】を５点回復する。", ATTACK),
        ("(Fate 1): Gain [Barrier: 5].", ATTACK),
        ("あなたは［障壁:5］を得る。", CONSTANT),
        ("対象は［戦闘不能］になる。対象は謝れば免れる。", ATTACK),
        ("対象の［放心］もしくは［硬直］を解除する。", SETUP),
        ("あなたは［火炎］か［冷気］タグを得る。", CONSTANT),
        ("〔対象:弓〕対象に［放心］を与える。", ATTACK),
        ("あなたと同じSqにいるPCの【魔力】に＋１する。", CONSTANT),
        ("対象は隣の者を殴り、［10＋1D］の魔法ダメージを与える。", ATTACK),
        ("月が出ていれば吠える。その後、対象に［10＋1D］の魔法ダメージを与える。", ATTACK),
        ("Deal [10 + 1D] magic damage to the target if it sings.", ATTACK),
    ],
)
def test_what_rests_on_something_unread_is_manual_too(text, block):
    skill(text, block, automation="manual")
