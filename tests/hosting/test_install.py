"""Installed outside the checkout, it runs the same."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from engine.core.registry import every
from tests.kit.server import ROOT

pytestmark = pytest.mark.skipif(
    not (shutil.which("uv") and (ROOT / ".git").exists()), reason="These tests need uv on PATH, and a git checkout."
)


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_every_demo(source, tmp_path, start_server):
    if source == "wheel":
        uv("build", ROOT, "--out-dir", tmp_path / "dist")
    package = next((tmp_path / "dist").glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    uv("pip", "install", "--no-deps", "--python", sys.executable, "--target", tmp_path / "installed", package)
    # Without site, the checkout's editable install is not found; the dependencies are named by their folder.
    path = [str(tmp_path / "installed"), sysconfig.get_path("purelib")]
    program = f"import sys; sys.path[:0] = {path!r}; from app.cli import main; main()"
    server = start_server(command=(sys.executable, "-I", "-S", "-c", program))
    assert Path(path[0], "bin", "entaku").exists()

    server.http.get(server.host_link)
    for ruleset in every():
        form, headers = {"ruleset": ruleset.id, "demo": "yes"}, {"Origin": server.url, "Accept-Language": "ja"}
        page = server.http.post("/tables", data=form, headers=headers, follow_redirects=True).raise_for_status().text
        assert "招待" in page
        for asset in set(re.findall(r'"(/static/[^"#]+\.\w+)["#]', page)):
            server.http.get(asset).raise_for_status()
