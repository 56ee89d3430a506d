import pytest

from app.rooms import pilot


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setitem(pilot.PACES, "steady", 0)
