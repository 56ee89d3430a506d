"""Our own content is read in each viewer's language, and what people type is read as they typed it."""

import html
import json
import re
import tomllib
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from app.rendering.languages import catalogue, translations
from engine.core.registry import every, find
from engine.core.shipped import CLOSE, OPEN, unmarked
from tests.kit.bot import Bot, view
from tests.kit.pages import acts
from tests.kit.server import HOST_KEY, ROOT, Seat, bearer, imported

JAPANESE = re.compile(r"[ぁ-んァ-ヶ一-龠]+")
# What a page only sends back.
COMMANDS = re.compile(r"""data-(?!expressions)[a-z]+=("[{[&][^"]*"|'[{[][^']*')|data-fact="\w+|<option [^>]*""")


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr("app.rooms.room._RANDOM", Random(1))


def hosted(site, language, path="/tables", **form):
    headers = bearer(HOST_KEY) | {"Accept-Language": language}
    answer = site.http.post(path, data=form, headers=headers, follow_redirects=False)
    site.http.cookies.clear()
    table = answer.headers["location"].rpartition("/")[2]
    invite = site.http.app.state.site.keys.invite(table, site.hub.rooms[table].table)
    return Seat(site, table, answer.cookies["entaku_seat"], "", invite)


def page(seat, language, path=""):
    return seat.request("GET", path, headers={"Accept-Language": language}).raise_for_status().text


def dialog(seat, language, **draft):
    return seat.request("POST", "dialog", json=draft, headers={"Accept-Language": language}).raise_for_status().text


def names_in(value, key=""):
    if isinstance(value, dict):
        return {name for inner_key, inner in value.items() for name in names_in(inner, inner_key)}
    if isinstance(value, list):
        return {name for inner in value for name in names_in(inner, key)}
    return {value.strip()} if key in ("name", "text", "opening", "title", "librarians") else set()


@cache
def english_names(folder):
    files = (file for file in (ROOT / "engine/rulesets" / folder).rglob("*.toml") if "definitions" not in file.parts)
    return {name for file in files if ".ja." not in file.name for name in names_in(tomllib.loads(file.read_text()))}


def foreign(sent, language, ruleset):
    lines = dict.fromkeys("".join(sent).splitlines())
    text = html.unescape(COMMANDS.sub("", "\n".join(lines))).replace("日本語", "")
    if language == "en":
        return {*JAPANESE.findall(text), *{OPEN, CLOSE}.intersection(text)}
    words = set(re.findall("[A-Za-z]+", text))
    likely = (name for name in english_names(find(ruleset).folder) if words >= set(re.findall("[A-Za-z]+", name)))
    found = (name for name in likely if name[:1].isupper() and re.search(rf"{re.escape(name)}(?![A-Za-z_-])", text))
    return {*found, *{OPEN, CLOSE}.intersection(text)}


def played(gm, player, language, commands):
    """All that both are sent while a bot presses their buttons."""
    room, sent = gm.site.hub.rooms[gm.table], []
    headers = bearer(player.token) | {"Accept-Language": language}
    with gm.site.http.websocket_connect(f"/tables/{gm.table}/live", headers=headers) as live:
        for turn in range(commands):
            game = SimpleNamespace(table=room.table, state=room.table.live_state)
            if view(game).decided:
                break
            bot = Bot(game, turn)
            viewer, command = bot.choose()
            sent += [dialog(gm if who.gm else player, language, **draft) for who, draft in bot.opened]
            (gm if viewer.gm else player).do(**command)
        gm.do("say", text="That is all.")
        while "That is all." not in (push := live.receive_text()):
            sent.append(push)
    sent += [dialog(player, language, open="sheet", unit=unit) for unit in player.view()["units"]]
    sent += [page(player, language, "log"), page(gm, language), dialog(gm, language, open="tray")]
    return [*sent, push]


@pytest.mark.parametrize(("host", "language"), [("en", "ja"), ("ja", "en")])
@pytest.mark.parametrize("ruleset", [ruleset.id for ruleset in every()])
def test_a_fight_has_no_name_of_the_hosts_language(site, ruleset, host, language):
    gm = hosted(site, host, ruleset=ruleset, demo="yes")
    player = gm.join("P", *(key for key, unit in gm.view()["units"].items() if unit["side"] == "party"))
    sent = played(gm, player, language, 20)
    sent.append(site.http.get("/", headers={"Accept-Language": language}).text)
    assert "data-fact" in "".join(sent)
    assert foreign(sent, language, ruleset) == set()


def test_the_scenario_is_told_in_each_viewers_language_and_exported_in_one(site):
    gm = hosted(site, "ja", scenario="first_evening")
    player = gm.join("P", "maren")
    for typed in ("smile", "笑顔"):
        player.do("say", unit="maren", text=f"Hello @{typed}")
        assert page(gm, "en", "log.txt").endswith("Maren: Hello\n")
    for scene in list(site.hub.rooms[gm.table].table.scenes)[:4]:
        gm.post(do="bring_party", id=scene)
        for cue in gm.view()["cues"]:
            if cue["do"] in ("read_aloud", "give_handout", "open_inquiry"):
                gm.do("fire_cue", id=cue["id"])
    for language, said in (("ja", "大きいのは噛むよ！<"), ("en", "the big ones bite!<")):
        sent = [page(player, language, "log.html"), dialog(player, language, open="handouts"), page(gm, language)]
        assert said in sent[0]
        assert foreign(sent, language, "log-horizon") == set()
    packed = gm.request("POST", "scenario", headers={"Accept-Language": "ja"}).raise_for_status().content
    assert "<title>最後の灯" in page(imported(site, packed), "en")


def names_shown(seat, language):
    return set(re.findall(r"class=unit-name [^>]*>([^<]*)<", page(seat, language)))


def test_copies_follow_the_viewer_and_a_typed_name_does_not(site):
    gm = hosted(site, "ja", demo="yes")
    gm.do("duplicate", units=["ogre"])
    assert {"関守のオーガ", "関守のオーガ B"} <= names_shown(gm, "ja")
    assert "<small>オーガ</small><b>B</b>" in page(gm, "ja")
    assert "<small>Ogre</small><b>B</b>" in page(gm, "en")
    gm.do("edit", unit="kaz", fields={"name": "Bram"})
    assert {"Bram", catalogue("ja", "log_horizon")["Bram"]} <= names_shown(gm, "ja")


@pytest.mark.parametrize("ruleset", ["ranks", "speedy", "fanwar"])
def test_a_unit_from_the_tray_follows_the_viewer(site, ruleset):
    gm = hosted(site, "en", ruleset=ruleset)
    add = next(act for act in acts(dialog(gm, "ja", open="tray")) if "preset" in act)
    gm.do(**add)
    gm.do(**add)
    name, copy = (unit["name"] for unit in gm.view()["units"].values())
    japanese = catalogue("ja", ruleset)[name]
    assert copy == f"{name} B"
    assert f"{japanese} B" in page(gm, "ja") and copy in page(gm, "en")
    gm.do(**add, name=japanese)
    assert japanese in page(gm, "en")


def test_a_built_enemy_and_a_crafted_item_follow_the_viewer(site):
    gm = hosted(site, "ja", demo="yes")
    for kind in ("Healer", "Spear", "Spear"):
        gm.do("build_enemy", type=kind)
    assert {"ヒーラー", "スピア", "スピア B"} <= names_shown(gm, "ja")
    assert {"Healer", "Spear", "Spear B"} <= names_shown(gm, "en")
    card = dialog(gm, "ja", open="crafting", item="militia_sword", prefix="smouldering")
    gm.do(**next(act for act in acts(card) if act.get("do") == "add_prize"))
    assert ">Smouldering Militia Sword<" in dialog(gm, "en", open="loot")
    assert f">くすぶる{catalogue('ja', 'log_horizon')['Militia Sword']}<" in dialog(gm, "ja", open="loot")


def test_a_solo_player_follows_the_viewer(site):
    player = hosted(site, "ja", "/solo", ruleset="log-horizon")
    assert "Player joins the table." in page(player, "en", "log.txt")
    assert "プレイヤー" in page(player, "ja", "log.txt")


def test_a_list_in_an_editor_is_shown_translated_and_keeps_the_words_that_stay(site):
    gm = hosted(site, "en", demo="yes")
    form = dialog(gm, "ja", open="edit_unit", unit="ogre")
    assert "Magic Catalyst" not in form
    key = re.search(r'name="form.(drops-\d+-tags)" value="魔触媒4"', form)[1]
    gm.do("edit", unit="ogre", form={key: "重い、魔触媒4", f"{key}-translated": "魔触媒4"})
    assert 'value="重い, Magic Catalyst 4"' in dialog(gm, "en", open="edit_unit", unit="ogre")


def test_the_japanese_notes_name_each_button_as_the_page_does():
    buttons = catalogue("ja", "log_horizon")
    for file in find("log-horizon").scenarios.glob("*/scenes/*.ja.toml"):
        english = file.with_suffix("").with_suffix(".toml").read_text("utf-8")
        # In the notes an Extra is a person, and in the catalogue a check.
        named = set(re.findall(r"\*\*(.+?)\*\*", english)).intersection(buttons) - {"Extra"}
        assert [name for name in named if f"**{buttons[name].rstrip('…')}" not in file.read_text("utf-8")] == []


def test_a_skill_keeps_a_typed_name_that_a_catalogue_has(site):
    gm = hosted(site, "en", demo="yes")
    gm.do("edit", skill="fade", form={"name": "Backpack"})
    gm.do("edit", skill="find_the_seam", form={"name": "継ぎ目", "name-translated": "継ぎ目"})
    sheet = dialog(gm, "ja", open="sheet", unit="kaz")
    assert ">Backpack<" in sheet
    assert f">{catalogue('ja', 'log_horizon')['Find the Seam']}<" in sheet


@pytest.mark.parametrize("typed", ["The Tollkeeper", *translations("ranks", "The Tollkeeper")])
def test_the_chat_knows_a_unit_in_either_language(site, typed):
    gm = hosted(site, "en", ruleset="ranks", demo="yes")
    gm.do("say", text=f"!init {typed} 8")
    assert "The Tollkeeper is on the list at 8." in page(gm, "en", "log.txt")


@pytest.mark.parametrize("ruleset", [ruleset.id for ruleset in every()])
def test_a_file_is_in_its_exporters_language_and_the_report_in_english(site, ruleset):
    gm, demo = hosted(site, "ja", ruleset=ruleset, demo="yes"), find(ruleset).demo()
    english = [unmarked(unit["name"]) for unit in demo["units"].values()]
    assert [unit["name"] for unit in gm.view()["units"].values()] == english
    scene = site.hub.rooms[gm.table].table.live
    for language in ("en", "ja"):
        file = dialog(gm, language, open="export_scene", id=scene, format="json")
        assert OPEN not in file and CLOSE not in file
        names = [unit["name"] for unit in site.create(json.loads(file)).view()["units"].values()]
        assert names == english if language == "en" else all(map(JAPANESE.search, names))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_marks_that_a_user_types_change_no_markup_and_are_not_passed_on(site, language):
    def tags(first, second):
        units = {
            name: {"name": f"{name}{mark}", "side": "party", "at": "A1", "hp": 9, "text": f"{second}x{first}"}
            for name, mark in (("a", first), ("b", second), ("c", first))
        }
        gm = site.create({"name": f"T{first}", "units": units})
        player = gm.join(f"P{first}", "a")
        for mark in (first, second, first):
            player.do("say", text=f"Hello{mark}")
        sent = [page(gm, language), page(gm, language, "log.html"), dialog(gm, language, open="sheet", unit="a")]
        everything = "".join((*sent, page(gm, language, "log.txt"), json.dumps(gm.view(), ensure_ascii=False)))
        assert OPEN not in everything and CLOSE not in everything
        return re.findall(r"</?\w+", "".join(sent))

    assert tags(OPEN, CLOSE) == tags(OPEN, "") == tags("", "")
