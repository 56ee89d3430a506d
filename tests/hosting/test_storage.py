"""The journal, on both databases."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from app import paths
from app.storage import appender, formats
from app.storage.database import StorageError
from engine.core import limits
from engine.core.errors import Refusal
from tests.kit.fights import SKIRMISH, finish, pause_on_cover


@pytest.fixture
def restart(open_site, database_url):
    return lambda: open_site(database_url=database_url)


def sql(site, statement):
    with site.hub.database.engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def test_an_attack_is_covered_after_a_restart_with_its_prompt_open(restart):
    gm = restart().create(SKIRMISH)
    monk = gm.join("Ana", "monk")
    prompt, before = pause_on_cover(gm), monk.view()
    monk = monk.at(restart())
    assert monk.view() == before
    monk.do("answer", prompt=prompt["id"], choose="cover")
    assert {unit: finish(gm.at(monk.site))[unit]["hp"] for unit in ("knight", "monk")} == {"knight": 60, "monk": 40}


def test_undo_and_command_ids_survive_a_restart_and_a_checkpoint(restart, monkeypatch):
    monkeypatch.setattr(appender, "CHECKPOINT_EVERY", 4)
    gm = restart().create(SKIRMISH)
    seqs = [gm.do("set", unit="monk", hp=hp, command_id=hp) for hp in range(1, 10)]
    gm = gm.at(restart())
    assert gm.do("set", unit="monk", hp=3, command_id=3) == seqs[2]
    for hp in (8, 7, 6):
        gm.do("undo")
        assert gm.view()["units"]["monk"]["hp"] == hp
    assert len(sql(gm.site, "SELECT seq FROM checkpoints")) == 4


def test_an_entry_holds_only_the_records_that_changed(restart):
    gm = restart().create(SKIRMISH)
    seq = gm.do("set", unit="monk", hp=5)
    (written,) = gm.site.hub.rooms[gm.table].journal.written_after(seq - 1, 1)
    assert set(written.changes) == {"history", "history/1", "party/units/monk"}


def test_a_rename_and_the_library_reach_their_rows(restart):
    gm = restart().create(SKIRMISH)
    hub = gm.site.hub
    table = hub.rooms[gm.table].table
    renamed = replace(table, settings=replace(table.settings, name="100%s?"))
    for seq, shelved in ((50, {"a": {"n": 1}, "b": {"n": 1}}), (51, {"a": {"n": 2}, "b": None})):
        shelved = {("skills", key): document for key, document in shelved.items()}
        gm.site.http.portal.call(hub.append, appender.NewEntry(gm.table, seq, table, renamed, shelved=shelved))
    assert sql(gm.site, "SELECT name FROM game_tables") == [("100%s?",)]
    assert sql(gm.site, "SELECT kind, id, document FROM library") == [("skills", "a", '{"n": 2}')]


def test_any_text_is_stored_as_it_was_typed(restart):
    name = "円卓 🎲 \0 '; DROP TABLE entries; -- %s ?"
    gm = restart().create(SKIRMISH | {"name": name})
    player = gm.join(name)
    gm.do("say", text=name, command_id=name)
    assert player.at(restart()).view()["seat"]["name"] == name


def test_a_command_whose_result_could_not_be_read_back_is_refused(open_site):
    gm = open_site().create(SKIRMISH)

    def inflate(table, _):
        state = table.live_state
        monk = replace(state.units["monk"], figures=state.units["monk"].figures.but(initiative=limits.NUMBER + 1))
        return table.with_state(table.live, state.with_unit(monk))

    before = gm.view()
    with pytest.raises(Refusal, match="initiative: must be at most 1000000"):
        gm.site.http.portal.call(gm.site.hub.rooms[gm.table].change, "gm", inflate, {"do": "inflate"})
    assert gm.view() == gm.at(open_site()).view() == before


def test_commits_are_synced(restart):
    site = restart()
    site.create(SKIRMISH)
    (held, *_) = site.hub._appender._connections
    setting, synced = ("SHOW synchronous_commit", "on") if site.hub.database.shared else ("PRAGMA synchronous", 2)
    assert held.dbapi_connection.execute(setting).fetchone() == (synced,)


def test_commits_are_synced_where_postgresql_has_turned_that_off(open_site, postgres):
    url = postgres.new_database()
    sql(open_site(database_url=url), f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    assert sql(open_site(database_url=url), "SHOW synchronous_commit") == [("on",)]


def test_the_migrations_make_what_the_models_say(restart):
    with restart().hub.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_newer_database_is_refused(restart):
    sql(restart(), "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Entaku"):
        restart()


def test_a_table_of_a_newer_format_is_refused(restart):
    gm = restart().create(SKIRMISH)
    sql(gm.site, "UPDATE checkpoints SET format = 99")
    assert gm.at(restart()).post(do="start").json()["code"] == "newer_format"


def test_an_upgrade_rewrites_old_records_once(restart, monkeypatch):
    gm = restart().create(SKIRMISH)
    gm.do("set", unit="monk", hp=5)

    def rename(records, _):
        return records | {"party/units/monk": records["party/units/monk"].replace('"Monk', '"Monk!')}

    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, rename])
    gm.at(restart()).do("set", unit="monk", hp=6)
    gm = gm.at(restart())
    assert gm.view()["units"]["monk"]["name"] == "Monk!"
    gm.do("undo")
    assert [gm.view()["units"]["monk"][field] for field in ("name", "hp")] == ["Monk!", 5]


def test_sqlite_is_backed_up_before_a_migration(open_site, tmp_path, monkeypatch):
    gm = open_site().create(SKIRMISH)
    (head,) = sql(gm.site, "SELECT version_num FROM alembic_version")[0]
    migrations = shutil.copytree(paths.MIGRATIONS, tmp_path / "migrations")
    later = f"from alembic import op\nrevision, down_revision = 'later', '{head}'\n"
    (migrations / "versions" / "later.py").write_text(later + "def upgrade(): op.execute('DELETE FROM game_tables')\n")
    monkeypatch.setattr(paths, "MIGRATIONS", migrations)
    open_site()
    (copy,) = (tmp_path / "backups").glob("before-migration-*")
    with closing(sqlite3.connect(copy)) as saved:
        assert saved.execute("SELECT id FROM game_tables").fetchall() == [(gm.table,)]


def test_a_request_that_outlasts_its_tables_stay_in_memory_reaches_those_who_came_since(site):
    gm = site.create(SKIRMISH)
    left = site.hub.rooms.pop(gm.table)
    gm.view()
    site.http.portal.call(left.run, "gm", {"do": "set", "unit": "monk", "hp": 5})
    assert gm.view()["units"]["monk"]["hp"] == 5


def test_a_full_disk_under_postgresql_gives_a_clear_refusal(open_site, postgres):
    gm = open_site(database_url=postgres.new_database()).create(SKIRMISH)
    sql(gm.site, "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
    sql(gm.site, "CREATE TRIGGER no_room AFTER INSERT ON entries EXECUTE FUNCTION fail()")
    assert gm.post(do="set", unit="monk", hp=5).json()["code"] == "disk_full"
    assert gm.view()["units"]["monk"]["hp"] == 70
    sql(gm.site, "DROP TRIGGER no_room ON entries")
    assert gm.do("set", unit="monk", hp=5) == 1


def test_an_idle_table_leaves_memory_and_comes_back(open_site):
    gm = open_site(idle_seconds=0.01).create(SKIRMISH)
    gm.do("set", unit="monk", hp=5)
    assert any(gm.site.http.get("/healthz") and not gm.site.hub.rooms for _ in range(10_000))
    assert gm.view()["units"]["monk"]["hp"] == 5
