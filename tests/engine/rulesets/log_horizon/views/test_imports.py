"""The Import dialog's routes, the library, and a local stand-in for the official database."""

import gzip
import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from app.features.imports import links
from engine.core.errors import Refusal
from tests.engine.formats.test_uvtt import uvtt
from tests.engine.rulesets.log_horizon.importers.samples import CHARACTER, ENEMY, SKILL
from tests.kit.pages import acts

TABLE = {"units": {"mio": {"side": "party", "at": "A1", "hp": 10}}}
OFFICIAL = {
    "/lhz/ij/31.json": json.dumps(ENEMY).encode(),
    # Larger than one record may be.
    "/lhz/api/skills.json": json.dumps({"skills": [SKILL]}).encode() + b" " * links.BYTES,
}


def send(seat, data, path="import", **query):
    body = data if isinstance(data, str) else json.dumps(data)
    return seat.request("POST", path, content=body.encode(), params=query)


def allow(gm):
    gm.do(**next(act for act in acts(gm.request("POST", "dialog", json={"open": "requests"}).text) if act.get("allow")))


@pytest.fixture(scope="module")
def stand_in():
    release, asked = threading.Event(), []

    class Database(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            number = self.path.removeprefix("/lhz/api/").removesuffix(".json")
            if self.path in OFFICIAL:
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + OFFICIAL[self.path])
                return
            if number == "5":
                release.wait(10)
                return
            if number == "7":
                return
            if number == "8":
                with suppress(OSError):
                    self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
                    while not release.wait(0.01):
                        self.wfile.write(b" ")
                return
            if number == "9":
                packed = gzip.compress(b" " * 4 * links.BYTES)
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + packed)
                return
            bodies = {"4242": json.dumps(CHARACTER).encode(), "2": b"{}", "3": b" " * (links.BYTES + 1)}
            self.send_response(302 if number == "4" else 200)
            self.send_header("Location", "/lhz/api/4242.json")
            self.end_headers()
            self.wfile.write(bodies.get(number, b"<html>Down for maintenance</html>"))

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Database)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}", asked
    release.set()
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    "text",
    [
        "４２４２",
        " id=4242\n",
        "https://example.invalid/lhz/pc?id=4242",
        "example.invalid/lhz/pc_status?id=4242#top",
        "http://example.invalid/lhz/sheets/4242.html",
    ],
)
def test_only_the_number_is_taken_from_a_link(text):
    assert links.link_in(text).path == "/lhz/api/4242.json"


def test_another_kind_of_link_is_refused():
    with pytest.raises(Refusal, match="not a link to a character"):
        links.link_in("https://example.invalid/files/4242")


def test_a_link_is_fetched_from_the_configured_host(open_site, stand_in):
    host, asked = stand_in
    gm = open_site(character_host=host).create(TABLE)
    player = gm.join("Aki")
    assert "The GM has your request" in send(player, "https://example.invalid/lhz/pc?id=4242").text
    allow(gm)
    assert asked[-1] == "/lhz/api/4242.json"
    assert player.view()["units"]["pc_4242"]["max_hp"] == 88


def test_a_failed_fetch_says_how_to_save_the_file(open_site, stand_in, monkeypatch):
    host, asked = stand_in
    gm = open_site(character_host=host).create(TABLE)
    causes = {"2": "no public character", "3": "too large", "4": "did not answer with", "6": "did not answer with"}
    causes |= {"7": "could not be reached", "9": "too large", "5": "in time", "8": "in time"}
    for number, cause in causes.items():
        monkeypatch.setattr(links, "SECONDS", 0.1 if cause == "in time" else 10)
        page = send(gm, number, "import/preview").text
        assert cause in page
        assert f"Open {host}/lhz/api/{number}.json in your browser" in page
        assert cause == "in time" or asked[-1] == f"/lhz/api/{number}.json", "a redirect was followed"


@pytest.mark.parametrize("link", ["https://example.invalid/lhz/i?id=31", "example.invalid/lhz/ij/31.json"])
def test_the_gm_alone_fetches_an_enemy_by_its_link(open_site, stand_in, link):
    host, asked = stand_in
    gm = open_site(character_host=host).create(TABLE)
    asked.clear()
    assert (send(gm.join("Aki"), link).status_code, asked) == (403, [])
    assert send(gm, link, place="true").status_code == 200
    assert ENEMY["name"] in [unit["name"] for unit in gm.view()["units"].values()]


def test_a_list_is_fetched_by_its_link_or_its_name(open_site, stand_in):
    gm = open_site(character_host=stand_in[0]).create(TABLE)
    assert SKILL["name"] in send(gm, "https://example.invalid/lhz/api/skills.json", "import/preview").text
    assert send(gm, "", "import/official", name="skills").content == OFFICIAL["/lhz/api/skills.json"]
    assert "did not answer with the list" in send(gm, "", "import/official", name="items").json()["message"]
    assert "is not one of" in send(gm, "", "import/official", name="4242").json()["message"]
    assert send(gm.join("Aki"), "", "import/official", name="skills").status_code == 403


@pytest.mark.parametrize(("windows", "drawn"), [("true", "map-window"), ("false", "data-open")])
def test_the_gm_says_whether_a_maps_open_portals_are_windows(site, windows, drawn):
    gm, file = site.create(TABLE), uvtt(doors=[[(2, 1), (2, 2)]], closed=False)
    assert "doors or windows" in send(gm, file, "import/preview").text
    assert send(gm, file, windows=windows).status_code == 200
    assert {"map-window", "data-open"} & set(re.findall(r"[\w-]+", gm.request("GET", "").text)) == {drawn}


def test_with_no_host_nothing_is_fetched(site):
    assert "does not fetch links" in send(site.create(TABLE), "4242", "import/preview").text


def test_a_preview_changes_nothing_and_keeps_text_as_text(site):
    gm = site.create(TABLE)
    before = gm.view()
    page = send(
        gm, [ENEMY | {"name": "<b>像</b>"}, ENEMY | {"id": 2, "name": "欠片", "hit_point": None}], "import/preview"
    )
    assert "&lt;b&gt;像" in page.text
    assert "<b>欠片</b> hit_point: is missing" in page.text
    assert gm.view() == before


def test_the_library_is_shared_and_a_second_import_finds_the_first(site):
    assert send(site.create(TABLE), {"skills": [SKILL]}).status_code == 200
    assert "Updated <b>1</b>" in send(site.create(TABLE), {"skills": [SKILL | {"range": "2Sq"}]}).text


def test_a_player_imports_one_character_and_controls_it(site):
    gm = site.create(TABLE)
    player, other = gm.join("Aki"), gm.join("Bo")
    assert [send(player, data).status_code for data in (ENEMY, {"skills": [SKILL]}, CHARACTER)] == [403, 403, 200]
    allow(gm)
    player.do("place", unit="pc_4242", at="C3")
    assert send(other, CHARACTER).status_code == 403
    assert player.post(do="import", units={"rat": {"hp": 1}}).status_code == 403


def test_the_preview_warns_of_losses_and_offers_a_new_character(site):
    gm = site.create(TABLE)
    send(gm, CHARACTER)
    gm.do("set", unit="pc_4242", rank=3)
    page = send(gm, CHARACTER, "import/preview").text
    assert "Rank: 3 → 2" in page and "Add as a new character" in page
    send(gm, CHARACTER, as_new="true")
    assert [unit["rank"] for unit in gm.view()["units"].values()] == [0, 3, 2]


def test_an_encounter_file_becomes_a_scene(site):
    gm = site.create(TABLE)
    assert "new scene" in send(gm, 'name = "Cellar"\n[units.rat]\nhp = 5').text
    assert "Cellar" in gm.request("POST", "dialog", json={"open": "scenes"}).text


def test_a_template_is_a_download(site):
    response = site.create(TABLE).request("POST", "dialog", json={"open": "import_template", "kind": "items"})
    assert "items.csv" in response.headers["content-disposition"]
    assert response.content.startswith(b"\xef\xbb\xbfName,Type,Rank,Price")


def test_a_character_exported_from_one_table_is_imported_at_another(site):
    gm = site.create(TABLE)
    send(gm, CHARACTER)
    exported = gm.request("POST", "dialog", json={"open": "export_character", "unit": "pc_4242"}).text
    other = site.create(TABLE)
    player = other.join("Aki")
    assert "Entaku character" in send(player, exported).text
    allow(other)
    assert [unit["max_hp"] for unit in player.view()["units"].values() if unit["name"] == "灯台守"] == [88]
