"""The kinds of thing that enemies' skills do, compiled and then played."""

import pytest

from tests.engine.rulesets.log_horizon.importers.test_compiled_skills import (
    CONSTANT,
    SPARK,
    answer,
    fight,
    foes_turn,
    skill,
    strike,
    use,
)

MINOR = {"timing": "マイナー"}
REFER = {"timing": "本文", "check": "自動成功", "target": "単体", "range": "2Sq"}


@pytest.mark.parametrize(
    "text",
    [
        "対象に「10＋1d6」の［魔法ダメージ］を与える.",
        "対象に［10＋1Dの魔法ダメージをを与える。",
        "対象に［10＋1D］の［電撃］タグを持つ魔法ダメージを与える。",
        "対象に［10＋1D］の魔法ダメージか［20＋1D］の物理ダメージ（GMが選択）を与える。",
        "対象に［ラウンド数×10＋1D］の魔法ダメージを与える。",
        "対象に対象の【最大HP】の半分の直接ダメージを与える。〔CR1〕代わりに［10＋1D］の魔法ダメージを与える。",
    ],
)
def test_damage_in_other_words(text):
    assert fight([strike()], it=skill(text))["foe"]["hp"] == 87


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("対象は［10＋1D］の魔法ダメージを受け、宙を舞う。", {}),
        ("対象に［10＋1D］の魔法ダメージを与えるとともに、柱を倒す。", {}),
        ("対象に［放心］と［10＋1D］の魔法ダメージと「煤の印」を与える。", {}),
        ("鐘が鳴った時に使用でき、対象に［10＋1D］の魔法ダメージを与える。", {}),
        ("この時、床は踏めない。その後、対象に［10＋1D］の魔法ダメージを与える。", {}),
        ("コストとして小石を支払う。対象に［10＋1D］の魔法ダメージを与える。", {}),
        ("影を踏まれたキャラクターすべてに［10＋1D］の魔法ダメージを与える。", {"target": "本文"}),
    ],
)
def test_damage_is_dealt_among_unread_words(text, lines):
    assert fight([strike()], it=skill(text, automation="partial", **lines))["foe"]["hp"] == 87


@pytest.mark.parametrize(
    "text",
    [
        "影を踏まれたキャラクターに［10＋1D］の魔法ダメージを与える。",
        "対象の隣の者に［放心］を与え、［10＋1D］の魔法ダメージを与える。",
        "あなたは［10＋1D］の魔法ダメージを受け、宙を舞う。",
        "対象に［10＋1D］の魔法ダメージを2回与える。",
        "対象は［10＋1D］の魔法ダメージを受けない。",
    ],
)
def test_damage_that_may_be_anothers_or_none_is_manual(text):
    skill(text, automation="manual")


def test_an_attack_whose_block_has_no_target_can_be_aimed():
    it = skill(SPARK, {"timing": "メジャー", "check": "自動成功"}, ["特殊攻撃"])
    assert fight([strike(dice=[3])], it=it)["foe"]["hp"] == 87


def test_a_choice_of_damage_is_made_on_declaring():
    it = skill("対象に［10＋1D］の物理もしくは魔法ダメージを与える。")
    steps = [strike(pay=["Choice: 魔法ダメージ"])]
    assert fight(steps, foe={"physical_defense": 9, "magic_defense": 1}, it=it)["foe"]["hp"] == 88


def test_a_charge_counts_the_squares_moved_this_turn():
    it = skill("対象に［（このメインプロセスで移動したSq数×4（最大100））＋1D］の貫通ダメージを与える。")
    steps = [use("run", dice=[], square="D2"), strike()]
    assert fight(steps, foe={"at": "D2"}, it=it)["foe"]["hp"] == 100 - 8 - 3


@pytest.mark.parametrize(("start", "hp"), [("B2", 82), ("C2", 87)])
def test_a_bonus_may_need_a_run_up(start, hp):
    it = skill(f"{SPARK}あなたがこのメインプロセスで2Sq以上移動していればダメージに＋5する。")
    steps = [use("run", dice=[], square="D2"), strike()]
    assert fight(steps, hero={"at": start}, foe={"at": "D2"}, it=it)["foe"]["hp"] == hp


def test_nothing_befalls_the_target_before_the_attack():
    assert skill(f"{SPARK}〔マイナー〕攻撃前に対象のCSを1つ解除する。", automation="partial")["effects"][1]["manual"]


def test_a_haul_counts_the_squares_after_it_has_dragged():
    text = "対象をあなたと同じSqへ［即時移動（強制）］させ、［この特技で移動したSq数×6］点の直接ダメージを与える。"
    foe = fight([strike(dice=[5, 4])], foe={"at": "E2"}, it=skill(text, range="3Sq"))["foe"]
    assert (foe["at"], foe["hp"]) == ("B2", 82)


@pytest.mark.parametrize(
    ("test", "own", "usable"),
    [
        ("シーンに他の［狼］タグを持つエネミーが2体以上いる", ["狼"], True),
        ("シーンに［狼］タグを持つエネミーが3体以上いる", ["狼"], True),
        ("シーンに［狼］タグを持つエネミーが3体以上いる", [], False),
        ("あなたと同じSqに他の［狼］タグを持つエネミーが2体以上いる", [], False),
        ("シーンに〈rat〉が1体もいない", [], False),
    ],
)
def test_a_skill_may_need_company(test, own, usable):
    it = skill(f"{test}時のみ使用できる。あなたは［障壁:3］を得る。", MINOR)
    pack = {"rat": {"tags": ["狼"]}, "cub": {"tags": ["狼"], "at": "E5"}}
    units = fight([use(dice=[])], hero={"tags": own}, others=pack, refused=[] if usable else ["requires"], it=it)
    assert units["hero"]["statuses"] == ["Barrier: 3"] * usable


@pytest.mark.parametrize(
    ("held", "dazed"), [("Cancel (Cold): 5", False), ("Cancel (Cold): 4", True), ("Cancel: 9", True)]
)
def test_a_condition_may_read_the_rating_of_one_cancel(held, dazed):
    it = skill("強度5以上の［軽減（冷気）］を持たない対象に［放心］を与える。")
    assert ("Dazed" in fight([strike(dice=[5, 4])], foe={"statuses": [held]}, it=it)["foe"]["statuses"]) == dazed


@pytest.mark.parametrize(
    ("rest", "hp", "left"),
    [
        ("この攻撃によって起動された［追撃］は失われない。", 81, 2),
        ("この攻撃は［追撃］を起動しない。", 87, 2),
        ("", 81, 1),
    ],
)
def test_pursuit_may_be_kept_or_spared(rest, hp, left):
    foe = fight([strike()], foe={"statuses": ["Pursuit: 6", "Pursuit: 2"]}, it=skill(SPARK + rest))["foe"]
    assert (foe["hp"], len(foe["statuses"])) == (hp, left)


def test_an_element_sets_off_its_victims_pursuit():
    frail = skill("あなたは［電撃］ダメージを受けるたびに、［追撃］すべてが起動する。", CONSTANT)
    stacks = {"statuses": ["Pursuit: 6", "Pursuit: 2", "Pursuit: 1"]}
    foe = fight([strike()], foe=stacks, it=skill(SPARK, tags=["電撃"]), foe_it=frail)["foe"]
    assert (foe["hp"], foe["statuses"]) == (78, [])


def test_a_tag_lasts_as_long_as_its_status():
    text = "あなたは［火炎］ダメージを受けると［煙］タグと［硬直］を得る。このタグは［硬直］が解除されるまで持続する。"
    skills = {"it": skill(SPARK, tags=["火炎"]), "foe_it": skill(text, CONSTANT)}
    skills["sniff"] = skill(
        "［煙］タグを持つ対象に5点の直接ダメージを与える。", timing="インスタント", check="自動成功"
    )
    cure = {"do": "cure", "unit": "foe", "status": "Rigor", "with": "Fate"}
    assert fight([strike(), strike("sniff", dice=[])], **skills)["foe"]["hp"] == 82
    assert fight([strike(), cure, strike("sniff", dice=[])], **skills)["foe"]["hp"] == 87


@pytest.mark.parametrize("end", ["ラウンド終了時まで続く", "シーン終了時まで続く"])
@pytest.mark.parametrize(("cured", "defense"), [(False, 3), (True, 9)])
def test_a_bad_status_with_an_end_of_its_own_can_be_cured(end, cured, defense):
    it = skill(f"対象の【物理防御力】を－6する。これはBSとして扱い、{end}。")
    cure = [{"do": "cure", "unit": "foe", "status": it["name"], "with": "Fate"}] * cured
    foe = fight([strike(dice=[5, 4]), *cure], foe={"physical_defense": 9}, it=it)["foe"]
    assert foe["physical_defense"] == defense


def test_a_bad_status_with_an_end_of_its_own_ends_then():
    it = skill("対象の【物理防御力】を－6する。これはBSとして扱い、ラウンド終了時まで続く。")
    steps = [strike(dice=[5, 4]), *foes_turn({"do": "end_turn", "unit": "foe"})]
    assert fight(steps, foe={"physical_defense": 9}, it=it)["foe"]["physical_defense"] == 9


def test_an_attack_may_be_harder_to_dodge():
    it = skill(f"{SPARK}〔マイナー〕この攻撃に対する［防御判定］に－3する。")
    hp = [
        fight([strike(pay=pay, dice=dice)], foe={"evasion": 12}, it=it)["foe"]["hp"]
        for pay, dice in (([], [5, 4]), (["Minor"], [5, 4, 3]))
    ]
    assert hp == [100, 87]


def test_a_reaction_answers_a_declared_action():
    snare = skill("対象が［移動］タグを持つ特技を使用しようとした際に使用できる。対象に［衰弱:4］を与える。", REFER)
    run, swing = use("run", dice=[], square="C2"), strike()
    after = [fight([one | {"answers": answer("foe", "foe_it")}], it=skill(SPARK), foe_it=snare) for one in (run, swing)]
    assert [units["hero"]["statuses"] for units in after] == [["Decay: 4"], []]


@pytest.mark.parametrize(
    ("limit", "at", "statuses"), [("シーン1回", "C2", ["Barrier: 7"]), ("", "C2", []), ("シーン1回", "F2", [])]
)
def test_a_reaction_answers_a_limited_skill_nearby(limit, at, statuses):
    wary = skill(
        "あなたから2Sq以内で「シーンn回」の特技が使用された直後に使用できる。［障壁:7］を得る。", {"timing": "本文"}
    )
    it = skill("あなたは［再生:1］を得る。", MINOR, limit=limit)
    steps = [use(dice=[], answers=answer("foe", "foe_it"))]
    assert fight(steps, foe={"at": at}, it=it, foe_it=wary)["foe"]["statuses"] == statuses


def test_a_reaction_answers_hinder():
    it = skill("あなたが［阻止能力］を受けた時に使用できる。対象は［萎縮］を受ける。", REFER)
    steps = [use("run", dice=[], square="C2", answers=answer("foe", "hinder") + answer("hero", "it"))]
    assert fight(steps, it=it)["foe"]["statuses"] == ["Staggered"]


@pytest.mark.parametrize(("dice", "hp"), [([5, 4, 1, 2, 6, 6], 100), ([5, 4, 6, 6], 100)])
def test_a_failed_dodge_may_be_rolled_again(dice, hp):
    luck = skill("あなたが［防御判定］に失敗した直後に使用できる。その判定を振り直す。", {"timing": "判定直後"})
    steps = [strike(dice=dice, answers=answer("foe", "foe_it"))]
    assert fight(steps, foe={"evasion": "0+2D", "fate": 0}, it=skill(SPARK), foe_it=luck)["foe"]["hp"] == hp


def test_thorns_hurt_whoever_strikes_from_close_by():
    thorns = skill("あなたに至近からダメージを与えた相手は4点の直接ダメージを受ける。", CONSTANT)
    after = [fight([strike()], foe={"at": at}, it=skill(SPARK, range="2Sq"), foe_it=thorns) for at in ("B2", "C2")]
    assert [units["hero"]["hp"] for units in after] == [96, 100]


def test_a_trait_works_at_the_end_of_each_round():
    skills = {"it": skill(SPARK), "foe_it": skill("あなたはラウンド終了時に【HP】を5点回復する。", CONSTANT)}
    assert fight([strike(), *foes_turn({"do": "end_turn", "unit": "foe"})], **skills)["foe"]["hp"] == 92


def test_a_carrier_takes_its_target_along():
    text = "あなたは3Sqまで［即時移動］できる。この移動と同時に対象をあなたのいるSqへ［即時移動（強制）］させる。"
    units = fight([strike(dice=[], square="E2")], it=skill(text, timing="ムーブ", check="自動成功"))
    assert (units["hero"]["at"], units["foe"]["at"]) == ("E2", "E2")


@pytest.mark.parametrize(("action", "square", "hp"), [("shift", "C2", 100), ("run", "C2", 95)])
def test_an_immunity_to_props_may_hold_for_one_kind_of_move(action, square, hp):
    nimble = skill("あなたは［即時移動］する際は［高さ］タグの影響を受けない。", CONSTANT)
    ledge = {"at": "C2", "kind": "Terrain", "tags": ["Height"], "trigger": "Touch", "effects": [{"damage": 5}]}
    assert (
        fight([use(action, dice=[], square=square)], foe={"at": "F6"}, props={"ledge": ledge}, it=nimble)["hero"]["hp"]
        == hp
    )


def test_a_summons_keeps_its_distance_and_may_be_sturdier():
    it = skill("あなたから3Sq以上離れたSqに〈rat〉1体を配置する。その配下エネミーの【最大HP】は＋20される。", MINOR)
    steps = [use(dice=[], answers=answer("hero", "place", square="E2"))]
    *_, rat = (unit for unit in fight(steps, others={"rat": {}}, it=it).values() if isinstance(unit, dict))
    assert (rat["at"], rat["hp"], rat["max_hp"]) == ("E2", 120, 120)
    fight(
        [use(dice=[], answers=answer("hero", "place", square="C2"))],
        others={"rat": {}},
        refused=["out_of_range"],
        it=it,
    )


def test_a_summons_may_be_left_out():
    steps = [use(dice=[], answers=answer("hero", "skip") + answer("hero", "place"))]
    units = fight(steps, others={"rat": {}}, it=skill("〈rat〉2体をあなたの1Sq以内に配置できる。", MINOR))
    assert sum(name.startswith("rat") for name in units) == 2


def test_a_summons_may_be_traded_for_others():
    it = skill("〈rat〉1体を任意のSqに配置する。〈rat〉1体を〈cub〉2体に置き換えてもよい。", MINOR)
    steps = [use(dice=[], answers=answer("hero", "instead") + answer("hero", "place") * 2)]
    units = fight(steps, others={"rat": {}, "cub": {}}, it=it)
    assert [sum(name.startswith(kind) for name in units) for kind in ("rat", "cub")] == [1, 3]


@pytest.mark.parametrize(
    "rest",
    [
        "［飛行］状態の場合、ダメージに＋5する。",
        "［飛行］状態の対象に［放心］を与え、あなたは［障壁:3］を得る。",
        "あなたは1Sqまで［即時移動］できる。対象と同じSqにいる場合、対象に［放心］を与える。",
    ],
)
def test_a_condition_of_unclear_subject_or_moment_is_manual(rest):
    effects = skill(SPARK + rest, automation="partial")["effects"]
    assert not any("when" in effect for effect in effects)
