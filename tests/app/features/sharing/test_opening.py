"""A scenario opens as a new table."""

import re
from dataclasses import replace
from html import unescape

from app.routes import lobby
from app.storage import catalogue
from engine.core.registry import find
from engine.core.saves import dump
from engine.core.shipped import reworded, unmarked
from tests.kit.scenarios import FILES, OWN_PAGE, scenario, send, table_at, zipped
from tests.kit.server import HOST_KEY


def test_a_scenario_becomes_a_table_with_its_party_in_the_first_scene(site):
    page = send(site, scenario())
    table = table_at(site, page)
    assert [scene.name for scene in table.scenes.values()] == ["The village", "The mill"]
    assert table.settings.name == "The Missing Flour" and "Dusk falls." in page.text
    assert table.live_state.units["ann"].at is not None
    assert table.state_in(list(table.scenes)[1]).units["rat"].hp == 12
    (letter,) = table.media.handouts
    for upload in (letter.picture, table.blurb.cover, table.scenes["1"].story.extras[0].look.portrait):
        assert site.http.get(f"{page.url.path}/uploads/{upload}").headers["content-type"] == "image/webp"
    assert catalogue.load_library(site.hub.database, "log-horizon") == {}


def test_the_hosts_language_is_laid_over_it(site):
    table = table_at(site, send(site, scenario(), **{"Accept-Language": "ja"}))
    cues = table.scenes["1"].notebook.cues
    assert (table.settings.name, table.scenes["1"].name) == ("消えた小麦粉", "村")
    assert [cue.command for cue in cues] == [{"item": "mill_key"}, {"text": "帰れ。"}, {"entry": "marsh"}]


def test_a_folder_zipped_on_windows_opens_too(site):
    files = {}
    for path, data in FILES.items():
        saved = data.replace("\n", "\r\n").encode("utf-8-sig") if isinstance(data, str) else data
        files["小麦粉\\" + path.upper().replace("/", "\\")] = saved
    assert len(table_at(site, send(site, zipped(files))).scenes) == 2


def test_a_shipped_scenario_is_such_a_folder(site, tmp_path, monkeypatch):
    for path, data in FILES.items():
        (file := tmp_path / "shipped/flour" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data.encode() if isinstance(data, str) else data)
    monkeypatch.setattr(lobby, "find", lambda name: replace(find(name), scenarios=tmp_path / "shipped"))
    site.http.get("/host", params={"key": HOST_KEY})
    monkeypatch.setattr(lobby, "every", lambda: [lobby.find("log-horizon")])
    assert "Rats, perhaps." in site.http.get("/").text
    made = site.http.post("/tables", data={"scenario": "flour"}, headers=OWN_PAGE)
    assert list(table_at(site, made).party.units) == ["ann"]
    assert site.http.post("/tables", data={"scenario": ".."}, headers=OWN_PAGE).status_code == 404


def test_a_bad_file_names_its_fault_and_changes_nothing(site):
    index = FILES["scenario.toml"]
    for content, cause in (
        (scenario()[:-40], "The zip is damaged"),
        (zipped({"room.json": "{}"}), "not a scenario"),
        (scenario({"media/tam.png": None}), "scenes/village.toml: It has no file “media/tam.png”"),
        (scenario({"media/tam.png": FILES["media/tam.png"][:90]}), "media/tam.png: That picture is damaged"),
        (scenario({"scenes/mill.toml": "units.rat.hp = 'lots'"}), "scenes/mill.toml: units.rat"),
        (scenario({"scenes/mill.toml": "ruleset = 'ranks'"}), "That file is for"),
        (scenario({"scenario.toml": "format = 2\nnovelty = 1"}), "newer Entaku"),
        (scenario({"scenario.toml": "scenes = []"}), "scenes: is missing"),
        (scenario({"scenario.toml": index + "[library.items.x]\nprice = 'dear'"}), "library.items.x.price"),
        (scenario({"scenes/mill.toml": "#" * (17 << 20)}), "at most 16 MB of text"),
        (scenario({f"media/{number}": b"" for number in range(2000)}), "more than 2000 files"),
    ):
        refused = send(site, content)
        assert refused.status_code in (413, 422) and cause in refused.text
    assert catalogue.list_tables(site.hub.database) == []


def test_the_lobby_shows_each_tables_party_and_picture_without_opening_it(site, open_site):
    send(site, scenario())
    for game in ("ranks", "fanwar", "speedy"):
        site.http.post("/tables", data={"ruleset": game, "demo": "yes"}, headers=OWN_PAGE)
    later = open_site()
    page = later.http.get("/host", params={"key": HOST_KEY}).text
    for room in site.hub.rooms.values():
        assert ", ".join(unmarked(unit.name) for unit in room.table.party.units.values()) in unescape(page)
    (picture,) = re.findall(r'"([^"]+/thumbnails/[^"]+)"', page)
    assert later.http.get(picture).headers["content-type"] == "image/webp"
    assert not later.hub.rooms
    later.http.cookies.clear()
    assert later.http.get(picture).status_code == 401


def in_english(state):
    return reworded(dump(state))


def test_the_demo_is_an_ordinary_file_that_builds_on_the_starter_content(site):
    file = find("log-horizon").scenarios.with_name("demo.toml").read_bytes()
    opened = table_at(site, send(site, file))
    played = table_at(site, site.http.post("/tables", data={"demo": "yes"}, headers=OWN_PAGE))
    assert b"like =" in file and in_english(opened.live_state) == in_english(played.live_state)
