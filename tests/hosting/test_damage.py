"""Damaged files, a damaged database, and a database that is not this server's to use."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.storage import archives
from app.storage.database import Database, StorageError
from tests.hosting.test_archives import entaku
from tests.kit.fights import SKIRMISH, upload_picture
from tests.kit.server import HOST_KEY, ROOT, bearer, imported

RELEASED = ROOT / "tests" / "stored" / "format-1.sqlite3"


def spoilt(data):
    """Cut short, grown, and with one bit flipped: in every byte of the header, and here and there after it."""
    yield from (data[:-1], data[:-4096], data + b"\0")
    random = Random(1)
    for place in (*range(100), *random.sample(range(len(data)), 40), len(data) - 1):
        yield data[:place] + bytes([data[place] ^ 1 << random.randrange(8)]) + data[place + 1 :]


def test_any_change_to_a_backup_is_refused(site, tmp_path):
    upload_picture(site.create(SKIRMISH))
    file, target = tmp_path / "backup", tmp_path / "target.sqlite3"
    archives.back_up(site.hub.database, file)
    for data in spoilt(file.read_bytes()):
        file.write_bytes(data)
        with pytest.raises(StorageError, match="damaged"):
            archives.restore(Database.at(target), file, overwrite=True)
    assert not target.exists()


def test_any_change_to_an_exported_table_is_refused(site):
    for data in list(spoilt(site.create(SKIRMISH).request("GET", "export").content))[::4]:
        answer = site.http.post("/tables/from-file", content=data, headers=bearer(HOST_KEY))
        assert answer.status_code == 422, answer.text
    assert len(site.hub.rooms) == 1


def test_a_backup_that_was_edited_with_sqlite_is_not_taken_for_damaged(site, tmp_path):
    site.create(SKIRMISH)
    entaku("backup", tmp_path / "backup", tmp_path)
    with closing(sqlite3.connect(tmp_path / "backup")) as connection, connection:
        connection.execute("DELETE FROM server_values")
    assert entaku("restore", tmp_path / "backup", tmp_path / "new").exit_code == 0


@pytest.mark.parametrize(
    "damage",
    [
        None,
        "UPDATE entries SET events = replace(events, '{unit}', '{unis}')",
        "UPDATE entries SET events = replace(events, '\"audience\"', '\"audiencd\"')",
        "UPDATE entries SET changes = substr(changes, 2) WHERE seq = 1",
        "UPDATE entries SET at = 'x' WHERE seq = 1",
        "DELETE FROM entries WHERE seq = 1",
        "UPDATE checkpoints SET records = substr(records, 1, 50)",
        "ALTER TABLE uploads RENAME COLUMN seat TO seas",
    ],
)
def test_a_file_of_the_first_release_has_no_checksum_and_is_read_through(tmp_path, damage):
    file = shutil.copy(RELEASED, tmp_path / "backup")
    if damage is None:
        file.write_bytes(file.read_bytes()[:-1])
    else:
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(damage)
    assert "damaged" in entaku("restore", file, tmp_path / "new").stderr


def test_a_line_whose_damage_cannot_be_told_does_not_break_the_log(site, tmp_path):
    gm, file = site.create(SKIRMISH), tmp_path / "export"
    gm.do("say", text="Well met.")
    file.write_bytes(gm.request("GET", "export").content)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(
            """UPDATE entries SET events = replace(events, '"chat","data":[["s', '"chat","data":[["c')"""
        )
        assert connection.execute("""SELECT 1 FROM entries WHERE events LIKE '%"cpeaker"%'""").fetchone()
    assert "Well met." in imported(site, file.read_bytes()).request("GET", "log").text


@pytest.mark.parametrize("start", [0, 4096 * 5], ids=["header", "pages"])
def test_a_forced_restore_sets_a_damaged_database_aside(open_site, tmp_path, start):
    gm, folder = open_site().create(SKIRMISH), tmp_path / "new"
    entaku("backup", tmp_path / "backup", tmp_path)
    good = (tmp_path / "backup").read_bytes()
    broken = good[:start] + b"x" * 8192 + good[start + 8192 :]
    folder.mkdir()
    (folder / "entaku.sqlite3").write_bytes(broken)

    assert entaku("backup", tmp_path / "backup", folder).exit_code == 1
    assert (tmp_path / "backup").read_bytes() == good
    assert "--force" in entaku("restore", tmp_path / "backup", folder).stderr
    said = entaku("restore", tmp_path / "backup", folder, "", "--force").stdout
    (aside,) = (folder / "backups").glob("damaged-*.sqlite3")
    assert (aside.read_bytes(), str(aside) in said) == (broken, True)
    assert gm.at(open_site(folder)).view() == gm.view()


def test_a_second_server_is_given_the_first_ones_address_until_that_dies(start_server, tmp_path):
    server = start_server()
    arguments = ["serve", "--port", str(server.port), "--data-dir", str(server.data_dir)]
    second = CliRunner().invoke(cli, arguments, env={"ENTAKU_DATABASE_URL": ""})
    assert (second.exit_code, f"at {server.url}\n" in second.stderr) == (1, True)
    assert entaku("backup", tmp_path / "backup", server.data_dir).exit_code == 0
    assert server.url in entaku("restore", tmp_path / "backup", server.data_dir, "", "--force").stderr
    server.kill()
    assert entaku("restore", tmp_path / "backup", server.data_dir, "", "--force").exit_code == 0


def test_postgresql_in_sql_ascii_keeps_japanese_and_a_narrow_encoding_is_refused(open_site, postgres):
    url = postgres.new_database("SQL_ASCII")
    gm = open_site(database_url=url).create(SKIRMISH | {"name": "円卓"})
    gm.do("say", text="こんにちは🎲")
    again = gm.at(open_site(database_url=url))
    assert "円卓" in again.request("GET", "").text
    assert "こんにちは🎲" in str(again.site.hub.rooms[gm.table].recent[-1])
    with pytest.raises(StorageError, match="LATIN1"):
        open_site(database_url=postgres.new_database("LATIN1"))
