"""Sharing over the internet, with a stand-in for cloudflared."""

import asyncio
import json
import re
import sys
import time
from types import SimpleNamespace

import httpx2
import psutil
import pytest
from websockets.sync.client import connect

from app.access import limits, tunnel
from tests.kit import cloudflared
from tests.kit.fights import SKIRMISH
from tests.kit.loops import run
from tests.kit.server import HOST_KEY, bearer, hear

DISGUISE = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "http"}


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", cloudflared.install(tmp_path / "bin"))
    return tmp_path / "bin"


def running(stand_in):
    found = SimpleNamespace(**json.loads((stand_in / "running.json").read_text()))
    found.process = psutil.Process(found.pid)
    return found


def ends(process):
    for _ in range(200):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def invite_dialog(gm):
    return gm.request("POST", "dialog", json={"open": "invite"}, headers={"Origin": gm.site.url}).text


def test_an_evening_through_the_tunnel(stand_in, start_server):
    server = start_server(trusted_proxies="*")
    gm, host = server.create(SKIRMISH), bearer(HOST_KEY)
    assert "Share over the internet" not in invite_dialog(gm)
    assert server.http.post("/share/start", headers=bearer(gm.token)).status_code == 401
    server.http.get(server.host_link)
    assert "Share over the internet" in invite_dialog(gm)
    assert not (stand_in / "running.json").exists()

    with gm.socket() as live:
        server.http.post("/share/start", headers=host).raise_for_status()
        hear(live, 'data-sharing="open"')
        first = running(stand_in)
        join = f"/tables/{gm.table}/join/{gm.invite}"
        assert first.address + join in invite_dialog(gm)

        with httpx2.Client(base_url=f"http://127.0.0.1:{first.port}", headers=DISGUISE, trust_env=False) as far:
            assert "Host key" in far.get("/").text
            assert far.post("/share/stop", headers={"Origin": first.address}).status_code == 401
            form = {"name": "Ana", "play": "unit:knight"}
            assert far.post(join, data=form, headers={"Origin": "http://localhost"}).status_code == 403
            cookie = far.post(join, data=form, headers={"Origin": first.address}).headers["set-cookie"]
            assert "Secure" in cookie
            seat = {"Cookie": cookie.partition(";")[0]}
            address = f"ws://127.0.0.1:{first.port}/tables/{gm.table}/live"
            with connect(address, origin=first.address, additional_headers=seat, proxy=None, max_size=None) as player:
                assert "data-sharing" not in hear(player, "Ana")

            # Neither a new sender's address for each guess, nor the host's own, is believed.
            guesses = [
                far.get("/host?key=wrong", headers={"X-Forwarded-For": f"127.0.0.{number}"}).status_code
                for number in range(1, 2 * limits.WRONG_HOST_KEYS_A_MINUTE)
            ]
            assert (guesses[0], guesses[-1]) == (401, 429)
            assert server.http.get(f"/host?key={HOST_KEY}").status_code == 303
            assert far.get(f"/tables/{gm.table}", headers=seat).status_code == 200

        first.process.kill()
        hear(live, "The tunnel has dropped")
        assert first.address not in invite_dialog(gm)
        assert server.http.get(f"http://127.0.0.1:{first.gate}/").status_code == 503

        server.http.post("/share/start", headers=host)
        hear(live, 'data-sharing="open"')
        second = running(stand_in)
        assert second.address + join in invite_dialog(gm)
        server.http.post("/share/stop", headers=host)
        assert ends(second.process)


def test_the_flag_shares_and_the_tunnel_ends_with_a_server_that_is_killed(stand_in, start_server):
    server = start_server(command=(sys.executable, "-m", "app", "--share"))
    printed = next(line for line in server.process.stdout if "trycloudflare" in line)
    program = running(stand_in)
    assert printed.strip() == program.address
    server.kill()
    assert ends(program.process)


async def until(shared, state):
    async with asyncio.timeout(20):
        while shared.state != state:
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("mode", "state", "cause"),
    [("fail", "failed", "^failed to request"), ("silent", "failed", "^$"), ("", "missing", "^$")],
)
def test_no_address_is_told_with_its_cause(stand_in, monkeypatch, mode, state, cause):
    (stand_in / "mode").write_text(mode)
    if mode == "silent":
        monkeypatch.setattr(tunnel, "PATIENCE_SECONDS", 0.2)
    if not mode:
        (stand_in / "cloudflared").unlink()

    async def share():
        shared = tunnel.Tunnel(("127.0.0.1", 1))
        shared.start()
        await until(shared, state)
        assert not shared.address
        assert re.search(cause, shared.cause)
        await shared.stop()

    run(share())


def test_a_lost_connection_keeps_its_address_while_the_program_tries_again(stand_in):
    async def share():
        shared = tunnel.Tunnel(("127.0.0.1", 1))
        shared.start()
        await until(shared, "open")
        while not (stand_in / "say").exists():
            await asyncio.sleep(0.01)
        for line, state in (("Retrying connection in up to 1s", "retrying"), ("Registered tunnel connection", "open")):
            with (stand_in / "say").open("a") as file:
                print("x" * 100_000, line, sep="\n", file=file)
            await until(shared, state)
            assert shared.address == running(stand_in).address
        await shared.stop()

    run(share())
