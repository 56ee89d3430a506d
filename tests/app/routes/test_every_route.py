"""Every route, walked by those who should not get in. A new route must be shut to them, or listed here."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from app.routes.table import DIALOGS
from tests.kit.fights import SKIRMISH, upload_picture
from tests.kit.server import bearer

OPEN_TO_ALL = {"GET /", "GET /healthz", "GET /openapi.json", "POST /language"}
GM_DIALOGS = {"invite", "table_settings", "dice", "map", "scenes", "export_scene"}
FOR_PLAYERS = {
    "GET /api/tables/{table_id}",
    "POST /api/tables/{table_id}/commands",
    "POST /api/tables/{table_id}/dialog",
    *(f"GET /tables/{{table_id}}{rest}" for rest in ("", "/", "/uploads/{upload_id}", "/map/picture", "/palette")),
    *(f"GET /tables/{{table_id}}/{rest}" for rest in ("log", "log.html", "log.txt", "replay/{fight}/picture")),
    *(f"POST /tables/{{table_id}}/{rest}" for rest in ("commands", "dialog", "more", "status", "uploads", "map/ping")),
    *(f"POST /tables/{{table_id}}/{rest}" for rest in ("import", "import/preview", "preferences")),
}


def routes(site):
    """From the application itself, with the routers inside routers."""
    every = list(iter_route_contexts(site.http.app.routes))
    # The socket's own walk is in test_live.py.
    assert [route.path for route in every if not route.methods] == ["/tables/{table_id}/live", "/static"]
    return [f"{method} {route.path}" for route in every for method in (route.methods or set()) - {"HEAD"}]


def walk(site, gm, headers):
    values = {"table_id": gm.table, "seat": "gm", "upload_id": upload_picture(gm).partition("/")[2]}
    before = gm.view()
    answers = {}
    for route in routes(site):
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
    assert {route for route, status in statuses.items() if status not in (401, 403)} <= FOR_PLAYERS | OPEN_TO_ALL
    assert statuses.keys() >= FOR_PLAYERS
    assert max(statuses.values()) < 500
    for name in DIALOGS:
        answer = player.request("POST", "dialog", json={"open": name})
        assert answer.status_code == 403 if name in GM_DIALOGS else answer.status_code < 500, name
        assert not [secret for secret in ("8317", "Lurker", gm.invite, gm.token) if secret in answer.text], name
