"""Crashes and a full disk."""

import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from queue import SimpleQueue
from random import Random

import httpx2
import pytest

from tests.kit.fights import SKIRMISH
from tests.kit.length import quick_or_long
from tests.kit.server import HOST_KEY

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These tests need prlimit, and are slow without fork.")

UNITS = ("knight", "monk")


def count_up(gm, unit, acknowledged, progress):
    """Each command sets two values to the same number, so half of one would show."""
    with suppress(httpx2.TransportError):
        for number in range(acknowledged[unit] + 1, acknowledged[unit] + 1000):
            gm.do("set", unit=unit, hate=number, fate=number)
            acknowledged[unit] = number
            progress.put(number)


def test_kills_under_load_lose_no_acknowledged_command_and_half_apply_none(start_server, database_url):
    server, random = start_server(database_url=database_url), Random(9)
    gm, acknowledged = server.create(SKIRMISH), dict.fromkeys(UNITS, 0)
    # PostgreSQL itself is not killed, so it has less to prove than the file that the server writes.
    kills = quick_or_long(10, 50) if database_url else 50
    for _ in range(kills):
        progress = SimpleQueue()
        with ThreadPoolExecutor() as pool:
            load = [pool.submit(count_up, gm, unit, acknowledged, progress) for unit in UNITS]
            try:
                for _ in range(random.randint(1, 12)):
                    progress.get(timeout=30)
            finally:
                server.kill()
        for writer in load:
            writer.result()
        server.start()
        acknowledged = surviving(gm, acknowledged)
    assert sum(acknowledged.values()) >= kills


def surviving(gm, acknowledged):
    view = gm.view()
    stored = {unit: view["units"][unit]["hate"] for unit in UNITS}
    for unit in UNITS:
        # The command in flight may have been stored without its answer arriving.
        assert stored[unit] in (acknowledged[unit], acknowledged[unit] + 1)
        assert view["units"][unit]["fate"] == stored[unit]
    assert view["seq"] == sum(stored.values())
    return stored


def test_a_full_disk_gives_a_clear_refusal_and_no_damage(start_server):
    import resource

    server = start_server()
    gm = server.create(SKIRMISH)
    file = server.data_dir / "entaku.sqlite3"
    room = file.with_name(f"{file.name}-wal").stat().st_size + 50_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    answers = [gm.post(do="set", unit="monk", hate=number) for number in range(1, 40)]
    stored = sum(answer.status_code == 200 for answer in answers)
    assert (answers[-1].status_code, answers[-1].json()["code"]) == (503, "disk_full")
    assert gm.view()["units"]["monk"]["hate"] == stored

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert gm.do("set", unit="knight", hate=1) == stored + 1
    server.restart()
    assert gm.view()["units"]["monk"]["hate"] == stored
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_secrets_stay_out_of_the_servers_output(start_server):
    server = start_server()
    gm = server.create(SKIRMISH)
    player = gm.join("Ana")
    for link in (gm.url, gm.invite_url, player.url, player.url + "x"):
        server.http.get(link)
    with player.socket() as live:
        live.recv()
    server.process.terminate()
    output = server.host_link + server.process.stdout.read() + server.errors
    assert not [secret for secret in (HOST_KEY, gm.token, gm.invite, player.token) if secret in output]
