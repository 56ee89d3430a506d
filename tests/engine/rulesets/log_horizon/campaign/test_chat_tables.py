import pytest

from engine.core.errors import Refusal
from engine.rulesets.log_horizon.model.statuses import Status


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("CTRSE4+2", [3, 4], "29"),
        ("otrse32+1 the hoard", [6, 6], "153 + 400 G"),
        ("GTRS10$", [], "57"),
        ("HTRS+20", [], "20"),
        ("ESTL1-4", [1, 1], "7"),
        ("ESTL+1$17", [], "18"),
        ("ESCT5+4", [5], "7"),
        ("ＣＳＣＴ－２＄３", [], "1"),
        ("MGR 2", [5, 3], "53"),
        ("ESTL 2 + 1", [1, 1], "13"),
        ("MGR2", [5, 2], "52"),
        ("ptag for the innkeeper", [6, 1], "61"),
        ("MII", [3, 2], "32"),
        ("MII4", [6], "46"),
        ("IAT", [1, 2, 3, 4], "11, 22, 33, 44"),
        ("IATLLA", [6, 5, 3], "36, 35, 13"),
        ("ABDC", [1, 2, 3, 4, 5, 6], "11, 22, 33, 44, 55, 66"),
    ],
)
def test_a_printed_table_gives_its_row(group, text, dice, rows):
    assert f"Row {rows}. A random table with the chat command" in group.do("say", by="bo", text=text, dice=dice)


@pytest.mark.parametrize(
    ("word", "rows", "text", "dice", "result"),
    [
        ("ctrse", "20-29: A jar\n153: A crown", "CTRSE4", [1, 2], "A jar 23"),
        ("CTRSE", "20-29: A jar\n153: A crown", "CTRSE30+1", [6, 6], "A crown + 200 G 163"),
        ("CTRSE", "20-29: A jar", "CTRSE1", [1, 1], "Row 7. “Ours” does not have it yet. 7"),
        ("CTRS", "A penny\nA purse", "CTRS1", [1, 2], "A purse 8"),
        ("HLOC", "a\nb\nc\nd\ne\nf\nElbow", "HLOC", [2, 1], "Elbow 21"),
        ("ESCT", "0: Nothing\n1+: Smoke", "ESCT-3", [1], "Nothing -2"),
        ("IAT", "11-16: Shiny\n41-46: kettle", "IATAT", [2, 5], "Shiny / kettle"),
    ],
)
def test_a_random_table_supplies_the_text(group, word, rows, text, dice, result):
    group.do("save_table", name="Ours", rows=rows, command=word)
    assert group.do("say", by="bo", text=text, dice=dice).endswith(result)


def test_a_special_exhaustion_roll_costs_what_its_row_says(group):
    group.do("save_table", name="Lab", rows="0-3: Nothing\n4+: Fumes [Fatigue 15]", command="ESCT")
    group.do("say", by="ann", text="SESCT+1", dice=[3])
    assert not group["hild"].statuses
    group.do("say", by="ann", text="ESCT+1", dice=[3])
    assert group["hild"].statuses == (Status("Fatigue", 15),)


def test_the_library_rolls_such_a_table_with_its_words_dice(group):
    group.do("save_table", name="Ours", rows="7-12: A jar\n13+: A crown", command="HTRS")
    assert group.do("roll_table", entry="ours", dice=[1, 2]).endswith("A jar 8")
    with pytest.raises(Refusal, match="from 11 to 66"):
        group.do("save_table", name="Tags", rows="1: Shy\n2: Loud", command="PTAG")
    with pytest.raises(Refusal, match="already rolls Stamina"):
        group.do("save_table", name="Aches", rows="Knee", command="pct")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("MGR", "MGR1"),
        ("MGR4", "MGR1"),
        ("MII7", "MII3"),
        ("PTAG+1", "as PTAG"),
        ("ESTL", "Add a rank"),
        ("SCTRS3*2", "CTRS3"),
        ("PCT{CR}+0", "“CR” has no value"),
        ("x101 PCT1", "from 1 to 100"),
        ("sky+1D", "sky"),
    ],
)
def test_a_misspelt_table_roll_says_why(group, text, cause):
    group.do("save_table", name="Weather", rows="Rain\nFog", command="sky")
    with pytest.raises(Refusal, match=cause):
        group.do("say", text=text)


@pytest.mark.parametrize(("word", "dice", "result"), [("CTRS1", [1, 1], "39 G"), ("sky", [2], "Fog")])
def test_a_table_roll_honours_the_chats_marks(group, word, dice, result):
    group.do("save_table", name="Weather", rows="Rain\nFog", command="sky")
    group.do("say", by="ann", text=f"x2 S{word} at dawn", dice=dice * 2, tab="side")
    assert group.log("bo") == "Ann: (a secret roll)"
    group.do("reveal", by="ann", seq=len(group.game.entries) - 1)
    said, _title, *rows = group.log("bo").splitlines()
    assert said == f"Ann: x2 S{word} at dawn"
    assert [result in row for row in rows] == [True, True]
    assert all(("tab", "side") in event.data for event in group.game.entries[-1][1])

    group.do("say", by="ann", text=word, dice=dice, to="bo")
    assert group.log("bo").startswith(f"Ann whispers to Bo: {word}\n")
    assert (result in group.log("bo"), group.log("gm")) == (True, "")
