"""Backups, and a table as a file."""

import os
import time

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.storage import snapshots
from tests.kit.fights import SKIRMISH, pause_on_cover, upload_picture
from tests.kit.server import bearer, imported


def entaku(command, file, data_dir, url="", *flags):
    arguments = [command, str(file), "--data-dir", str(data_dir), *flags]
    return CliRunner().invoke(cli, arguments, env={"ENTAKU_DATABASE_URL": url}, catch_exceptions=False)


@pytest.fixture
def backup(site, tmp_path):
    gm = site.create(SKIRMISH)
    assert entaku("backup", tmp_path / "backup", site.data_dir).exit_code == 0
    return tmp_path / "backup", gm


@pytest.mark.parametrize("into", ["sqlite", "postgresql"])
def test_a_backup_made_while_serving_restores_into_either_database(open_site, database_url, postgres, tmp_path, into):
    gm = open_site(database_url=database_url).create(SKIRMISH)
    picture, prompt = upload_picture(gm), pause_on_cover(gm)
    assert entaku("backup", tmp_path / "backup", tmp_path, database_url).exit_code == 0
    target = "" if into == "sqlite" else postgres.new_database()
    assert entaku("restore", tmp_path / "backup", tmp_path / "new", target).exit_code == 0

    restored = gm.at(open_site(tmp_path / "new", database_url=target))
    assert restored.view() == gm.view()
    assert restored.request("GET", picture).content == gm.request("GET", picture).content
    restored.join("Ana", "monk").do("answer", prompt=prompt["id"], choose="cover")


def test_restore_does_not_overwrite_unasked(backup, tmp_path):
    file, _ = backup
    assert entaku("restore", file, tmp_path / "new").exit_code == 0
    again = entaku("restore", file, tmp_path / "new")
    assert (again.exit_code, "--force" in again.stderr) == (1, True)
    assert entaku("restore", file, tmp_path / "new", "", "--force").exit_code == 0
    assert list((tmp_path / "new" / "backups").glob("before-restore-*"))


def test_restore_waits_for_the_server_to_stop(backup, start_server, database_url):
    server = start_server(database_url=database_url)
    gm = server.create(SKIRMISH)
    assert "Stop it first" in entaku("restore", backup[0], server.data_dir, database_url, "--force").stderr
    gm.do("start")


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"notes", lambda data: b""])
def test_a_damaged_backup_is_refused(backup, tmp_path, damage):
    file, gm = backup
    file.write_bytes(damage(file.read_bytes()))
    assert "damaged" in entaku("restore", file, tmp_path, "", "--force").stderr
    assert gm.view()["units"]


def test_backup_overwrites_nothing_but_a_backup(backup, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "left alone" in entaku("backup", tmp_path / "notes", tmp_path).stderr
    assert "database itself" in entaku("backup", tmp_path / "entaku.sqlite3", tmp_path).stderr
    assert "no database" in entaku("backup", tmp_path / "other", tmp_path / "mistyped").stderr
    assert entaku("backup", backup[0], tmp_path).exit_code == 0


def test_sqlite_keeps_one_backup_for_each_of_the_last_days_of_play(backup, tmp_path):
    file, folder = backup[0], tmp_path / "backups"
    folder.mkdir(exist_ok=True)
    for day in range(1, 9):
        (folder / f"daily-2020010{day}.sqlite3").touch()
        os.utime(folder / f"daily-2020010{day}.sqlite3", (1000, 1000))
    snapshots.roll(file, last_played=500)
    assert len(list(folder.iterdir())) == 8
    for _ in range(2):
        snapshots.roll(file, time.time())
    kept = sorted(folder.iterdir())
    assert [copy.name for copy in kept[:-1]] == [f"daily-2020010{day}.sqlite3" for day in range(3, 9)]
    assert entaku("restore", kept[-1], tmp_path / "new").exit_code == 0


def test_an_exported_table_opens_whole_under_new_secrets(open_site, database_url, tmp_path):
    gm = open_site(database_url=database_url).create(SKIRMISH)
    gm.site.create({"name": "Another table"})
    player = gm.join("Ana", "monk")
    picture, _ = upload_picture(gm), pause_on_cover(gm)
    exported = gm.request("GET", "export").content
    assert b"Another table" not in exported
    assert gm.site.http.app.state.keys.signing_key.encode() not in exported

    for site in (gm.site, open_site(tmp_path / "elsewhere")):
        copy = imported(site, exported)
        assert copy.view() | {"seq": 0} == gm.view() | {"seq": 0}
        assert copy.request("GET", picture).status_code == 200
        assert site.http.get(f"/api/tables/{copy.table}", headers=bearer(player.token)).status_code == 401
        copy.invite = site.http.app.state.keys.invite(copy.table, site.hub.rooms[copy.table].table)
        assert copy.join("Ana", "monk").view()["seat"] == player.view()["seat"]


def test_an_encounter_file_makes_a_table_too(site):
    assert imported(site, b'[units.rat]\nside = "enemy"\nat = "A1"\nhp = 3').view()["units"]["rat"]["hp"] == 3


def test_a_deleted_table_leaves_nothing(open_site, database_url):
    gm = open_site(database_url=database_url).create(SKIRMISH)
    upload_picture(gm)
    gm.request("POST", "delete")
    assert gm.post(do="start").status_code == 404
    with gm.site.hub.database.engine.connect() as connection:
        for table in ("game_tables", "entries", "checkpoints", "uploads"):
            assert connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar() == 0
