"""Each text is compiled and then played: what counts is what happens at the table."""

from random import Random

import pytest

from engine.rulesets.log_horizon.importers.skills import compile_skill
from engine.table.script import play

ATTACK = {"timing": "メジャー", "check": "対決(命中/回避)", "target": "単体", "range": "至近"}
CONSTANT = {"timing": "常時"}
SPARK = "対象に［10＋1D］の魔法ダメージを与える。"
START, HIT = {"do": "start"}, [5, 4, 3]


def skill(text, block=ATTACK, tags=(), automation="full", bearer=(), **lines):
    compiled = compile_skill(text[:8], block | lines, text, tags, bearer).skill
    assert compiled["automation"] == automation, compiled["effects"]
    return compiled


def use(action="it", unit="hero", dice=HIT, **fields):
    return {"do": "use", "unit": unit, "action": action, "dice": dice} | fields


def strike(action="it", **fields):
    return use(action, targets=["foe"], **fields)


def fight(steps, hero=(), foe=(), others=(), refused=(), props=(), **skills):
    """The hero acts first. Skills named foe_... are the foe's. Both dodge with a fixed 0."""
    common = {"at": "B2", "hp": 100, "evasion": 0, "resistance": 0, "accuracy": "2+2D", "fate": 2}
    figures = {"side": "party", "initiative": 9, "attack": 10, "magic": 20, "recovery": 5, "POW": 4, "rank": 1}
    units = {
        "hero": common | figures | {"skills": [name for name in skills if not name.startswith("foe")]} | dict(hero),
        "foe": common | {"initiative": 5, "skills": [name for name in skills if name.startswith("foe")]} | dict(foe),
    }
    units |= {name: common | unit for name, unit in dict(others).items()}
    report = play({"units": units, "skills": skills, "props": dict(props), "steps": [START, *steps]}, Random(0))
    assert [refusal["code"] for refusal in report["refused"]] == list(refused), report["refused"]
    return report["units"] | {"active": report["active"]}


def foes_turn(*steps):
    return [{"do": "end_turn", "unit": "hero"}, *steps]


def answer(unit, choose, **fields):
    return [{"unit": unit, "choose": choose} | fields]


@pytest.mark.parametrize(
    "text",
    [
        "［【攻撃力】＋（ＳＲｘ２）Ｄ］の物理ダメージと、［追撃：【ＰＯＷ】＋１］を２個あたえる。",
        "対象に[【攻撃力】+2D]の物理ダ メージを与える。対象に［追撃］を２つ与える。その強度は［【POW】＋１］に等しい。",
        "Deal [(SR x 2)D + (Attack Power)] physical damage and apply two [Pursuit: [POW Mod] + 1] to the target.",
    ],
)
def test_damage_and_statuses_compose(text):
    foe = fight([strike(dice=[5, 4, 3, 3])], it=skill(text))["foe"]
    assert (foe["hp"], foe["statuses"]) == (84, ["Pursuit: 5", "Pursuit: 5"])


@pytest.mark.parametrize(
    ("rider", "fields", "hero", "foe", "hp"),
    [
        ("〔因果力１〕", {"pay": ["Fate 1"]}, {}, {}, 80),
        ("〔因果力１〕", {}, {}, {}, 87),
        ("〔マイナー〕", {"pay": ["Minor"]}, {}, {}, 80),
        ("〔達成値:10〕", {}, {}, {}, 80),
        ("〔達成値12〕", {}, {}, {}, 87),
        ("〔対象:竜、不死〕", {}, {}, {"tags": ["Undead"]}, 80),
        ("〔対象：［竜］タグを持たない〕", {}, {}, {"tags": ["Dragon"]}, 87),
        ("〔自身:HP100以下＆対象:いずれかのBS〕", {}, {}, {"statuses": ["Rigor"]}, 80),
        ("〔ＣＲ１１〕", {}, {"rank": 11}, {}, 80),
        ("対象の【ＨＰ】が【最大ＨＰ】と等しい場合、", {}, {}, {}, 80),
        ("対象が［モブ］で、かつ［不死］タグを持たない場合、", {}, {}, {"tags": ["Mob", "Undead"]}, 87),
    ],
)
def test_a_condition_decides_whether_damage_is_added(rider, fields, hero, foe, hp):
    assert fight([strike(**fields)], hero, foe, it=skill(f"{SPARK}{rider}ダメージに＋７する。"))["foe"]["hp"] == hp


@pytest.mark.parametrize(("rank", "defense"), [(1, 3), (11, 6), (21, 9)])
def test_a_riders_amount_takes_the_place_of_the_earlier_one(rank, defense):
    text = "あなたの【魔法防御力】＋３。〔ＣＲ１１〕＋３ではなく、＋６となる。〔ＣＲ２１〕＋９になる。"
    assert fight([], {"rank": rank}, it=skill(text, CONSTANT))["hero"]["magic_defense"] == defense


@pytest.mark.parametrize(
    "text",
    [
        "このメインプロセスであなたが行なう［魔法攻撃］のダメージロールに＋３する。〔ヘイト１〕＋３ではなく、＋９する。",
        "During this Main Process, you gain a + 3 bonus to [Magic Attack] damage rolls.\n"
        "(Hate 1): The bonus becomes + 9.",
    ],
)
def test_a_bonus_lasts_the_turn_for_the_named_attacks(text):
    skills = {"it": skill(SPARK, tags=["魔法攻撃"]), "focus": skill(text, {"timing": "マイナー"})}
    assert fight([use("focus", dice=[], pay=["Hate 1"]), strike()], **skills)["foe"]["hp"] == 78
    skills["it"] = skill(SPARK, tags=["特殊攻撃"])
    assert fight([use("focus", dice=[]), strike()], **skills)["foe"]["hp"] == 87


def test_a_penalty_treated_as_a_bad_status_is_on_the_target():
    units = fight(
        [strike()],
        foe={"physical_defense": 9},
        it=skill(f"{SPARK}対象の【物理防御力】は－６される（この効果はＢＳとして扱う）。"),
    )
    assert (units["foe"]["physical_defense"], units["hero"]["physical_defense"]) == (3, 0)


def test_an_attacks_own_hate_multiplier_counts_for_that_attack():
    text = f"{SPARK}〔マイナー〕このメインプロセスの間、自身のヘイト倍率を×5にする。"
    steps = foes_turn({"do": "set", "unit": "hero", "hate": 2}, use("foe_it", "foe", targets=["hero"], pay=["Minor"]))
    assert fight(steps, foe={"hate_multiplier": 1}, foe_it=skill(text))["hero"]["hp"] == 100 - 13 - 10


def test_an_enemys_traits_hold():
    text = (
        "このエネミーは常に［軽減（火炎）:4］を持ち、［硬直］にならない。また、［冷気］ダメージを受ける時、"
        "防御力を0として計算し、さらに［放心］を受ける。《シフト》を行なうことができない。"
    )
    skills = {
        "it": skill("対象に［10＋1D］の魔法ダメージと［硬直］を与える。", tags=["冷気"]),
        "foe_hide": skill(text, CONSTANT),
    }
    steps = [strike(), *foes_turn(use("shift", "foe", [], square="C2"))]
    foe = fight(steps, foe={"magic_defense": 8}, refused=["forbidden"], **skills)["foe"]
    assert (foe["hp"], sorted(foe["statuses"])) == (87, ["Cancel (Flame): 4", "Dazed"])


@pytest.mark.parametrize(("hate", "hp"), [(3, 96), (4, 87)])
def test_cancel_may_depend_on_the_attacker(hate, hp):
    skills = {"it": skill(SPARK), "foe_hide": skill("常に［軽減（ヘイト3以下の対象からの攻撃）:9］を持つ。", CONSTANT)}
    assert fight([{"do": "set", "unit": "hero", "hate": hate}, strike()], **skills)["foe"]["hp"] == hp


def test_re_action_gives_a_second_turn_at_initiative_0():
    text = "自分が［行動済］となった直後に使用できる。ただちに［未行動］になり、このラウンドの間【行動力】は0になる。"
    steps = foes_turn({"do": "end_turn", "unit": "foe", "answers": answer("foe", "foe_again")})
    units = fight(steps, foe_again=skill(text, {"limit": "ラウンド1回"}))
    assert (units["active"], units["foe"]["initiative"]) == ("foe", 0)


def test_a_flight_ends_after_its_move_which_a_rider_lengthens():
    text = (
        "あなたは［飛行］状態になり、１Ｓｑまで［通常移動］できる。移動した後に［飛行］を失う。"
        "〔マイナー〕移動距離は＋２Ｓｑされる。"
    )
    steps = [use(dice=[], square="E2"), use(dice=[], square="E2", pay=["Minor"], answers=answer("foe", "hinder"))]
    hero = fight(steps, refused=["too_far"], it=skill(text, {"timing": "ムーブ"}))["hero"]
    assert (hero["at"], hero["statuses"]) == ("E2", [])


def test_a_move_at_the_end_of_the_turn_waits_for_it():
    it = skill(f"{SPARK}あなたはこのメインプロセス終了時に２Ｓｑまで［即時移動］をしてもよい。")
    ending = {"do": "end_turn", "unit": "hero", "answers": answer("hero", "move", square="D2")}
    assert fight([strike()], it=it)["hero"]["at"] == "B2"
    assert fight([strike(), ending], it=it)["hero"]["at"] == "D2"


def test_a_move_written_before_the_damage_comes_first():
    it = skill(f"あなたは２Ｓｑまで［即時移動］をしてもよい。{SPARK}")
    units = fight([strike(answers=answer("hero", "move", square="D2"))], foe={"at": "D2"}, it=it)
    assert (units["hero"]["at"], units["foe"]["hp"]) == ("D2", 87)


def test_a_target_is_pulled_in():
    it = skill("対象をあなたのいるＳｑに［即時移動（強制）］させる。", range="4Sq")
    assert fight([strike(dice=[5, 4])], foe={"at": "D3"}, it=it)["foe"]["at"] == "B2"


def test_a_move_that_must_be_made_goes_its_whole_length():
    text = "このエネミーは［火炎］ダメージを受けた時、2Sqの［即時移動］をしなければならない。その後、［放心］を受ける。"
    skills = {"it": skill(SPARK, tags=["火炎"]), "foe_fear": skill(text, CONSTANT)}
    fight([strike(answers=answer("foe", "move", square="C2"))], refused=["too_short"], **skills)
    foe = fight([strike()], **skills)["foe"]
    assert (abs(ord(foe["at"][0]) - ord("B")) + abs(int(foe["at"][1]) - 2), foe["statuses"]) == (2, ["Dazed"])


def test_a_hold_cannot_be_cured_and_ends_for_good_when_they_part():
    it = skill("対象に［硬直］を与える。この［硬直］は対象があなたと別のSqに離れた時のみ解除される。")
    held = [strike(dice=[5, 4])]
    assert fight(held, it=it)["foe"]["statuses"] == ["Rigor"]
    parted = [{"do": "place", "unit": "hero", "at": at} for at in ("C2", "B2")]
    assert fight([*held, *parted], it=it)["foe"]["statuses"] == []


@pytest.mark.parametrize(("which", "hp", "left"), [("1つ", 89, ["Pursuit: 2"]), ("すべて", 87, [])])
def test_direct_damage_may_set_off_pursuit(which, hp, left):
    it = skill(f"対象に6点の直接ダメージを与える。このダメージは［追撃］{which}を起動する。", check="自動成功")
    foe = fight([strike(dice=[])], foe={"statuses": ["Pursuit: 5", "Pursuit: 2"]}, it=it)["foe"]
    assert (foe["hp"], foe["statuses"]) == (hp, left)


def test_a_stealthy_enemy_moves_unseen():
    text = "シーン登場時に［隠密］状態で登場する。［通常移動］［即時移動］をしても［隠密］状態は解除されない。"
    foe = fight(foes_turn(use("run", "foe", [], square="C2")), foe_hide=skill(text, CONSTANT))["foe"]
    assert (foe["at"], foe["statuses"]) == ("C2", ["Hidden"])


def test_a_rider_changes_the_targets_and_the_range():
    it = skill(f"{SPARK}〔因果力１〕この特技を「対象：２体／射程：２Ｓｑ」に変更する。")
    units = fight([use(targets=["foe", "rat"], pay=["Fate 1"])], others={"rat": {"at": "D2"}}, it=it)
    assert (units["foe"]["hp"], units["rat"]["hp"], units["hero"]["fate"]) == (87, 87, 1)


def test_fate_buys_a_use_past_the_limit():
    text = "あなたは［障壁：４］を得る。この［障壁］はあなたが受けている［障壁］を上書きせず、強度に加算する。"
    text += "〔因果力１〕再利用可能。"
    next_round = foes_turn({"do": "end_turn", "unit": "foe"})
    steps = [use(dice=[]), *next_round, use(dice=[]), use(dice=[], pay=["Fate 1"])]
    hero = fight(steps, refused=["limit"], it=skill(text, {"timing": "マイナー", "limit": "シーン1回"}))["hero"]
    assert (hero["statuses"], hero["fate"]) == (["Barrier: 8"], 1)


def test_the_hate_cost_may_count_the_targets():
    it = skill(f"{SPARK}この特技のヘイト上昇値は［対象の数＋３］に等しい。", cost="ヘイト本文")
    assert fight([strike()], it=it)["hero"]["hate"] == 4


def test_a_counter_strikes_the_attacker():
    text = "自分が攻撃を受けた際に使用できる。攻撃してきた相手に7点の直接ダメージを与える。"
    counter = skill(text, timing="ダメージ適用直後", check="自動成功")
    assert fight([strike(answers=answer("foe", "foe_it"))], it=skill(SPARK), foe_it=counter)["hero"]["hp"] == 93


@pytest.mark.parametrize(("victim", "hp"), [("rat", 93), ("foe", 100)])
def test_an_avenger_answers_only_attacks_on_others(victim, hp):
    text = "自分以外の味方が攻撃を受けた時に使用する。その攻撃を行ったキャラクターに7点の直接ダメージを与える。"
    counter = skill(text, timing="ダメージ適用直後", check="自動成功")
    steps = [use(targets=[victim], answers=answer("foe", "foe_it"))]
    assert fight(steps, others={"rat": {}}, it=skill(SPARK), foe_it=counter)["hero"]["hp"] == hp


def test_a_reaction_grants_an_attack_with_a_bonus():
    swipe = skill(SPARK) | {"name": "爪"}
    text = "自分が［精神］のダメージを受けた際に使用できる。ただちに《爪》を使用できる。"
    text += "この時、ダメージロールに＋6する。"
    skills = {
        "it": skill(SPARK, tags=["精神"]),
        "foe_claw": swipe,
        "foe_rage": skill(text, {"timing": "ダメージ適用直後"}),
    }
    answers = answer("foe", "foe_rage") + answer("foe", "foe_claw", targets=["hero"])
    assert fight([strike(dice=HIT * 2, answers=answers)], **skills)["hero"]["hp"] == 81


@pytest.mark.parametrize(
    ("text", "timing", "target"),
    [
        ("あなたの受けるダメージから－［５×ＳＲ］点する。", "ダメージ適用直前", "自身"),
        ("Use this skill when you would take damage. Reduce the expected HP damage by - 5.", "Before Damage", "Self"),
        (
            "対象がダメージを受けた際に使用できる。対象は【ＨＰ】を【回復力】点回復する。",
            "ダメージ適用直後",
            "単体",
        ),
    ],
)
def test_a_reaction_saves_five_hp(text, timing, target):
    steps = foes_turn(use("foe_it", "foe", targets=["hero"], answers=answer("hero", "it")))
    assert fight(steps, it=skill(text, {"timing": timing, "target": target}), foe_it=skill(SPARK))["hero"]["hp"] == 92


def test_a_protector_takes_less_in_anothers_place():
    text = "自分以外の対象が受けるダメージを、自分が替わりに受ける。"
    text += "自分が身代わりとなって受けるダメージを4点軽減する。"
    guard = skill(text, timing="ダメージ適用直前", check="判定なし")
    units = fight(
        [use(targets=["rat"], answers=answer("foe", "foe_it"))], others={"rat": {}}, it=skill(SPARK), foe_it=guard
    )
    assert (units["rat"]["hp"], units["foe"]["hp"]) == (100, 91)


@pytest.mark.parametrize(("statuses", "hp"), [([], 85), (["Rigor"], 79)])
def test_a_damage_roll_bonus_may_depend_on_the_attacks_target(statuses, hp):
    boost = skill(
        "あなたのダメージロールに＋2する。〔対象:硬直〕ダメージロールへの修正は＋8になる。",
        {"timing": "ダメージロール"},
    )
    steps = [strike(answers=answer("hero", "boost"))]
    assert fight(steps, foe={"statuses": statuses}, it=skill(SPARK), boost=boost)["foe"]["hp"] == hp


@pytest.mark.parametrize(
    "text",
    [
        "対象が行なうダメージロールに＋３する。〔確定効果〕この［援護歌］の効果発揮中、クリンナップごとにあなたの【ヘイト】は＋２される。",
        "The target gains a + 3 bonus to damage rolls.\n"
        "(Effect): Increase your [Hate] by 2 during each Cleanup Process.",
    ],
)
def test_a_harmony_lasts_and_costs_hate_each_round(text):
    song = skill(text, {"timing": "マイナー", "target": "広範囲20(選択)"}, ["援護歌"])
    steps = [use("song", dice=[], targets=["hero"]), strike(), *foes_turn({"do": "end_turn", "unit": "foe"})]
    units = fight(steps, it=skill(SPARK), song=song)
    assert (units["foe"]["hp"], units["hero"]["hate"]) == (84, 2)


def test_a_revival_heals_up_to_its_amount():
    text = "対象の［戦闘不能］状態を解除し、【ＨＰ】を【魔力】点まで回復する。"
    fallen = {"friend": {"side": "party", "statuses": ["Incapacitated"]}}
    friend = fight([use(dice=[], targets=["friend"])], others=fallen, it=skill(text, check="判定なし"))["friend"]
    assert (friend["hp"], friend["statuses"]) == (20, [])


def test_a_secondary_target_is_picked():
    it = skill(f"{SPARK}「対象:単体／射程:2Sq」の二次対象に4点の直接ダメージを与える。")
    steps = [strike(answers=answer("hero", "secondary", targets=["rat"]))]
    units = fight(steps, others={"rat": {"at": "C2"}}, it=it)
    assert (units["foe"]["hp"], units["rat"]["hp"]) == (87, 96)


def test_only_the_best_of_a_family_counts():
    text = "あなたのダメージロールに＋{}する。複数の《火の心得：～》の効果を同時に受けることはできない。"
    skills = {name: skill(text.format(bonus), CONSTANT) | {"name": name} for name, bonus in (("one", 2), ("two", 5))}
    assert fight([strike()], it=skill(SPARK), **skills)["foe"]["hp"] == 82


def test_a_bonus_for_learning_holds_beside_an_unread_effect():
    it = skill("あなたは星を読む。〔取得効果〕あなたの【最大ＨＰ】＋９。", {"timing": "本文"}, automation="partial")
    assert fight([], it=it)["hero"]["max_hp"] == 109


def test_a_gimmicks_text_gives_its_difficulty():
    text = "「解除難易度:17」の《プロップ解除》に成功した場合、このギミックは［戦闘不能］になる。"
    assert compile_skill("仕掛け", CONSTANT, text, (), ["Gimmick"]).bearer == {"disable_difficulty": 17}
    skill(text, CONSTANT, automation="manual")
