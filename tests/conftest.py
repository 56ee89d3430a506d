import os
from functools import partial
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from hypothesis import settings

from app.server import create_app
from app.settings import Settings
from tests.kit import browser as browsers
from tests.kit.server import SETTINGS, Server, create

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI everything is installed, so a skipped test is one that silently stopped running."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Skipped under CI: {report.longrepr[-1]}"
    return report


@pytest.fixture
def site(tmp_path):
    """The app in this process, on a new SQLite database: `site.http`, and `site.create(document)` for a GM's seat."""
    with TestClient(create_app(Settings(data_dir=tmp_path, database_url="", public_url="", **SETTINGS))) as http:
        site = SimpleNamespace(http=http, data_dir=tmp_path)
        site.create = partial(create, site)
        yield site


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for all the tests that do not stop it. Its library is shared between them."""
    running = Server(tmp_path_factory.mktemp("server"))
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts real servers for one test, which may kill them: start_server(rate_limit=5)."""
    started = []

    def start(data_dir=tmp_path / "data", **options):
        started.append(Server(data_dir, **options))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture(scope="session")
def browser():
    if browsers.find_chromium() is None:
        pytest.skip("Browser tests need Chromium on PATH, or its path in ENTAKU_CHROMIUM.")
    with browsers.chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """visit(url, phone=False, language="en") opens a page as one more person."""
    visitors = browsers.Visitors(browser)
    yield visitors
    visitors.close()
    assert not visitors.faults
