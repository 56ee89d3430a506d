import gc
import os
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from hypothesis import settings

from app.server import create_app
from app.settings import Settings
from tests.kit import browser as browsers
from tests.kit.forks import ForkedServer
from tests.kit.postgres import Cluster, find_postgres
from tests.kit.server import SETTINGS, create

# At its usual pace the collector spends its time walking the loaded modules and the thousands of collected tests.
gc.set_threshold(50_000, 20, 100)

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
def open_site(tmp_path):
    """Runs the app in this process, for one test: open_site(rate_limit=5)."""
    with ExitStack() as stack:

        def start(data_dir=tmp_path, **options):
            options = {"database_url": "", "public_url": ""} | SETTINGS | options
            http = stack.enter_context(TestClient(create_app(Settings(data_dir=data_dir, **options))))
            site = SimpleNamespace(http=http, data_dir=data_dir, hub=http.app.state.site.hub)
            site.create = partial(create, site)
            return site

        yield start


@pytest.fixture
def site(open_site):
    """The app on a new SQLite database: `site.http`, and `site.create(document)` for a GM's seat."""
    return open_site()


@pytest.fixture(scope="session")
def postgres():
    if find_postgres() is None:
        pytest.skip("This test needs PostgreSQL's initdb.")
    cluster = Cluster()
    yield cluster
    cluster.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Runs the test once on each database."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for all the tests that do not stop it. Its library is shared between them."""
    running = ForkedServer(tmp_path_factory.mktemp("server"))
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts real servers for one test, which may kill them: start_server(rate_limit=5)."""
    started = []

    def start(data_dir=tmp_path / "data", **options):
        started.append(ForkedServer(data_dir, **options))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture(scope="session")
def visitors():
    if browsers.find_chromium() is None:
        pytest.skip("Browser tests need Chromium on PATH, or its path in ENTAKU_CHROMIUM.")
    with browsers.chromium() as running:
        # Drawn with no GPU, animations would be most of what a test costs.
        yield browsers.Visitors(running, reduced_motion="reduce")


@pytest.fixture
def visit(visitors):
    """visit(url, phone=False, language="en") opens a page as one more person.

    Nothing moves in it, unless `reduced_motion="no-preference"` is given.
    """
    yield visitors
    faults = visitors.dismiss()
    assert not faults
