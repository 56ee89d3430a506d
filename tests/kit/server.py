"""A real server in a process of its own, and a client for its API."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import httpx2
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parents[2]
HOST_KEY = "the-host-key"
SETTINGS = {"host_key": HOST_KEY, "rate_limit": 0, "character_host": ""}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ENTAKU_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return inherited | {f"ENTAKU_{name.upper()}": str(value) for name, value in (SETTINGS | settings).items()}


class Server:
    def __init__(self, data_dir, port=0, command=(), **settings):
        self.data_dir, self.port, self.command = data_dir, port, command
        self.settings = settings
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115  (closed by `stop`)
        self.start()

    def launch(self, arguments, variables):
        command = [*(self.command or (sys.executable, "-m", "app")), *arguments]
        return subprocess.Popen(
            command, cwd=self.data_dir.parent, env=variables, stdout=subprocess.PIPE, stderr=self.log, text=True
        )

    def start(self):
        arguments = ["serve", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        self.process = self.launch(arguments, environment(**self.settings))
        self.host_link = next((line.strip() for line in self.process.stdout if "/host?key=" in line), None)
        assert self.host_link, f"The server did not start:\n{self.errors}"
        self.port = self.port or int(re.search(r":(\d+)/", self.host_link)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx2.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self.http.get("/healthz").raise_for_status()

    @property
    def errors(self):
        self.log.seek(0)
        return self.log.read()

    def kill(self):
        """As kill -9 does."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def stop(self):
        self.kill()
        self.http.close()
        errors = self.errors
        self.log.close()
        assert "Traceback" not in errors, errors

    def create(self, document):
        return create(self, document)


def hear(live, text):
    """Read a socket until a push holds the text. Returns all that came."""
    heard = ""
    while text not in heard:
        heard += live.recv(timeout=30)
    return heard


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


@dataclass
class Seat:
    """`site` is anything with an `http` client: a Server, or the in-process `site` fixture."""

    site: object
    table: str
    token: str
    url: str
    invite: str = ""
    invite_url: str = ""

    def post(self, **command):
        return self.site.http.post(f"/api/tables/{self.table}/commands", json=command, headers=bearer(self.token))

    def do(self, do, **fields):
        response = self.post(do=do, **fields)
        assert response.status_code == 200, response.text
        return response.json()["seq"]

    def view(self):
        return self.site.http.get(f"/api/tables/{self.table}", headers=bearer(self.token)).raise_for_status().json()

    def request(self, method, path, **arguments):
        """To one of the table's own routes, such as "dialog"."""
        headers = bearer(self.token) | arguments.pop("headers", {})
        return self.site.http.request(method, f"/tables/{self.table}/{path}", headers=headers, **arguments)

    def at(self, site):
        """The same seat, through another server."""
        return replace(self, site=site)

    def socket(self, **options):
        """The live socket of a real server."""
        address = f"ws://127.0.0.1:{self.site.port}/tables/{self.table}/live"
        return connect(address, **{"additional_headers": bearer(self.token), "proxy": None, "max_size": None} | options)

    def join(self, name, *units):
        """For the GM's seat: a player's seat at the same table."""
        body = {"name": name, "units": units}
        response = self.site.http.post(f"/api/tables/{self.table}/seats", json=body, headers=bearer(self.invite))
        assert response.status_code == 201, response.text
        return Seat(self.site, self.table, **response.json())


def create(site, document):
    """A new table, as its GM's seat."""
    response = site.http.post("/api/tables", json=document, headers=bearer(HOST_KEY))
    assert response.status_code == 201, response.text
    fields = response.json()
    return Seat(site, fields.pop("id"), **fields)


def imported(site, content):
    """The table of an exported file, as its GM's seat."""
    response = site.http.post("/tables/from-file", content=content, headers=bearer(HOST_KEY), follow_redirects=False)
    assert response.status_code == 303, response.text
    return Seat(site, response.headers["location"].rpartition("/")[2], response.cookies["entaku_seat"], "")
