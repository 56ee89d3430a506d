"""The command line."""

import json
import re

import pytest
from typer.testing import CliRunner

from app.cli import cli
from tests.kit.fights import SKIRMISH
from tests.kit.server import ROOT


@pytest.fixture
def play(tmp_path):
    def run(*contents):
        files = [tmp_path / f"{number}.txt" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            if content is not None:
                file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        result = CliRunner().invoke(cli, ["play", *map(str, files)], catch_exceptions=False)
        return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]

    return run


def steps(*steps):
    return SKIRMISH | {"steps": steps}


CLUB = {"do": "use", "unit": "ogre", "action": "club", "targets": ["knight"]}


def test_a_refused_step_is_listed_and_play_goes_on(play):
    status, (line,) = play(steps({"do": "start"}, {"do": "end_turn", "unit": "monk"}, CLUB | {"dice": [5, 5]}))
    assert status == 0
    assert [refusal["step"] for refusal in line["refused"]] == [2]
    assert line["units"]["knight"]["hp"] == 30


def test_dice_commands_are_listed_as_rolls(play):
    _, (line,) = play(steps({"do": "say", "text": "2LH+6>=10", "dice": [3, 4]}))
    assert line["rolls"] == [{"step": 1, "total": 13, "success": True, "critical": False, "fumble": False}]


@pytest.mark.parametrize(
    ("dice", "cause"), [([5], "too few"), ([5, 5, 5], "too many"), ([5, 7], "impossible"), ([0, 1], "impossible")]
)
def test_wrong_dice_fail_the_whole_file(play, dice, cause):
    status, (line,) = play(steps({"do": "start"}, CLUB | {"dice": dice}))
    assert status == 1
    assert "step 2" in line["error"]
    assert cause in line["error"]


def test_a_bad_file_gets_an_error_line_and_the_others_still_run(play):
    status, lines = play(b"\nname = \n", None, b"", {"ruleset": "chess"}, SKIRMISH)
    assert status == 1
    for line, cause in zip(lines, ("line 2", "No such file", "empty", "“chess” is not one of"), strict=False):
        assert cause in line["error"]
    assert lines[4]["units"]["monk"]["hp"] == 70


def test_null_counts_as_omitted(play):
    unit = {"side": "party", "at": "A1", "hp": 9}
    nulls = dict.fromkeys(("name", "speed", "Physical Defense", "tags", "statuses", "skills", "accuracy"))
    step = {"do": "set", "unit": "a", "hp": 3}
    _, (with_nulls, without, misspelt) = play(
        {"ruleset": None, "options": None, "units": {"a": unit | nulls}, "steps": [step | {"force": None}]},
        {"units": {"a": unit}, "steps": [step]},
        {"units": {"a": unit | {"sped": None}}},
    )
    assert with_nulls == without
    assert without["units"]["a"]["hp"] == 3
    assert "units.a.sped" in misspelt["error"]


def test_a_number_too_long_to_write_out_is_refused(play):
    _, (line,) = play(b"name = 0x" + b"f" * 9_000)
    assert "error" in line


def test_convert_prints_a_toml_date(tmp_path):
    (file := tmp_path / "fight.toml").write_text('ruleset = "ranks"\nnotes = 2025-01-31\n')
    assert json.loads(CliRunner().invoke(cli, ["convert", str(file)]).stdout)["notes"] == "2025-01-31"


TYPED = """Ruleset = "Log Horizon"
[Units."騎士"]
Side = " PARTY "
At = "ｂ２"
HP = "６０"
"Physical Defense" = 4
[[Steps]]
Do = "Set"
Unit = "騎士"
Hp = 7
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_file_as_people_type_and_save_it_reads_like_a_clean_one(play, encoding):
    _, (line,) = play(TYPED.replace("\n", "\r\n").encode(encoding))
    unit = line["units"]["騎士"]
    assert (unit["at"], unit["hp"], unit["max_hp"], unit["physical_defense"]) == ("B2", 7, 60, 4)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"ENTAKU_PORT": "eighty"}, "ENTAKU_PORT"),
        ({"ENTAKU_PUBLIC_URL": "example.org/entaku"}, "whole address"),
        ({"ENTAKU_DATABASE_URL": "mysql://user:hunter2@db/entaku"}, "must look like postgresql://"),
    ],
)
def test_a_bad_setting_is_explained_in_one_line(tmp_path, variables, cause):
    result = CliRunner().invoke(cli, ["--data-dir", str(tmp_path)], env=variables, catch_exceptions=False)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "hunter2" not in result.output


def test_a_taken_port_is_explained(server, tmp_path):
    result = CliRunner().invoke(cli, ["serve", "--port", str(server.port), "--data-dir", str(tmp_path)])
    assert "Choose another port" in result.stderr
    assert not [file for file in tmp_path.iterdir() if file.suffix != ".lock"]


def test_the_host_key_is_made_once_and_kept(start_server):
    server = start_server(host_key="")
    link = server.host_link
    server.restart()
    assert server.host_link == link
    assert "Play the demo" in server.http.get(link, follow_redirects=True).text


def test_the_manuals_example_prints_what_the_manual_says(play):
    page = (ROOT / "docs" / "interface.md").read_text("utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    printed = re.search(r"## `entaku play`.*?```json\n(.*?)```", page, re.DOTALL)[1]
    _, (line,) = play(example.encode())
    said = json.loads(printed)
    assert said.pop("units")["rat"].items() <= line["units"]["rat"].items()
    assert said.items() <= line.items()


def test_simulate_prints_one_line_or_a_clear_error(tmp_path):
    file, units = tmp_path / "fight.json", {"wolf": {"like": "thicket_wolf", "at": "A1"}}
    arguments = ["simulate", str(file), "--fights", "４", "--seed", "1", "--party", "Simple"]
    file.write_text(json.dumps({"units": units}))
    result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "") and "fight.json: There is no party" in result.stderr
    file.write_text(json.dumps({"units": units | {"lamb": {"side": "party", "at": "A1", "hp": 1}}}))
    result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    line = json.loads(result.stdout)
    assert (line["fights"], line["enemy_wins"], line["units"]["lamb"]["fell"], result.stderr) == (4, 4, 4, "")
    assert "must be from 1 to" in CliRunner().invoke(cli, [*arguments, "--jobs", "0"]).stderr
