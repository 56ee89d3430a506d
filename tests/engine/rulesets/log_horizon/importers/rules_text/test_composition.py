"""Arguments come in any order, and any party, condition and moment goes with any predicate."""

from itertools import permutations, product

import pytest

from engine.rulesets.log_horizon.importers.skills import compile_skill
from tests.engine.rulesets.log_horizon.importers.test_compiled_skills import ATTACK, CONSTANT, SPARK, skill


@pytest.mark.parametrize(
    ("parts", "verb"),
    [
        (("対象に", "即座に", "［追撃:4］を"), "与える"),
        (("あなたは", "2Sqまで", "攻撃の前に"), "［即時移動］してもよい"),
        (("対象の【移動力】を", "ラウンド終了時まで", "－1"), "する"),
        (("〈蛙〉2体を", "任意の位置に", "［行動済］状態で", "配下エネミーとして"), "配置する"),
    ],
)
def test_the_order_of_arguments_changes_nothing(parts, verb):
    first, *others = (skill(f"{SPARK}{''.join(order)}{verb}。")["effects"] for order in permutations(parts))
    assert others == [first] * len(others)


CONDITIONS = {
    "あなたが［飛行］状態ならば、": "Self: Flying",
    "あなたの【HP】が30未満の場合、": "HP < 30",
    "あなたが［盾］を装備していない場合、": "not Equipped: Shield",
    "偶数ラウンドであれば、": "Round - Round / 2 x 2 = 0",
    "あなたがこのラウンドに［火炎］ダメージを受けていなければ、": "Times(Round: Damaged, Flame) < 1",
    "あなたと同じSqに敵が2体以上いるなら、": "Count(Square: Opponent) >= 2",
}
PREDICATES = {
    "対象は［放心］を受ける": {"status": "Dazed"},
    "あなたの【HP】を8点回復する": {"heal": 8, "to": "self"},
    "ダメージに＋4する": {"bonus_damage": 4},
    "あなたは［棘］タグを2つ得る": {"counted_tag": "棘", "by": 2, "to": "self"},
    "対象のCSを1つ解除する": {"remove": ["Combat Status"], "count": 1},
}


@pytest.mark.parametrize(("condition", "predicate"), list(product(CONDITIONS, PREDICATES)), ids=range(30))
def test_any_condition_goes_with_any_predicate(condition, predicate):
    effects = skill(f"{SPARK}{condition}{predicate}。")["effects"]
    assert effects[1:] == [PREDICATES[predicate] | {"when": CONDITIONS[condition]}]


@pytest.mark.parametrize(
    ("moment", "trigger"),
    [
        ("［冷気］ダメージを受けると、", {"on": "Damaged", "only": "Damage: Cold"}),
        ("［放心］を受けた時、", {"on": "Gains Status", "only": "Event: Dazed"}),
        ("［障壁］を失った時、", {"on": "Loses Status", "only": "Event: Barrier"}),
        ("［防御判定］に成功した時、", {"on": "Dodged"}),
        ("毎ラウンドのセットアップに", {"on": "Setup"}),
    ],
)
def test_any_moment_makes_a_trigger(moment, trigger):
    assert skill(f"あなたは{moment}【HP】を3点回復する。", CONSTANT)["effects"] == [
        trigger | {"effects": [{"heal": 3}]}
    ]


def causes(text, block=ATTACK, **more):
    return [cause for cause, _ in compile_skill("it", block, text, **more).causes]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("対象は踊る。", ["wording"]),
        ("あなたは1Sqまで［即時移動］できる。この時、Sqを斜めにも移動できる。", ["no mechanism: diagonal moves"]),
        ("〔満月〕対象に［放心］を与える。", ["an unknown rider"]),
        ("〔対象:ずぶ濡れ〕対象に［放心］を与える。", ["an unknown rider"]),
        ("対象は［軽減（遠吠え）:5］を得る。", ["a word that is no tag"]),
        ("対象は［軽減:5］を得る。この［軽減］は鐘が鳴るまで続く。", ["rests on an unread sentence", "wording"]),
    ],
)
def test_what_is_unread_says_why(text, expected):
    assert causes(text) == expected


def test_a_word_is_a_tag_if_the_bearer_has_it_or_another_skill_gives_it():
    text = f"{SPARK}〔自身:激昂〕ダメージに＋5する。"
    assert causes(text)
    assert not causes(text, bearer_tags=["激昂"])
    assert not causes(text, known_tags=["激昂"])


def test_a_trigger_on_one_users_attacks_is_not_widened_to_all():
    text = "対象はこのラウンドの間、あなたが行う攻撃でダメージを受けた場合、［放心］を受ける。"
    skill(text, {"timing": "マイナー", "target": "単体"}, automation="manual")
