"""The files to double-click, and the container's."""

import re
import shutil
import subprocess

import pytest

from app.access import addresses
from app.settings import Settings
from tests.kit.fights import SKIRMISH
from tests.kit.server import ROOT, bearer


def test_compose_passes_every_setting_and_the_manual_lists_them():
    settings = {f"ENTAKU_{name.upper()}" for name in Settings.model_fields}
    assert set(re.findall(r"^\| `(ENTAKU_\w+)`", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.M)) == settings
    compose = (ROOT / "docker-compose.yml").read_text("utf-8")
    assert set(re.findall(r"^ +(ENTAKU_\w+):(?:$| \$\{\1\b)", compose, re.M)) == settings


@pytest.mark.parametrize(
    ("container", "browsed", "shown"),
    [
        (False, "localhost:8000", "172.17.0.2:8000"),
        (True, "localhost:8000", "localhost:8000"),
        (True, "172.17.0.2:8000", "localhost:8000"),
        (True, "nas.local:8000", "nas.local:8000"),
    ],
)
def test_an_invite_never_has_a_containers_own_address(open_site, monkeypatch, tmp_path, container, browsed, shown):
    monkeypatch.setattr(addresses, "CONTAINER_MARKS", [tmp_path] * container)
    monkeypatch.setattr(addresses, "_network_address", lambda: "172.17.0.2")
    site = open_site(host="0.0.0.0")
    gm = site.create(SKIRMISH)
    # The test client is in this process: the address only names the socket that the app sees.
    address, headers = f"http://172.17.0.2:8000/tables/{gm.table}/dialog", bearer(gm.token) | {"Host": browsed}
    dialog = site.http.post(address, json={"open": "invite"}, headers=headers).text
    assert f"http://{shown}/tables/" in dialog
    assert ("ENTAKU_PUBLIC_URL" in dialog) == shown.startswith("localhost")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This test needs a git checkout.")
def test_git_keeps_the_line_ends_and_the_executable_bit():
    def git(*arguments):
        return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout

    batch, command = (git("cat-file", "--filters", f":Start Entaku.{kind}") for kind in ("bat", "command"))
    assert batch.isascii()
    assert batch.count(b"\r\n") == batch.count(b"\n") > 0
    assert b"\r" not in command
    assert git("ls-files", "--stage", "Start Entaku.command").startswith(b"100755")


def test_with_too_old_a_python_the_macos_file_says_where_to_get_one_and_waits(tmp_path):
    folder, programs = tmp_path / "円卓 の folder", tmp_path / "bin"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(ROOT / "Start Entaku.command", folder)
    programs.mkdir()
    for name in ("sh", "dirname"):
        (programs / name).symlink_to(shutil.which(name))
    (programs / "python3").symlink_to(shutil.which("false"))
    ran = subprocess.run(
        [folder / "Start Entaku.command"], env={"PATH": str(programs)}, input="\n", capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "python.org/downloads" in ran.stderr
    assert "Press Return" in ran.stdout
