"""Wordings whose meaning shows only in play."""

from random import Random

import pytest

from engine.table.script import play
from tests.engine.rulesets.log_horizon.importers import samples
from tests.engine.rulesets.log_horizon.importers.test_compiled_skills import (
    CONSTANT,
    HIT,
    SPARK,
    answer,
    fight,
    foes_turn,
    skill,
    strike,
    use,
)

END_TURN = {"do": "end_turn", "unit": "hero"}
REFER = {"timing": "本文", "check": "自動成功", "target": "単体", "range": "4Sq"}
CURE = {"do": "cure", "unit": "foe", "with": "Fate"}


@pytest.mark.parametrize(("equipment", "hp"), [([], 81), (["Shield"], 87)])
def test_a_phrase_about_equipment_is_no_tag(equipment, hp):
    it = skill(f"{SPARK}〔対象:盾なし〕ダメージに＋6する。")
    assert fight([strike()], foe={"tags": equipment}, it=it)["foe"]["hp"] == hp


def test_a_rider_is_tested_once_for_all_its_effects():
    it = skill(f"{SPARK}〔対象:未行動〕対象は［行動済］になり、あなたは［障壁:9］を得る。")
    assert fight([strike()], it=it)["hero"]["statuses"] == ["Barrier: 9"]


def test_a_rider_does_not_see_the_status_that_its_own_attack_gives():
    it = skill("対象に［10＋1D］の魔法ダメージと［硬直］を与える。〔対象:硬直〕あなたは［障壁:9］を得る。")
    after = [fight([strike()], foe={"statuses": held}, it=it)["hero"]["statuses"] for held in ([], ["Rigor"])]
    assert after == [[], ["Barrier: 9"]]


@pytest.mark.parametrize(("pay", "fate", "statuses"), [(["Fate 1"], 1, []), (["Fate 1", "Fate 1"], 0, ["Dazed"])])
def test_two_riders_of_one_price_are_bought_apart(pay, fate, statuses):
    it = skill(f"{SPARK}〔因果力1〕ダメージに＋6する。〔因果力1〕対象に［放心］を与える。")
    units = fight([strike(pay=pay)], it=it)
    assert (units["hero"]["fate"], units["foe"]["hp"], units["foe"]["statuses"]) == (fate, 81, statuses)


def test_a_turn_given_after_the_main_process_is_taken():
    it = skill(f"{SPARK}あなたはメインプロセス終了後に［未行動］になる。")
    assert fight([strike(), END_TURN], it=it)["active"] == "hero"


def test_a_leap_to_the_target_waits_for_the_end_of_the_turn():
    it = skill(f"{SPARK}あなたはメインプロセス終了時に対象と同じSqに［瞬間転移］する。", range="3Sq")
    after = [fight([strike(), *[END_TURN] * ended], foe={"at": "D2"}, it=it)["hero"]["at"] for ended in (0, 1)]
    assert after == ["B2", "D2"]


def test_counted_tags_begin_at_the_number_on_the_sheet():
    spit = {"name": "唾", "timing": "メジャー", "role": "自動成功", "target": "単体", "range": "至近"}
    spit["function"] = (
        "対象に［［首］タグの数×10］点の直接ダメージを与える。その後、このエネミーは［首］タグを1つ失う。"
    )
    hydra = {"id": 1, "index_type": "エネミー", "name": "蛇", "hit_point": 9, "action": 9, "skills": [spit]}
    for tags in (["首", "首", "首"], ["［首］×3"], "［竜］［首］×3"):
        document = samples.converted([hydra | {"tags": tags}])
        document["units"]["enemy_1"]["at"] = "B2"
        document["units"]["hero"] = {"side": "party", "at": "B2", "hp": 100}
        ends = [{"do": "end_turn", "unit": unit} for unit in ("enemy_1", "hero")]
        steps = [{"do": "start"}, *[use("唾", "enemy_1", [], targets=["hero"]), *ends] * 2]
        assert play(document | {"steps": steps}, Random(0))["units"]["hero"]["hp"] == 100 - 30 - 20


@pytest.mark.parametrize(
    "text",
    [
        "対象に［硬直］を与える。この効果は対象が【因果力】1点を支払えば無効にできる。",
        "対象は【因果力】1点を支払ってもよい。支払わなかった場合、対象は［硬直］を受ける。",
    ],
)
def test_fate_may_buy_off_an_effect(text):
    assert skill(text)["effects"] == [{"avoid": "Fate 1", "effects": [{"status": "Rigor"}]}]


def test_an_offer_to_pay_for_nothing_that_was_read_is_manual():
    skill("対象は【因果力】1点を支払ってもよい。支払わない場合、対象は歌う。", automation="manual")


@pytest.mark.parametrize(("face", "statuses"), [(2, ["Dazed"]), (3, [])])
def test_each_target_rolls_against_its_hate(face, statuses):
    it = skill("対象は1Dを振る。出目が対象の【ヘイト】未満の場合、対象は［放心］を受ける。", check="自動成功")
    steps = foes_turn({"do": "set", "unit": "hero", "hate": 3}, use("foe_it", "foe", [face], targets=["hero"]))
    assert fight(steps, foe_it=it)["hero"]["statuses"] == statuses


def test_a_status_may_be_proof_against_fate():
    it = skill("対象に［硬直］を与える。この［硬直］は【因果力】では解除できない。")
    steps = [strike(dice=[5, 4]), CURE | {"status": "Rigor"}]
    assert fight(steps, refused=["locked"], it=it)["foe"]["statuses"] == ["Rigor"]


def test_a_status_that_cannot_be_cured_still_ends_at_its_time():
    it = skill("対象はラウンド終了時まで［硬直］する。この［硬直］はいかなる方法でも解除できない。")
    steps = [strike(dice=[5, 4]), *foes_turn({"do": "end_turn", "unit": "foe"})]
    assert [fight(steps[:count], it=it)["foe"]["statuses"] for count in (1, 3)] == [["Rigor"], []]


def test_a_seal_forbids_for_the_scene():
    it = skill("対象は《ラン》を使用できなくなる。この効果は［封印］タグを持つLSとして扱う。")
    steps = [strike(dice=[5, 4]), *foes_turn(use("run", "foe", [], square="C2"))]
    assert fight(steps, refused=["forbidden"], it=it)["foe"]["at"] == "B2"


def test_a_charge_strikes_only_those_whom_it_passed():
    text = "あなたは3Sqまで［即時移動］できる。"
    text += "「移動中に同じSqになったキャラクター（選択）」を対象に9点の直接ダメージを与える。"
    it = skill(text, {"timing": "メジャー", "check": "自動成功", "target": "本文"})
    steps = [use(dice=[], square="E2", answers=answer("hero", "targets", targets=["foe"]))]
    units = fight(steps, foe={"at": "C2"}, others={"rat": {"at": "C4"}}, it=it)
    assert (units["hero"]["at"], units["foe"]["hp"], units["rat"]["hp"]) == ("E2", 91, 100)


def test_a_push_goes_away_from_its_user():
    it = skill("対象を2Sq［即時移動（強制）］させる。この移動はあなたから遠ざかる方向に行う。", range="2Sq")
    towards = [strike(dice=[5, 4], answers=answer("hero", "move", square="A2"))]
    away = [strike(dice=[5, 4], answers=answer("hero", "move", square="E2"))]
    assert fight(away, foe={"at": "C2"}, it=it)["foe"]["at"] == "E2"
    with pytest.raises(AssertionError, match="code"):
        fight(towards, foe={"at": "C2"}, it=it)


def test_a_reaction_makes_an_opponents_action_fail():
    trip = skill("対象が［移動］タグを持つ特技を使用しようとした時に使用できる。その行動は失敗する。", REFER)
    steps = [use("run", dice=[], square="C2", answers=answer("foe", "foe_it"))]
    assert fight(steps, foe={"at": "D3"}, foe_it=trip)["hero"]["at"] == "B2"


def test_an_effect_ends_when_its_giver_falls():
    ward = skill(
        "対象は［軽減:5］を得る。この［軽減］は、あなたが［戦闘不能］になると解除される。",
        REFER | {"timing": "メジャー"},
    )
    steps = [use("ward", dice=[], targets=["friend"]), {"do": "set", "unit": "hero", "hp": 0}]
    others = {"friend": {"side": "party"}}
    after = [fight(steps[:count], others=others, ward=ward)["friend"]["statuses"] for count in (1, 2)]
    assert after == [["Cancel: 5"], []]


def test_a_trigger_may_wait_for_the_rounds_end():
    tinder = skill("あなたは［火炎］ダメージを受けると［放心］し、そのラウンド終了時に［戦闘不能］になる。", CONSTANT)
    steps = [strike(), *foes_turn({"do": "end_turn", "unit": "foe"})]
    after = [fight(steps[:count], it=skill(SPARK, tags=["火炎"]), foe_it=tinder)["foe"]["hp"] for count in (1, 3)]
    assert after == [87, 0]


def test_a_threshold_sets_off_its_trigger_only_as_it_is_crossed():
    rage = skill("あなたの【HP】が90以下になった時、あなたは【因果力】1点を得る。", CONSTANT)
    again = skill(SPARK, timing="インスタント") | {"name": "追い打ち"}
    assert fight([strike(), strike("again")], it=skill(SPARK), again=again, foe_it=rage)["foe"]["fate"] == 3


def test_a_reaction_waits_for_the_end_of_the_turn_in_which_it_was_hit():
    text = "あなたが［魔法攻撃］を受けたメインプロセスの終了時に使用する。あなたは［障壁:6］を得る。"
    skills = {"foe_it": skill(text, {"timing": "本文"})}
    ending = END_TURN | {"answers": answer("foe", "foe_it")}
    after = [fight([strike(), ending], it=skill(SPARK, tags=[tag]), **skills) for tag in ("魔法攻撃", "特殊攻撃")]
    assert [units["foe"]["statuses"] for units in after] == [["Barrier: 6"], []]


def test_a_granted_action_may_be_aimed_otherwise():
    text = "あなたは即座に《爪》を「対象:2体」に変更して使用する。"
    skills = {"claw": skill(SPARK) | {"name": "爪"}, "it": skill(text, {"timing": "マイナー"})}
    units = fight([use(dice=HIT, answers=answer("hero", "claw", targets=["foe", "rat"]))], others={"rat": {}}, **skills)
    assert (units["foe"]["hp"], units["rat"]["hp"]) == (87, 87)


def test_the_fate_that_is_spent_goes_into_the_damage():
    text = (
        "コストとして2以下の【因果力】を消費する（0でもよい）。ダメージロールに＋［（消費した【因果力】＋1）×4］する。"
    )
    steps = [strike(answers=answer("hero", "boost", spend=2))]
    units = fight(steps, it=skill(SPARK), boost=skill(text, {"timing": "ダメージロール"}))
    assert (units["foe"]["hp"], units["hero"]["fate"]) == (75, 0)


def test_a_chosen_element_goes_into_a_cancel():
    it = skill("あなたは［火炎］［冷気］から1つ選ぶ。あなたは［軽減（選んだタグ）:7］を得る。", {"timing": "マイナー"})
    assert fight([use(dice=[], pay=["Choice: Cold"])], it=it)["hero"]["statuses"] == ["Cancel (Cold): 7"]


def test_a_rating_is_lowered_as_it_is_given():
    tough = skill("あなたが［追撃］を受ける時、その強度は－3される。", CONSTANT)
    foe = fight([strike(dice=[5, 4])], it=skill("対象に［追撃:8］を与える。"), foe_it=tough)["foe"]
    assert foe["statuses"] == ["Pursuit: 5"]


def test_a_mover_takes_its_neighbours_along():
    text = "あなたが移動する時、あなたと同じSqにいるキャラクターを一緒に同じ場所まで［即時移動（強制）］させる。"
    steps = [use("shift", dice=[], square="C2")]
    units = fight(steps, others={"rat": {"at": "C3"}}, it=skill(text, CONSTANT))
    assert [units[name]["at"] for name in ("hero", "foe", "rat")] == ["C2", "C2", "C3"]


def test_the_surprised_lose_a_trait():
    text = (
        "あなたはシーン最初のラウンドのみ【行動力】が＋5される。あなたが［奇襲］を受けた場合、この効果は発揮されない。"
    )
    quick = {"side": "party", "at": "B2", "hp": 9, "initiative": 1, "skills": ["it"]}
    document = {"units": {"hero": quick, "foe": {"at": "C2", "hp": 9}}, "skills": {"it": skill(text, CONSTANT)}}
    reports = [play(document | {"steps": [{"do": "start", "surprised": who}]}, Random(0)) for who in ([], ["hero"])]
    assert [report["units"]["hero"]["initiative"] for report in reports] == [6, 1]


def test_damage_may_count_combat_statuses():
    it = skill("対象に［対象の持つCSの数×4］点の直接ダメージを与える。", check="自動成功")
    assert fight([strike(dice=[])], foe={"statuses": ["Regen: 1", "Cancel: 1", "Dazed"]}, it=it)["foe"]["hp"] == 92


def test_an_added_tag_goes_to_the_attacks_and_not_to_their_user():
    text = "［火炎］［冷気］から1つ選ぶ。あなたの［魔法攻撃］のダメージを貫通ダメージに変更し、選んだタグを追加する。"
    skills = {
        "it": skill(SPARK, tags=["魔法攻撃"]),
        "oil": skill(f"{text}これはCSとして扱う。", {"timing": "マイナー"}),
    }
    steps = [use("oil", dice=[], pay=["Choice: Cold"]), strike()]
    assert fight(steps, foe={"statuses": ["Weakness (Cold): 5"], "magic_defense": 9}, **skills)["foe"]["hp"] == 82


def test_what_follows_a_damage_roll_does_not_follow_extra_damage():
    venom = skill("あなたが行った攻撃のダメージロールの結果、ダメージを与えた場合、［追撃:2］を与える。", CONSTANT)
    it = skill(f"{SPARK}〔判定成功〕対象に3点の直接ダメージを与える。")
    assert fight([strike()], it=it, venom=venom)["foe"]["statuses"] == ["Pursuit: 2"]
