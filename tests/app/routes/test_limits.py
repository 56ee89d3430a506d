"""Input past a stated limit is refused, and the refusal names the limit."""

import io
import json
import socket
import zipfile

import pytest

from app.access import limits as web_limits
from engine.core import bulk, limits
from engine.core.errors import Refusal
from engine.formats.convert import convert
from engine.formats.text import parse_document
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
        ('{"notes": [' + "[]," * 300_000 + "0]}", "keys and values"),
        (dict.fromkeys(range(limits.FIELDS + 1), 0), "1000 fields"),
        ({"board": dict.fromkeys(range(limits.FIELDS + 1), 0)}, "1000 fields"),
        ({"steps": [1] * 30_000}, "values are wrong"),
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


@pytest.mark.parametrize("start", [b"GET /healthz?", b"GET /healthz HTTP/1.1\r\nCookie: "])
def test_a_header_that_never_ends_is_cut_off(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(start.ljust(web_limits.HEADER_BYTES + 1, b"a"))
        assert client.recv(100).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize(("size", "status"), [(60_000, 200), (66_000, 400)])
def test_headers_that_arrive_whole_are_held_to_the_limit_too(server, size, status):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(b"GET /healthz HTTP/1.1\r\nHost: a\r\n" + b"X: %s\r\n" % (b"a" * (size // 10)) * 10 + b"\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 %d" % status)


def test_a_long_body_is_not_taken_for_a_header(server):
    server.create(SKIRMISH | {"notes": "x" * web_limits.MB})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 5_000 + "a = 1", "32 levels"),
        ("[" + '"a" . ' * 40 + "a]", "32 levels"),
        ("a = [" + "1," * limits.TOML_VALUES + "]", "keys and values"),
    ],
    ids=["dotted", "quoted", "long"],
)
def test_toml_that_would_swell_is_refused_unread(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_document(text.encode())


def test_values_are_counted_over_a_whole_file_or_zip():
    half, packed = b"[" + b"0," * (limits.JSON_VALUES // 2) + b"0]", io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.json", half)
        archive.writestr("b.json", half)
    for data in (packed.getvalue(), b'{"a": %s}\n' % half * 2):
        with pytest.raises(Refusal, match="keys and values"):
            convert(data, "")


@pytest.mark.parametrize("form", ["a = '{}'", 'a = "\\"{}"', 'a = """\n"{}\n"""', "a = '''\n'{}'''", "# {}"])
def test_dots_in_prose_are_not_nesting(form):
    with pytest.raises(Refusal, match="32 levels"):
        bulk.check_toml(form.format("") + "\n" + "a." * 40)
    bulk.check_toml(form.format("Wait. " * 40))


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
