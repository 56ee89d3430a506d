"""Links, cookies and headers."""

import re
import time

import pytest

from app import paths
from app.access.bodies import attachment
from tests.kit.fights import SKIRMISH
from tests.kit.server import HOST_KEY, bearer

OWN = {"Origin": "http://testserver"}
MARKUP = '<img src=x onerror="alert(1)">{0}{{7*7}}'


@pytest.fixture
def gm(site):
    return site.create(SKIRMISH)


def test_a_seats_link_signs_in_and_leaves_no_secret_in_the_address(site, gm):
    landed = site.http.get(gm.url)
    assert str(landed.url) == f"http://testserver/tables/{gm.table}"
    assert gm.token not in landed.text
    cookie = landed.history[0].headers["set-cookie"].lower()
    assert all(part in cookie for part in ("httponly", "samesite=lax", f"path=/tables/{gm.table}"))


@pytest.mark.parametrize("headers", [{}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}])
def test_a_cookie_counts_only_from_our_own_pages(site, gm, headers):
    site.http.get(gm.url)
    site.http.get("/host", params={"key": HOST_KEY})
    assert site.http.post(f"/tables/{gm.table}/commands", json={"do": "start"}, headers=headers).status_code == 403
    assert site.http.post("/tables", headers=headers).status_code == 403
    assert site.http.post(f"/tables/{gm.table}/commands", json={"do": "start"}, headers=OWN).status_code == 200


def test_pages_allow_no_inline_script_and_load_nothing_from_elsewhere(site, gm):
    for page in (site.http.get(gm.url), site.http.get(gm.invite_url), site.http.get("/host", params={"key": HOST_KEY})):
        policy = dict(part.strip().split(" ", 1) for part in page.headers["content-security-policy"].split(";"))
        assert policy["default-src"] == "'self'"
        assert "script-src" not in policy
        assert not re.search(r"<script(?![^>]* src=)|\son\w+=|(src|href)=\"(https?:)?//", page.text)


def test_the_lobby_lists_tables_to_the_host_alone(site, gm):
    assert "Skirmish" not in site.http.get("/").text
    assert "Skirmish" in site.http.get("/host", params={"key": HOST_KEY}).text


def test_a_dead_link_gets_a_page_that_says_why(site, gm):
    page = site.http.get(gm.invite_url + "x", headers={"Accept": "text/html"})
    assert (page.status_code, "Ask the GM for a new link" in page.text) == (401, True)


def test_a_form_keeps_what_was_typed_and_is_held_to_its_limit(site, gm):
    gm.join("Ana", "knight")
    page = site.http.post(gm.invite_url, data={"name": "灯 a+b=c;50%", "play": "unit:knight"}, headers=OWN)
    assert 'value="灯 a+b=c;50%"' in page.text
    page = site.http.post(gm.invite_url, data={f"field{n}": "x" * 40 for n in range(2000)}, headers=OWN)
    assert (page.status_code, "64 KB" in page.text) == (413, True)


def test_a_taken_character_brings_the_join_form_back_with_the_name(site, gm):
    gm.join("Ana", "knight")
    page = site.http.post(gm.invite_url, data={"name": "Bo", "play": "unit:knight"}, headers=OWN)
    assert page.status_code == 422
    assert 'value="Bo"' in page.text


def test_the_invite_dialog_says_when_only_this_computer_can_join(open_site):
    for host, warned in (("127.0.0.1", True), ("0.0.0.0", False)):
        dialog = open_site(host=host).create(SKIRMISH).request("POST", "dialog", json={"open": "invite"}).text
        assert ("--host 0.0.0.0" in dialog) is warned
        assert "<svg" in dialog


def test_users_text_stays_text(site):
    units = {MARKUP: {"name": MARKUP, "side": "party", "at": "A1", "hp": 5, "tags": [MARKUP]}}
    gm = site.create({"name": MARKUP, "units": units})
    pages = [site.http.get(gm.invite_url).text, site.http.get("/host", params={"key": HOST_KEY}).text]
    player = gm.join(MARKUP, MARKUP)
    gm.do("start")
    pages += [seat.request("GET", "").text for seat in (gm, player)]
    for draft in ({"open": "seats"}, {"open": "table_settings"}, {"open": "sheet", "unit": MARKUP}):
        pages.append(gm.request("POST", "dialog", json=draft).text)
    for page in pages:
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


def test_a_name_cannot_break_a_download_header():
    header = attachment('円卓"\r\nSet-Cookie: a/../b.entaku')["Content-Disposition"]
    assert header.isascii()
    assert header.count('"') == 2
    assert not {"\r", "\n", "/"} & set(header)


def test_a_table_made_in_japanese_starts_with_the_japanese_reading(site):
    site.http.get("/host", params={"key": HOST_KEY})
    page = site.http.post("/tables", data={"ruleset": "log-horizon"}, headers=OWN | {"Accept-Language": "ja"})
    table = site.hub.rooms[page.url.path.split("/")[2]].table
    assert table.ruleset.export(table.live_state)["options"]["reading"] == "japanese"


def test_the_printed_pass_signs_the_host_in_for_an_hour_and_is_no_api_key(site):
    keys = site.http.app.state.keys
    fresh, stale = keys.host_pass(time.time()), keys.host_pass(time.time() - 3601)
    assert site.http.post("/api/tables", json={}, headers=bearer(fresh)).status_code == 401
    assert site.http.get("/host", params={"key": stale}).status_code == 401
    assert "Play the demo" in site.http.get("/host", params={"key": fresh}).text


def test_no_script_nests_template_literals_which_the_minifier_would_garble():
    scripts = list((paths.STATIC / "js").rglob("*.js"))
    assert scripts
    assert [file.name for file in scripts if re.search(r"\$\{[^}\n]*`", file.read_text(encoding="utf-8"))] == []
