"""Crashes and a full disk."""

import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from queue import SimpleQueue
from random import Random
from types import SimpleNamespace

import httpx2
import pytest

from tests.kit.fights import SKIRMISH
from tests.kit.server import HOST_KEY, ROOT, create, environment, free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These tests need fork and prlimit.")

KILLS = 50
UNITS = ("knight", "monk")


@contextmanager
def serving(parent):
    """A server that is killed, as by kill -9, at the end of the block."""
    print("again", file=parent.stdin, flush=True)
    pid = next(int(line) for line in parent.stdout if line.strip().isdigit())
    try:
        next(line for line in parent.stdout if "/host?key=" in line)
        yield
    finally:
        os.kill(pid, signal.SIGKILL)


def count_up(gm, unit, acknowledged, progress):
    """Each command sets two values to the same number, so half of one would show."""
    with suppress(httpx2.TransportError):
        for number in range(acknowledged[unit] + 1, acknowledged[unit] + 1000):
            gm.do("set", unit=unit, hate=number, fate=number)
            acknowledged[unit] = number
            progress.put(number)


def test_fifty_kills_under_load_lose_no_acknowledged_command_and_half_apply_none(tmp_path, database_url):
    port, random = free_port(), Random(9)
    variables = environment(port=port, data_dir=tmp_path, database_url=database_url)
    command = [sys.executable, "-m", "tests.hosting.respawner"]
    with (
        subprocess.Popen(
            command, cwd=ROOT, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as parent,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http,
    ):
        with serving(parent):
            gm = create(SimpleNamespace(http=http), SKIRMISH)
        acknowledged = dict.fromkeys(UNITS, 0)
        for _ in range(KILLS):
            progress = SimpleQueue()
            with ThreadPoolExecutor() as pool, serving(parent):
                acknowledged = surviving(gm, acknowledged)
                load = [pool.submit(count_up, gm, unit, acknowledged, progress) for unit in UNITS]
                for _ in range(random.randint(1, 12)):
                    progress.get(timeout=30)
            for writer in load:
                writer.result()
        with serving(parent):
            assert sum(surviving(gm, acknowledged).values()) >= KILLS
        print("enough", file=parent.stdin)


def surviving(gm, acknowledged):
    try:
        view = gm.view()
    except httpx2.TransportError:
        # The client still held a connection to the killed server.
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
