import json

import pytest

from engine.formats.convert import examine
from tests.engine.rulesets.log_horizon.importers.samples import converted, only

BITE = "［９＋２Ｄ］の物理ダメージを与える。"
SLASH = "《袈裟斬り》 [武器攻撃] SR:1/3 タイミング:メジャー 判定:対決(命中/回避) 対象:単体 射程:武器 効果:"
SLASH += "対象に［【攻撃力】＋（ＳＲ）Ｄ］の物理ダメージを与える。"


@pytest.fixture
def group(new_group):
    return new_group()


def piece(params=None, counters=None, **fields):
    status = [
        {"label": label, "value": value, "max": value} for label, value in ({"HP": 50} | (counters or {})).items()
    ]
    listed = [{"label": label, "value": value} for label, value in (params or {}).items()]
    return {"kind": "character", "data": {"name": "kawa", "status": status, "params": listed} | fields}


def bring(group, document, by="gm"):
    group.do(**examine(json.dumps(document).encode(), "piece.json").command(True), by=by)


def test_an_enemy_is_read_from_its_memo_and_its_palette():
    memo = "川獺〈かわうそ〉　ランク：４\r\nタグ：［モブ］［自然］\r\n識別難易度：９　【魔法防御力】５"
    commands = "C(8) 回避値\n2LH+1 【抵抗】\n:HP+7 物防調整"
    unit = only(converted(piece({"識別後": "ヘイト倍率:×2"}, memo=memo, commands=commands))["units"])
    assert (unit["side"], unit["rank"], unit["tags"], unit["identification"]) == ("enemy", 4, ["Mob", "自然"], 9)
    assert (unit["physical_defense"], unit["magic_defense"], unit["hate_multiplier"]) == (7, 5, 2)
    assert (unit["evasion"], unit["resistance"]) == (8, "1+2D")


@pytest.mark.parametrize(
    "line",
    [
        f"《噛む》_[白兵攻撃]_メジャー_対決（3＋2D／回避）_単体_2Sq_シーン1回_{BITE}",
        f"《噛む》＿［白兵攻撃］＿メジャー＿対決（３＋２Ｄ／回避）＿単体＿２Ｓｑ＿－＿シーン１回＿{BITE}",
        f"噛む_[白兵攻撃]_メジャー_対決(3+2D/回避)_単体_2Sq_シーン1回_効果:{BITE}",
        f"《噛む》 [白兵攻撃] メジャー 対決(3+2D/回避) 単体 2Sq シーン1回 {BITE}",
        f"《噛む》[白兵攻撃]　タイミング：メジャー　判定：対決(3+2D/回避)　対象：単体　射程：2Sq　"
        f"制限：シーン1回　効果：{BITE}",
    ],
)
@pytest.mark.parametrize("where", ["memo", "commands"])
def test_a_skill_is_read_however_its_exporter_writes_it(line, where):
    skill = only(converted(piece({"ヘイト倍率": "2"}, **{where: f"▼特技\n《噛む》を使う！\n{line}"}))["skills"])
    assert (skill["name"], skill["timing"], skill["check"]) == ("噛む", "Major", "3+2D vs Evasion")
    assert (skill["range"], skill["limit"], skill["tags"]) == ("2 Sq", "1/scene", ["Melee Attack"])
    assert skill["effects"] == [{"damage": "9 + 2D", "type": "physical"}]


@pytest.mark.parametrize("mark", ["secret", "invisible"])
@pytest.mark.parametrize("memo", ["タグ:[ボス]", "エルフ 武士"])
def test_a_secret_piece_is_not_shown(group, mark, memo):
    bring(group, piece(memo=memo, **{mark: True}))
    assert "kawa" in group.state.units
    assert "kawa" not in group.log("ann") + json.dumps(
        group.game.table.ruleset.report(group.state, group.viewer("ann"))
    )


@pytest.mark.parametrize(
    "line", ["2LH+4 〈知覚〉", "２ＬＨ＋４＞＝０　《知覚値》", "2lh+{目}+1 <Perception>", "4+2D 知覚判定"]
)
def test_a_check_is_read_in_any_brackets(line):
    assert only(converted(piece({"目": "3"}, commands=line))["units"])["perception"] == "4+2D"


@pytest.mark.parametrize(("line", "dice"), [("2LH+{命中}", 2), ("3LH+{命中}+2", 3), ("{命中}+2D", 2)])
def test_a_palettes_check_rolls_as_it_did(group, line, dice):
    bring(group, piece({"命中": "6"}, commands=f"{line} 命中判定"), by="ann")
    assert group.do("say", by="ann", text=line, dice=[2] * dice).startswith(f"Ann: {line.replace('{命中}', '6')}\n")


def test_own_params_and_counters_work_in_chat_and_on_the_sheet(group):
    bring(group, piece({"SR": "2", "口癖": "ふむ"}, {"回数": 2}), by="ann")
    assert group.do("say", by="ann", text="({SR}+1)D6 {口癖}", dice=[1, 2, 3]).endswith("ふむ\n[1,2,3] 6")
    group.do("say", by="ann", text=":回数-1 :HP-5 :SR+7")
    assert ([own.value for own in group["kawa"].own_values], group["kawa"].hp) == ([9, "ふむ", 1], 45)
    group.do("undo")
    assert ([own.value for own in group["kawa"].own_values], group["kawa"].hp) == ([2, "ふむ", 2], 50)
    assert "2 → 2" in group.do("say", by="ann", text=":回数+1")
    group.do("own_value", by="ann", unit="kawa", label="sr", value="４")
    group.do("own_value", by="ann", unit="kawa", label="口癖", remove=True)
    assert [(own.label, own.value) for own in group.open("sheet", unit="kawa").data.own_values] == [
        ("SR", 4),
        ("回数", 2),
    ]
    assert group.refused("own_value", by="bo", unit="kawa", label="SR", value=1) == "not_your_unit"


def test_an_enemys_own_values_stay_with_the_gm(group):
    bring(group, piece({"ヘイト倍率": "2"}, {"卵": 731}))
    for text in ("{卵}", ":卵-1"):
        assert "731" in group.do("say", text=text, unit="kawa")
        assert group.log("ann") == ""


@pytest.mark.parametrize(("memo", "allowed"), [("エルフ 武士", True), ("タグ:[ボス]", False)])
def test_a_player_may_show_their_own_secret_character(memo, allowed):
    finding = examine(json.dumps(piece(memo=memo, secret=True)).encode(), "piece.json")
    assert (finding.is_one_character, finding.for_its_player.is_one_character) == (False, allowed)


def test_a_character_raises_its_own_skills(group):
    bring(group, piece(memo="kawa CR2\nエルフ ー 武士 / 料理人", commands=SLASH))
    group.do("rank_up", unit="kawa", skills=["袈裟斬り"], force=True)
    assert (group["kawa"].rank, group["kawa"].skill_rank("袈裟斬り")) == (3, 2)
    assert "袈裟斬り" in [option.skill.name for option in group.open("learn", unit="kawa").data["page"].entries]


@pytest.mark.parametrize(
    ("memo", "commands", "side"),
    [
        ("ランク:2\nタグ:[自然]", "", "enemy"),
        ("", f"《噛む》_メジャー_対決（3＋2D／回避）_単体_至近_{BITE}", "enemy"),
        ("Identification Difficulty: 7", "", "enemy"),
        ("CR2", SLASH, "party"),
        ("エルフ 武士", f"《噛む》_メジャー_対決（3＋2D／回避）_単体_至近_{BITE}", "party"),
    ],
)
def test_an_enemy_is_known_by_what_only_enemies_have(memo, commands, side):
    assert only(converted(piece(memo=memo, commands=commands))["units"])["side"] == side


@pytest.mark.parametrize("line", ["2LH + 5 回避", "〈回避〉 2LH+5", "回避値：５", "Evasion 5+2D"])
def test_a_check_is_read_however_it_is_typed(line):
    assert only(converted(piece(commands=line))["units"])["evasion"] == "5+2D"


def test_a_skill_may_be_written_in_english():
    line = "《Bite》_[Melee Attack]_Major_Opposed (3+2D vs Evasion)_Single_2 Sq._1/Scene_Deal 9+2D physical damage."
    skill = only(converted(piece(commands=line))["skills"])
    assert (skill["check"], skill["range"], skill["limit"]) == ("3+2D vs Evasion", "2 Sq", "1/scene")
    assert skill["automation"] == "full"
