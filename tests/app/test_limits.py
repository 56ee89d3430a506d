"""Input past a stated limit is refused, and the refusal names the limit."""

import json

import pytest

from app.web import limits as web_limits
from engine import limits
from tests.kit.fights import SKIRMISH
from tests.kit.server import HOST_KEY, bearer


def create(site, body):
    content = body if isinstance(body, str | bytes) else json.dumps(body)
    return site.http.post("/api/tables", content=content, headers=bearer(HOST_KEY))


def test_a_large_request_is_refused_whether_or_not_it_declares_its_size(site):
    player = site.create(SKIRMISH).join("Ana")
    body = b" " * (web_limits.PLAYER_COMMAND_BYTES + 1)
    for content in (body, iter([body])):
        response = player.request("POST", "commands", content=content)
        assert (response.status_code, response.json()["message"]) == (413, "That is larger than the limit of 1 MB.")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"a":' * 100_000 + "1" + "}" * 100_000, "32 levels"),
        ('{"a":' * 40 + "1" + "}" * 40, "32 levels"),
        ('{"name": "\\ud800"}', "not valid JSON"),
        ('{"name": NaN}', "not valid JSON"),
        ('{"name": ' + "9" * 10_000 + "}", "not valid JSON"),
        ("[]", "Expected an object"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        ({"board": {"size": [101, 8]}}, "100"),
        ({"units": {f"u{n}": {"side": "enemy", "at": "A1"} for n in range(limits.UNITS + 1)}}, "500"),
        ({"name": "x" * 81}, "80"),
        ({"skills": {"a": {"effects": [{"damage": "1+" * 200 + "1", "type": "physical"}]}}}, "200"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_an_encounter_past_a_limit_is_refused(site, body, cause):
    response = create(site, body)
    assert response.status_code in (413, 422)
    assert cause in response.json()["message"]


def test_a_table_has_a_most_number_of_seats(site):
    gm = site.create(SKIRMISH)
    for number in range(limits.SEATS - 1):
        gm.join(f"Seat {number}")
    response = site.http.post(f"/api/tables/{gm.table}/seats", json={"name": "One more"}, headers=bearer(gm.invite))
    assert response.json()["code"] == "table_full"


def test_the_rate_limit_is_for_each_seat(open_site):
    gm = open_site(rate_limit=0.001).create(SKIRMISH)
    player = gm.join("Ana")
    assert [player.post(do="say", text="hi").status_code for _ in range(2)] == [200, 429]
    assert gm.post(do="say", text="hi").status_code == 200


def test_guessing_the_host_key_is_slowed_and_seats_play_on(site):
    gm = site.create(SKIRMISH)
    tries = range(web_limits.WRONG_HOST_KEYS_A_MINUTE * 2)
    statuses = [site.http.get("/host", params={"key": f"guess-{number}"}).status_code for number in tries]
    assert (statuses[0], 429 in statuses) == (401, True)
    gm.do("say", text="still playing")
