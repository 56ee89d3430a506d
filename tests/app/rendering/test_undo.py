"""Undo says what it takes back, and undone lines look undone."""

import re

import pytest

from app.rooms.room import RECENT_ENTRIES
from tests.kit.chat import ENCOUNTER
from tests.kit.server import bearer


@pytest.fixture
def seats(site):
    gm = site.create(ENCOUNTER)
    return gm, gm.join("Ann", "mio")


def button(seat, way):
    """Its visible text, or None if it is disabled."""
    attributes, inside = re.search(f'id="{way}"(.*?)>(.*?)</button>', seat.request("GET", "").text, re.DOTALL).groups()
    return None if " disabled" in attributes else " ".join(re.sub("<.*?>", "", inside).split())


def socket(seat):
    return seat.site.http.websocket_connect(f"/tables/{seat.table}/live", headers=bearer(seat.token))


def marks(push):
    return {int(seq): way for way, seq in re.findall(r'data-(undone|redone)="(\d+)"', push)}


def struck(html):
    return {int(seq) for seq in re.findall(r'data-seq="(\d+)" role="deletion"', html)}


def test_the_buttons_name_what_they_would_do(seats):
    gm, _ = seats
    assert (button(gm, "undo"), button(gm, "redo")) == (None, None)
    gm.do("place", unit="ogre", at="B3")
    gm.do("board", walls=["A1|B1"])
    assert (button(gm, "undo"), button(gm, "redo")) == ("Undo The map is changed", None)
    gm.do("undo")
    assert (button(gm, "undo"), button(gm, "redo")) == ("Undo Ogre is moved", "Redo The map is changed")


def test_undone_lines_are_struck_out_in_pages_and_exports_until_redone(database_url, open_site, tmp_path):
    gm = open_site(tmp_path / "own", database_url=database_url).create(ENCOUNTER)
    gm.do("set", unit="mio", hp=31)
    wound = gm.do("set", unit="mio", hp=17)
    gm.do("say", text='"code":"rewound"')
    gm.do("undo")
    assert [struck(gm.request("GET", path).text) for path in (f"log?before={wound + 1}", "log.html")] == [{wound}] * 2
    assert ["17" in line for line in gm.request("GET", "log.txt").text.splitlines() if "[Undone]" in line] == [True]
    gm.do("redo")
    assert not struck(gm.request("GET", "log").text)
    assert "[Undone]" not in gm.request("GET", "log.txt").text
    gm.do("undo")
    assert struck(gm.request("GET", "log").text) == {wound}


def test_a_replay_strikes_out_what_was_undone(seats):
    gm, ann = seats
    fight = gm.do("start")
    wound = gm.do("set", unit="mio", hp=17)
    gm.do("undo")
    gm.do("end_fight")
    assert struck(ann.request("POST", "dialog", json={"open": "replay", "fight": fight, "step": 3}).text) == {wound}


@pytest.mark.parametrize("talk", [0, RECENT_ENTRIES], ids=["recent", "long ago"])
def test_a_socket_hears_only_of_undone_lines_that_its_reader_saw(seats, talk):
    gm, ann = seats
    wound, secret = gm.do("set", unit="mio", hp=17), gm.do("set", unit="spy", hp=3)
    for _ in range(talk):
        gm.do("say", text="talk")
    with socket(ann) as live:
        live.receive_text()
        gm.do("undo")
        heard = live.receive_text()
        assert not marks(heard) and "log-inbox" not in heard
        gm.do("undo")
        assert marks(live.receive_text()) == {wound: "undone"}
    for seat, undone in ((gm, (wound, secret)), (ann, (wound,))):
        with socket(seat) as reloaded:
            assert marks(reloaded.receive_text()) == dict.fromkeys(undone, "undone")
    gm.do("redo")
    with socket(ann) as reloaded:
        assert marks(reloaded.receive_text()) == {wound: "redone"}
