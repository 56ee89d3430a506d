"""The share of a bestiary of our own writing that is fully automatic, as the import report counts it."""

from pathlib import Path

from scripts import import_report
from tests.engine.rulesets.log_horizon.importers import samples
from tests.kit.checks import play_fight

LINES = [line for line in Path(__file__).with_name("bestiary.txt").read_text("utf-8").splitlines() if line[0] != "#"]


def enemy(number, lines):
    skills = []
    for index, line in enumerate(lines):
        timing, target, text = (part.strip() for part in line.lstrip("!").split("|"))
        check = "対決(6+2D/回避)" if timing.startswith("メ") else "自動成功" if target else None
        skills.append({"name": f"技{index}", "timing": timing, "role": check, "target": target, "function": text})
        skills[-1]["range"] = "至近" if "範囲" in target else "2Sq" if target not in ("", "本文") else None
    fields = {"id": number, "index_type": "エネミー", "name": f"獣{number}", "rank": "ボス", "hit_point": 200}
    return fields | {"action": 9, "fate": 3, "skills": skills}


ENEMIES = [enemy(number, LINES[start : start + 5]) for number, start in enumerate(range(0, len(LINES), 5), 1)]


def test_all_but_the_marked_texts_are_fully_automatic():
    skills = samples.converted(ENEMIES)["skills"].values()
    manual = [skill["text"] for skill in skills if skill["automation"] != "full"]
    assert manual == [line.rpartition("|")[2].strip() for line in LINES if line.startswith("!")]
    assert len(manual) / len(LINES) < 0.12


def test_the_bot_fights_with_all_of_them():
    document = samples.converted([samples.CHARACTER, *ENEMIES])
    document["units"] = {name: unit | {"at": "B2"} for name, unit in document["units"].items()}
    play_fight(document, seed=1)


def test_the_report_counts_them_and_lists_what_is_unread():
    manual = enemy(99, ["メジャー | 単体 | 対象は秘密を話す。"])
    records = list(import_report.records_of(samples.converted([*ENEMIES[-2:], manual])))
    rows = {cells[1].strip(): cells[2].strip() for cells in (line.split("|") for line in import_report.table(records))}
    assert rows["Enemy skills"] == "5 of 11 (45.5%)"
    assert rows["Bosses with every skill"] == "1 of 3 (33.3%)"
    listed = "\n".join(import_report.unread(records))
    assert "no mechanism: diagonal moves: 1" in listed
    assert "秘密" in listed
