"""A crowded scene's budget is several seconds, so other tables must not wait for its views."""

import asyncio

import pytest

from engine.core import budgets, limits
from engine.table import scenes
from engine.table.state import FIRST_SCENE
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


CROWD = {"units": {f"u{number}": {"hp": 9, "at": "A1"} for number in range(limits.CROWD + 1)}}
DIALOGS = "seats keys sheets scenes map portals story read_aloud autopilot play_again trial replays"


@pytest.fixture
def on_the_loop(monkeypatch):
    """The names of the jobs that the rules have done for a crowd on the event loop."""
    seen, within = set(), budgets.within

    def watched(most, job, *args):
        if is_on_the_loop() and hasattr(args[0], "units") and budgets.is_crowd(args[0]):
            seen.add(job.__name__)
        return within(most, job, *args)

    monkeypatch.setattr(budgets, "within", watched)
    return seen


def test_a_crowd_in_a_scene_that_the_party_is_not_in_stays_off_the_event_loop(site, on_the_loop):
    gm = site.create({})
    address, headers = f"/tables/{gm.table}", bearer(gm.token)
    scene = scenes.id_at(site.http.post(f"{address}/map/scene", json=CROWD, headers=headers).json()["seq"])
    gm.do("open_scene", id=scene)
    with site.http.websocket_connect(f"{address}/live", headers=headers) as socket:
        socket.receive_text()
        gm.do("place", unit="u0", at="B2")
        assert "B2" in socket.receive_text()
    gm.do("open_scene", id=FIRST_SCENE)
    gm.do("place", unit="u0", at="C3", scene=scene)
    for draft in ({"open": "scenes"}, {"open": "export_scene", "id": scene}):
        site.http.post(f"{address}/dialog", json=draft, headers=headers).raise_for_status()
    gm.do("bring_party", id=scene)
    assert gm.view()["units"]["u0"]["at"] == "C3"
    assert on_the_loop == set()


def test_no_route_asks_the_rules_about_a_crowd_on_the_event_loop(site, on_the_loop):
    gm = site.create({"units": CROWD["units"] | {"hero": {"side": "party", "hp": 9, "at": "B2"}}})
    address, headers = f"/tables/{gm.table}", bearer(gm.token)
    site.http.get(f"{address}/join/{gm.invite}").raise_for_status()
    gm.join("Mio", "hero")
    gm.do("start")
    drafts = [{"open": name} for name in DIALOGS.split()] + [
        {"open": name, "unit": "u0"} for name in ("look", "palette")
    ]
    for draft in drafts:
        site.http.post(f"{address}/dialog", json=draft, headers=headers).raise_for_status()
    for path in ("more", "plan", "map/ping"):
        site.http.post(f"{address}/{path}", json={"at": "A1"}, headers=headers).raise_for_status()
    site.http.get(f"{address}/palette?unit=u0", headers=headers).raise_for_status()
    gm.do("autopilot", mode="automatic")
    with site.http.websocket_connect(f"{address}/live", headers=headers) as socket:
        socket.receive_text()
    assert on_the_loop == set()
