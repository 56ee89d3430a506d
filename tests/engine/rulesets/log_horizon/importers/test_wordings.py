"""The same rule in other words comes to the same effects, and clauses that are known alone work together."""

import pytest

from tests.engine.rulesets.log_horizon.importers.test_compiled_skills import (
    ATTACK,
    CONSTANT,
    SPARK,
    answer,
    fight,
    foes_turn,
    skill,
    strike,
    use,
)

BOLT = "Deal [10 + 1D] magic damage to the target."
CLEANUP = {"timing": "クリンナップ"}


def rules(text, block=ATTACK):
    compiled = skill(text, block)
    return {name: compiled.get(name) for name in ("effects", "requires", "only", "on")}


@pytest.mark.parametrize(
    "texts",
    [
        (SPARK, "対象へ［10＋1D］魔法ダメージを与える。", "［10＋1D］の魔法ダメージ。", BOLT),
        (SPARK, "対象すべてに魔法ダメージ［10＋1D］を与える。", "Deal magic damage of [10 + 1D] to each target."),
        ("対象に［追撃:4］を３つ与える。", "対象に［追撃4］×3を付与する。", "対象にみっつの［追撃:4］を与える。"),
        (
            "対象に［放心］を与える。〔因果力１〕この特技の［命中判定］の達成値に＋２する。",
            "対象に［放心］を与える。〔因果力１〕判定に＋２。",
        ),
        (
            f"{SPARK}対象が［飛行］状態ならばダメージに＋５する。",
            f"{SPARK}［飛行］状態の対象にはダメージが５点増加する。",
        ),
        (
            "［竜］タグを持つ対象に［放心］を与え、それ以外の対象は［萎縮］を受ける。",
            "対象が［竜］タグを持つ場合、［放心］を与える。［竜］タグを持たない対象に［萎縮］を与える。",
        ),
        (
            "対象の防御力を－３する。これはBSとして扱う。",
            "対象の【物理防御力】と【魔法防御力】は３低下する。これはBSとして扱う。",
        ),
        (
            f"{SPARK}この特技は［水泳］状態でなければ使用できない。",
            f"あなたが［水泳］状態の間のみ使用可能。{SPARK}",
        ),
        ("対象の【ヘイト】を2点下げる。", "対象の【ヘイト】を－２する。", "対象の【ヘイト】は２点減少する。"),
        (
            "対象を２Ｓｑまで［即時移動（強制）］させてもよい。",
            "対象を最大２Ｓｑの［即時移動（強制）］させることができる。",
        ),
        (
            "対象の【移動力】を－１する。この効果はＢＳとして扱う。",
            "対象の【移動力】を－１する（ＢＳとして扱う）。",
            "The target's [Speed] is reduced by 1. Treat this effect as a Bad Status.",
        ),
        (
            f"{SPARK}〔因果力１〕この特技は「対象:2体」になる。",
            f"{SPARK}〔因果力1点〕「対象:2体」に変更できる。",
            f"{BOLT} (Fate 1): Change this skill to [Target: Two].",
        ),
        (f"{SPARK}〔マイナー〕この攻撃の判定に＋２。", f"{SPARK}〔マイナーアクション〕［命中判定］に＋２する。"),
        (
            f"{SPARK}〔マイナー〕この攻撃は貫通ダメージになる。",
            f"{SPARK}〔マイナー〕魔法ダメージではなく、貫通ダメージを与える。",
        ),
        (f"{SPARK}あなたは6点の【HP】を回復する。", f"{SPARK}ダメージ適用後、あなたの【HP】6点回復。"),
        (f"{SPARK}〔対象:HPが半分以下〕＋5ダメージ。", f"{SPARK}対象の【HP】が【最大HP】の半分以下ならダメージに＋5。"),
        (f"{SPARK}〔対象:硬直〕＋５ダメージ。", f"{SPARK}対象が［硬直］を受けている場合、ダメージに＋５する。"),
    ],
)
def test_wordings_of_one_rule_agree(texts):
    first, *others = map(rules, texts)
    assert others == [first] * len(others)


@pytest.mark.parametrize("verb", ["にならない", "しない", "の効果を受けない", "を無効化する", "状態になることはない"])
def test_an_immunity_in_any_words(verb):
    assert rules(f"このエネミーは［硬直］{verb}。", CONSTANT)["effects"] == [{"immune": ["Rigor"]}]


def test_always_ends_the_sentences_trigger():
    effects = rules("あなたはシーン登場時に［障壁:3］を得て、常に［軽減:4］を持つ。", CONSTANT)["effects"]
    assert effects == [{"on": "Scene Start", "effects": [{"status": "Barrier: 3"}]}, {"status": "Cancel: 4"}]


def test_entering_hidden_is_not_being_always_hidden():
    effects = rules("このエネミーは［隠密］状態で登場する。", CONSTANT)["effects"]
    assert effects == [{"on": "Scene Start", "effects": [{"status": "Hidden"}]}]


def test_a_bad_status_does_not_take_an_earlier_clauses_duration():
    effects = rules("対象はラウンド終了時まで［水泳］状態となり、［放心］を受ける。")["effects"]
    assert effects == [{"status": "Swimming", "until": "round"}, {"status": "Dazed"}]


def test_cancel_against_every_element():
    ward = skill("あなたは常に［軽減（全属性）:5］を持つ。", CONSTANT)
    assert fight([strike()], it=skill(SPARK, tags=["冷気"]), foe_ward=ward)["foe"]["hp"] == 92


@pytest.mark.parametrize(("pay", "statuses", "hate"), [([], ["Dazed"], 0), (["Fate 1"], [], 2)])
def test_a_rider_puts_something_in_a_statuss_place(pay, statuses, hate):
    hex_ = skill("対象に［放心］を与える。〔因果力１〕対象に［放心］を与える代わりに対象の【ヘイト】を＋２する。")
    hero = fight(foes_turn(use("foe_hex", "foe", [5, 4], targets=["hero"], pay=pay)), foe_hex=hex_)["hero"]
    assert (hero["statuses"], hero["hate"]) == (statuses, hate)


@pytest.mark.parametrize(("cured", "refused"), [(False, ["forbidden"]), (True, [])])
def test_a_ban_lasts_as_long_as_its_status(cured, refused):
    gag = skill("対象は［放心］を受ける。対象はこの［放心］を受けている間《ラン》を行なえない。")
    cure = [{"do": "cure", "unit": "foe", "status": "Dazed", "with": "Fate"}] * cured
    steps = [strike(dice=[5, 4]), *foes_turn(*cure, use("run", "foe", [], square="C2"))]
    assert fight(steps, it=gag, refused=refused)["foe"]["at"] == ("C2" if cured else "B2")


@pytest.mark.parametrize(("at", "hp"), [("C2", 100), ("D2", 87)])
def test_a_target_may_be_too_near(at, hp):
    shot = skill(f"あなたから１Ｓｑ以内の対象は選択できない。{SPARK}", range="4Sq")
    assert fight([strike()], foe={"at": at}, it=shot, refused=["unfit_target"] * (hp == 100))["foe"]["hp"] == hp


def test_a_drain_heals_what_it_dealt():
    drain = skill(f"{SPARK}あなたの【HP】は与えたダメージと同じだけ回復する。")
    assert fight([strike()], {"current": {"hp": 50}}, {"magic_defense": 4}, it=drain)["hero"]["hp"] == 59


@pytest.mark.parametrize(("at", "tags", "hp"), [("C2", ["蛙"], 84), ("D2", ["蛙"], 87), ("C2", [], 87)])
def test_an_aura_reaches_those_near_who_have_its_tag(at, tags, hp):
    text = "このエネミーから1Sq以内にいる［蛙］タグを持つエネミーのダメージロールに＋3する。"
    chief = {"chief": {"at": at, "skills": ["foe_croak"]}}
    skills = {"foe_croak": skill(text, CONSTANT, bearer=["Enemy"]), "foe_spit": skill(SPARK)}
    steps = foes_turn(use("foe_spit", "foe", targets=["hero"]))
    assert fight(steps, foe={"tags": tags, "skills": ["foe_spit"]}, others=chief, **skills)["hero"]["hp"] == hp


def test_a_constant_skills_penalty_falls_on_the_other_side():
    gloom = skill("対象の【移動力】を－１する。", CONSTANT, target="広範囲1(選択)")
    units = fight([], it=gloom)
    assert (units["hero"]["speed"], units["foe"]["speed"]) == (2, 1)


def test_a_burst_takes_every_opponent_near():
    burst = skill("１Ｓｑ以内の敵すべてに６点の直接ダメージを与える。", {"timing": "メジャー"})
    others = {"near": {"at": "C2"}, "far": {"at": "D2"}, "friend": {"at": "B2", "side": "party"}}
    units = fight([use(dice=[], answers=answer("hero", "secondary"))], others=others, it=burst)
    assert [units[name]["hp"] for name in ("hero", "friend", "foe", "near", "far")] == [100, 100, 94, 94, 100]


def test_a_secondary_target_makes_its_own_move():
    shove = skill("あなたと同じSqにいる他の味方1体を1Sqまで［即時移動］させてもよい。", {"timing": "メジャー"})
    answers = [*answer("hero", "secondary", targets=["friend"]), *answer("friend", "move", square="C2")]
    units = fight([use(dice=[], answers=answers)], others={"friend": {"side": "party"}}, it=shove)
    assert (units["hero"]["at"], units["friend"]["at"]) == ("B2", "C2")


def test_an_effect_waits_for_this_rounds_cleanup():
    fuse = skill("このラウンドのクリンナップに、対象は７点の直接ダメージを受ける。", check="自動成功")
    lit, rest = strike(dice=[]), foes_turn({"do": "end_turn", "unit": "foe"})
    assert [fight([lit, *rest * rounds], it=fuse)["foe"]["hp"] for rounds in (0, 1, 2)] == [100, 93, 93]


def test_several_kinds_are_summoned_at_once():
    text = "〈蛙〉1体と〈蛭〉2体を［行動済］状態で任意の位置に配置する。"
    summoned = [(effect["summon"], effect["count"], effect["acted"]) for effect in rules(text, CLEANUP)["effects"]]
    assert summoned == [("蛙", 1, True), ("蛭", 2, True)]


@pytest.mark.parametrize(
    "text",
    [
        "対象を宙に放り、［10＋1D］の魔法ダメージを与える。",
        "あなたは泥に潜る。その後、対象に［10＋1D］の魔法ダメージを与える。",
        "Leap high and deal [10 + 1D] magic damage to the target, then bow.",
    ],
)
def test_damage_is_dealt_amid_unread_words(text):
    assert fight([strike()], it=skill(text, automation="partial"))["foe"]["hp"] == 87
