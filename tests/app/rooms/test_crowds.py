"""A crowded scene's budget is several seconds, so other tables must not wait for its views."""

import asyncio

import pytest

from engine.core import budgets, limits
from tests.kit.server import bearer


def is_on_the_loop():
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


@pytest.mark.parametrize(("count", "on_the_loop"), [(limits.CROWD, True), (limits.CROWD + 1, False)])
def test_only_a_crowd_is_drawn_off_the_event_loop(site, monkeypatch, count, on_the_loop):
    gm = site.create({"units": {f"u{number}": {"hp": 9, "at": "A1"} for number in range(count)}})
    seen, within = set(), budgets.within

    def watched(most, job, *args):
        seen.add((job.__name__, is_on_the_loop()))
        return within(most, job, *args)

    monkeypatch.setattr(budgets, "within", watched)
    address, headers = f"/tables/{gm.table}", bearer(gm.token)
    with site.http.websocket_connect(f"{address}/live", headers=headers) as socket:
        socket.receive_text()
        gm.do("place", unit="u0", at="B2")
        assert "B2" in socket.receive_text()
    assert gm.view()["units"]["u0"]["at"] == "B2"
    site.http.get(address, headers=headers).raise_for_status()
    site.http.post(f"{address}/dialog", json={"open": "sheet", "unit": "u0"}, headers=headers).raise_for_status()

    views = {"project", "report", "dialog"}
    assert {call for call in seen if call[0] in views} == {(view, on_the_loop) for view in views}
