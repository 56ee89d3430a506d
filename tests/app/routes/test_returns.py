"""A player comes back in a browser that has no cookie."""

import json

import pytest
from starlette.testclient import TestClient

from app.access import tunnel
from engine.table.returns import REQUESTS_PER_SEAT
from tests.kit.fights import SKIRMISH
from tests.kit.server import HOST_KEY, bearer, imported

OWN = {"Origin": "http://testserver"}


def table_of(gm):
    return gm.site.hub.rooms[gm.table].table


def seat_of(gm, name):
    return next(seat for seat in table_of(gm).seats.values() if seat.name == name)


def ask(gm, seat):
    """From a new browser. Returns the fields of the GM's answer."""
    gm.site.http.cookies.clear()
    page = gm.site.http.post(f"{gm.invite_url}/return", data={"seat": seat.id}, headers=OWN)
    assert page.status_code == 202, page.text
    return {"seat": seat.id, "request": table_of(gm).seats[seat.id].returning[-1]}


@pytest.fixture
def gm(site):
    return site.create(SKIRMISH)


def test_a_player_has_their_seat_whispers_and_settings_back_once_let_in(site, gm):
    ana, bo = gm.join("Ana", "knight"), gm.join("Bo")
    ana.do("say", text="I pocket the ring", to=["gm"])
    ana.request("POST", "preferences", json={"values": {"entaku.chime": "off", "language": "ja"}}).raise_for_status()
    assert "Ana" in site.http.get(gm.invite_url).text

    answer = ask(gm, seat_of(gm, "Ana"))
    held = site.http.cookies["entaku_return"]
    assert site.http.get(f"/tables/{gm.table}", headers=bearer(held)).status_code == 401
    assert "asks to come back as Ana" in gm.request("GET", "").text
    assert answer["request"] not in bo.request("GET", "").text + json.dumps(bo.view())
    assert [bo.post(do=do, **answer).status_code for do in ("let_in", "turn_away")] == [403, 403]
    assert site.http.get(f"{gm.invite_url}/return").status_code == 202

    gm.do("let_in", **answer)
    page = site.http.get(f"{gm.invite_url}/return")
    assert page.url.path == f"/tables/{gm.table}"
    assert '<html lang="ja"' in page.text
    assert "entaku.chime" in page.text
    assert "I pocket the ring" in site.http.get(f"/tables/{gm.table}/log.txt").text
    assert "I pocket the ring" not in bo.request("GET", "log.txt").text
    assert len(table_of(gm).seats) == 3
    assert "entaku.chime" not in bo.request("GET", "").text


@pytest.mark.parametrize("how", ["turn_away", "let_in another", "renew_invite", "remove_seat", "cancel", "pushed out"])
def test_a_request_that_has_ended_opens_nothing(site, gm, how):
    gm.join("Ana", "knight")
    seat = seat_of(gm, "Ana")
    answer, held = ask(gm, seat), site.http.cookies["entaku_return"]
    match how:
        case "turn_away":
            gm.do(how, **answer)
            assert "not let in" in site.http.get(f"{gm.invite_url}/return").text
        case "let_in another":
            gm.do("let_in", **ask(gm, seat))
        case "renew_invite":
            gm.do(how)
        case "remove_seat":
            gm.do(how, seat=seat.id)
        case "cancel":
            site.http.post(f"{gm.invite_url}/return", headers=OWN)
        case _:
            for _ in range(REQUESTS_PER_SEAT):
                ask(gm, seat)
    assert gm.post(do="let_in", **answer).status_code == 422
    assert site.http.get(f"/tables/{gm.table}", headers=bearer(held)).status_code == 401


@pytest.mark.parametrize("seat", ["gm", "nobody"])
def test_only_a_players_seat_can_be_asked_for(site, gm, seat):
    assert site.http.post(f"{gm.invite_url}/return", data={"seat": seat}, headers=OWN).status_code == 422


def test_at_a_solo_table_the_host_answers(site):
    host = bearer(HOST_KEY)
    table = site.http.post("/solo", data={"play": "party"}, headers=host, follow_redirects=False).headers["location"]
    site.http.cookies.clear()
    room = site.hub.rooms[table.rpartition("/")[2]]
    back = f"{table}/join/{site.http.app.state.keys.invite(room.id, room.table)}/return"
    seat = list(room.table.seats)[-1]
    site.http.post(back, data={"seat": seat}, headers=OWN)
    assert "asks to come back as Player" in site.http.get(f"{table}/solo", headers=host).text
    answer = {"seat": seat, "request": room.table.seats[seat].returning[0], "let_in": "yes"}
    assert site.http.post(f"{table}/solo", data=answer, headers=OWN).status_code == 401
    site.http.post(f"{table}/solo", data=answer, headers=host).raise_for_status()
    assert site.http.get(back).url.path == table


def test_through_the_tunnel_an_imported_tables_seat_is_not_had_for_the_picking(site, gm):
    for name, unit in (("Ana", "knight"), ("Bo", "monk")):
        gm.join(name, unit).do("say", text="I pocket the ring", to=["gm"])
    gm = imported(site, gm.request("GET", "export").content)
    invite = site.http.app.state.site.keys.invite(gm.table, table_of(gm))
    join = f"/tables/{gm.table}/join/{invite}"
    far = TestClient(site.http.app, client=tunnel.VISITOR)
    far.portal = site.http.portal

    assert far.post(join, data={"name": "Eve", "play": "unit:knight"}, headers=OWN).status_code == 202
    ana = seat_of(gm, "Ana")
    assert not ana.secrets
    gm.do("let_in", seat=ana.id, request=ana.returning[0])
    far.get(f"{join}/return")
    assert "I pocket the ring" in far.get(f"/tables/{gm.table}/log.txt").text

    seat = far.post(f"/api/tables/{gm.table}/seats", json={"name": "Eve", "units": ["monk"]}, headers=bearer(invite))
    assert seat_of(gm, "Eve").units == ("monk",)
    assert "I pocket" not in far.get(f"/tables/{gm.table}/log.txt", headers=bearer(seat.json()["token"])).text
