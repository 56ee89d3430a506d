"""Behind a real nginx, under a sub-path and over HTTPS, with the configuration that the manual gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.kit.browser import join, live, send
from tests.kit.fights import SKIRMISH
from tests.kit.server import ROOT, free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="These tests need nginx and openssl.")

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
    server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location} }}
}}
"""


@pytest.fixture
def proxied(start_server, tmp_path):
    port = free_port()
    server = start_server(port=free_port(), public_url=f"https://127.0.0.1:{port}/entaku/")
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.DOTALL)[1]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"]
    subprocess.run(["openssl", "req", "-x509", *key, "-out", "cert.pem", "-subj", "/CN=test"], cwd=tmp_path, check=True)

    @contextmanager
    def nginx(edit=str):
        text = CONFIGURATION.format(port=port, location=edit(location).replace(":8000", f":{server.port}"))
        (tmp_path / "nginx.conf").write_text(text)
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                while process.poll() is None and not listening(port):
                    server.http.get("/healthz")
                yield server
            finally:
                process.kill()

    return nginx


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_table_is_played_under_a_sub_path_over_https(proxied, visit):
    with proxied() as server:
        gm = visit(server.host_link, fresh=True, ignore_https_errors=True)
        failed = []
        gm.on("response", lambda response: response.status >= 400 and failed.append(response.url))
        gm.get_by_role("button", name="Play the demo").first.click()
        live(gm)
        gm.get_by_role("button", name="Invite", exact=True).click()
        invite = gm.get_by_label("Invite link").input_value()
        assert invite.startswith(server.settings["public_url"] + "tables/")
        player = join(visit, invite, "Ana", "Just watch", fresh=True, ignore_https_errors=True)
        gm.keyboard.press("Escape")
        send(gm, gm.locator('#actions [data-act*=\'"do":"start"\']'))
        expect(player.locator("#heading")).to_contain_text("Round 1")
        assert not failed
        assert all(cookie["secure"] and cookie["path"].startswith("/entaku/") for cookie in gm.context.cookies())


def test_a_proxy_that_drops_upgrades_is_named_as_the_likely_cause(proxied, visit):
    with proxied(lambda location: re.sub(r".*(Upgrade|Connection).*\n", "", location)) as server:
        page = visit("about:blank", fresh=True, ignore_https_errors=True)
        page.goto(server.create(SKIRMISH).url)
        expect(page.locator("#connection")).to_contain_text("does not pass WebSocket upgrades")
