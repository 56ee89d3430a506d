"""Every route, walked by those who should not get in. A new route is walked without being listed."""

import re

import pytest

from app.routes.table import DIALOGS
from app.server import ROUTERS
from tests.kit.fights import SKIRMISH, upload_picture
from tests.kit.server import bearer

OPEN_TO_ALL = {"GET /", "GET /healthz", "POST /language"}
GM_DIALOGS = {"invite", "table_settings", "dice", "map", "scenes", "export_scene"}
NOT_FOR_PLAYERS = {
    "POST /api/tables",
    "POST /api/tables/{table_id}/seats",
    "GET /host",
    "POST /host",
    "POST /tables",
    "POST /tables/from-file",
    "POST /tables/{table_id}/open",
    "POST /tables/{table_id}/delete",
    "GET /tables/{table_id}/export",
    "GET /tables/{table_id}/join/{invite}",
    "POST /tables/{table_id}/join/{invite}",
    "GET /tables/{table_id}/seat/{secret}",
    "POST /tables/{table_id}/seats/{seat}/link",
    "POST /tables/{table_id}/map/file",
    "POST /tables/{table_id}/map/scene",
}


def routes():
    found = [
        f"{method} {route.path}"
        for router in ROUTERS
        for route in router.routes
        for method in getattr(route, "methods", ())
    ]
    assert set(found) >= NOT_FOR_PLAYERS | OPEN_TO_ALL
    return found


def walk(site, gm, headers):
    values = {"table_id": gm.table, "seat": "gm", "upload_id": upload_picture(gm).partition("/")[2]}
    before = gm.view()
    answers = {}
    for route in routes():
        method, path = route.split()
        path = re.sub(r"\{(\w+)[^}]*\}", lambda hole: values.get(hole[1], "1"), path)
        answers[route] = site.http.request(
            method, path, json={"do": "undo"}, headers=headers | {"Origin": "http://testserver"}
        )
    assert gm.view() == before
    assert not [route for route, answer in answers.items() if "8317" in answer.text or "Lurker" in answer.text]
    return {route: answer.status_code for route, answer in answers.items()}


@pytest.mark.parametrize("who", ["a stranger", "another table's player", "another table's GM"])
def test_an_outsider_gets_nothing(site, who):
    gm, other = site.create(SKIRMISH), site.create(SKIRMISH)
    secrets = {"another table's player": other.join("Ana", "knight").token, "another table's GM": other.token}
    statuses = walk(site, gm, bearer(secrets[who]) if who in secrets else {})
    assert {route for route, status in statuses.items() if status not in (401, 403)} == OPEN_TO_ALL


def test_a_player_gets_nothing_of_the_gms_or_the_hosts(site):
    gm = site.create(SKIRMISH)
    player = gm.join("Ana", "knight")
    statuses = walk(site, gm, bearer(player.token))
    assert {statuses[route] for route in NOT_FOR_PLAYERS} <= {401, 403}
    assert max(statuses.values()) < 500
    for name in DIALOGS:
        answer = player.request("POST", "dialog", json={"open": name})
        assert answer.status_code == 403 if name in GM_DIALOGS else answer.status_code < 500, name
        assert not [secret for secret in ("8317", "Lurker", gm.invite, gm.token) if secret in answer.text], name
