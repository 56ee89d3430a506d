"""A bestiary's English is read, and as the same rules in Japanese are."""

from pathlib import Path

import pytest

from engine.rulesets.log_horizon.importers.skills import compile_skill

AIMED = {"check": "Automatic", "target": "Single", "range": "2"}
BLOCKS = {
    "attack": {"timing": "Major", "check": "4+3D vs Evasion", "target": "Single", "range": "Close"},
    "move": {"timing": "Move"},
    "setup": {"timing": "Setup"} | AIMED,
    "cleanup": {"timing": "Cleanup"},
    "refer": {"timing": "Refer", "limit": "1/round"},
    "reaction": {"timing": "Refer"} | AIMED,
    "counter": {"timing": "After Damage", "check": "Automatic", "target": "Single"},
    "guard": {"timing": "Before Damage", "target": "Single"},
    "trait": {"timing": "Constant"},
}


def compiled(kind, text):
    found = compile_skill("it", BLOCKS[kind], text.replace("\\n", "\n"), (), ["Enemy", "Gimmick"])
    return found.skill | {"text": "", "bearer": found.bearer}


def test_all_but_the_marked_skills_are_fully_automatic():
    lines = Path(__file__).with_name("monsters.txt").read_text("utf-8").splitlines()[1:]
    manual = [line for line in lines if compiled(*line.lstrip("!").split(" | "))["automation"] != "full"]
    assert manual == [line for line in lines if line.startswith("!")]


@pytest.mark.parametrize(
    ("kind", "english", "japanese"),
    [
        (
            "attack",
            "[9+2D] Mag. Damage (Minor): [Pursuit: 4] x2",
            "［9＋2D］の魔法ダメージを与える。〔マイナー〕対象に［追撃:4］を2つ与える。",
        ),
        ("attack", "Move the target up to 2 Sq.", "対象を2Sqまで［即時移動（強制）］させる。"),
        (
            "attack",
            "[9+2D] Phys Damage. If the target takes damage, they also suffer [Afflicted].",
            "［9＋2D］の物理ダメージを与える。この攻撃で1点でもHPダメージを与えた場合、対象に［重篤］を与える。",
        ),
        (
            "attack",
            "[9+2D] Phys Damage. This attack can target [Hidden] characters.",
            "［9＋2D］の物理ダメージを与える。この攻撃は［隠密］状態のキャラクターも対象にできる。",
        ),
        (
            "refer",
            "Activate when this enemy is afflicted with a BS. Negate that BS.",
            "このエネミーがBSを受けた時に使用する。そのBSを解除する。",
        ),
        ("trait", "This enemy cannot move.", "このエネミーは移動できない。"),
        ("trait", "This enemy ignores [Natural] Props.", "［天然］プロップから望まない効果を受けない。"),
        (
            "trait",
            "This enemy's Defense is treated as 0 against Cold damage.",
            "［冷気］ダメージを受ける時、防御力を0として計算する。",
        ),
        (
            "trait",
            "This enemy's Normal Moves are Safe Moves.",
            "このエネミーの行なう［通常移動］は常に［即時移動］になる。",
        ),
        (
            "trait",
            "This enemy can be Incapacitated by a successful Prop Disable (Difficulty 8).",
            "このエネミーを対象として「解除難易度:8」の《プロップ解除》に成功すると、このエネミーは［戦闘不能］となる。",
        ),
        (
            "trait",
            "While in the same Sq. as another enemy with the [Undead] tag, this enemy gains +1 to Dodge Checks.",
            "このエネミーは［不死］タグを持つ他のエネミーと同じSqにいる時、［防御判定］に＋1を得る。",
        ),
        (
            "refer",
            "When this enemy becomes Post-Action, it becomes Pre-Action with an Initiative of 0 for this round.",
            "このエネミーが［行動済］になった時に使用する。即座に［未行動］となり、その後ラウンド終了時まで【行動力】が0となる。",
        ),
        (
            "reaction",
            "Can be used when this enemy is Incapacitated. Deal 7 direct damage to the target.",
            "このエネミーが［戦闘不能］になった時に使用できる。対象に7点の直接ダメージを与える。",
        ),
    ],
)
def test_it_means_what_the_japanese_does(kind, english, japanese):
    assert compiled(kind, english) == compiled(kind, japanese) | {"automation": "full"}
