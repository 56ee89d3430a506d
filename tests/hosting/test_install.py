"""Installed outside the checkout, it runs the same."""

import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from engine.core.registry import every
from tests.kit.server import ROOT

pytestmark = pytest.mark.skipif(
    not (shutil.which("uv") and (ROOT / ".git").exists()), reason="These tests need uv on PATH, and a git checkout."
)


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True)


def install(package, folder):
    uv("pip", "install", "--no-deps", "--python", sys.executable, "--target", folder, package)
    assert (folder / "bin" / "entaku").exists()


def test_an_install_from_git_holds_every_file_where_the_app_looks_for_it(tmp_path):
    install(f"git+{ROOT.as_uri()}", tmp_path)
    bundled = ("templates", "static", "alembic", "translations")
    command = ["git", "ls-tree", "-rz", "--name-only", "HEAD", "app", "engine", *bundled]
    files = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0")[:-1]
    wanted = [f"app/_bundled/{file}" if file.startswith(bundled) else file for file in files]
    assert wanted and [file for file in wanted if not (tmp_path / file).is_file()] == []


def test_an_installed_wheel_serves_every_demo(tmp_path, start_server):
    uv("build", ROOT, "--out-dir", tmp_path / "dist")
    install(next((tmp_path / "dist").glob("*.whl")), tmp_path / "installed")
    # Without site, the checkout's editable install is not found; the dependencies are named by their folder.
    path = [str(tmp_path / "installed"), sysconfig.get_path("purelib")]
    program = f"import sys; sys.path[:0] = {path!r}; from app.cli import main; main()"
    server = start_server(command=(sys.executable, "-I", "-S", "-c", program))

    server.http.get(server.host_link)
    for ruleset in every():
        form, headers = {"ruleset": ruleset.id, "demo": "yes"}, {"Origin": server.url, "Accept-Language": "ja"}
        page = server.http.post("/tables", data=form, headers=headers, follow_redirects=True).raise_for_status().text
        assert "招待" in page
        for asset in set(re.findall(r'"(/static/[^"#]+\.\w+)["#]', page)):
            server.http.get(asset).raise_for_status()
