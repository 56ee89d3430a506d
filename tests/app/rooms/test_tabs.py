"""Each of the GM's tabs has its own scene in view."""

import json
import re

import pytest

from tests.kit.maps import FIGHT, exported, universal_vtt
from tests.kit.server import bearer

CAVE = {"name": "The Cave", "units": {"bat": {"name": "Bat", "side": "enemy", "at": "C3", "hp": 5}}}


class Tab:
    """Does as the page's script does: names its scene in each request, and turns when an answer says so."""

    def __init__(self, seat, scene="party"):
        self.seat, self.scene = seat, scene

    def request(self, method, path, **arguments):
        response = self.seat.request(method, path, headers={"Entaku-Scene": self.scene}, **arguments)
        self.scene = response.raise_for_status().headers.get("Entaku-Scene", self.scene)
        return response

    def do(self, do, **fields):
        self.request("POST", "commands", json={"do": do} | fields)

    @property
    def title(self):
        return title_in(self.seat.request("GET", f"?scene={self.scene}").text)


def title_in(html):
    return re.search("<h1>(.*?)</h1>", html)[1]


def socket(seat, query=""):
    return seat.site.http.websocket_connect(f"/tables/{seat.table}/live{query}", headers=bearer(seat.token))


@pytest.fixture
def gm(site):
    return site.create(FIGHT)


@pytest.fixture
def tabs(gm):
    """One with the party, and one preparing the cave."""
    playing, preparing = Tab(gm), Tab(gm)
    preparing.do("add_scene", encounter=CAVE)
    return playing, preparing


def test_commands_dialogs_and_undo_keep_to_the_tabs_own_scene(gm, tabs):
    playing, preparing = tabs
    assert (playing.title, preparing.title) == ("The Yard", "The Cave")
    preparing.do("set", unit="bat", hp=3)
    playing.do("set", unit="ogre", hp=70)
    assert "Bat" in preparing.request("POST", "dialog", json={"open": "sheet", "unit": "bat"}).text
    assert "Bat" not in playing.request("POST", "dialog", json={"open": "sheets"}).text
    preparing.do("undo")
    assert (exported(gm, preparing.scene)["units"]["bat"]["hp"], gm.view()["units"]["ogre"]["hp"]) == (5, 70)


@pytest.mark.parametrize("route", ["map/file", "import"])
def test_a_map_goes_to_the_scene_of_the_tab_that_sent_it(gm, tabs, route):
    _, preparing = tabs
    preparing.request("POST", route, content=universal_vtt())
    assert ["picture" in exported(gm, scene)["board"] for scene in ("1", preparing.scene)] == [False, True]


@pytest.mark.parametrize("route", ["map/scene", "import"])
def test_a_tab_turns_to_the_scene_that_it_imports(gm, route):
    tab = Tab(gm)
    tab.request("POST", route, content=json.dumps(CAVE))
    assert tab.title == "The Cave"


def test_a_tab_that_follows_the_party_keeps_following(gm, tabs):
    playing, preparing = tabs
    cave, third = preparing.scene, Tab(gm)
    third.do("add_scene", name="The Road")
    preparing.do("bring_party", id=cave)
    assert [tab.title for tab in (playing, preparing, third)] == ["The Cave", "The Cave", "The Road"]
    playing.do("undo")
    assert [tab.title for tab in (playing, preparing, third)] == ["The Yard", "The Yard", "The Road"]
    third.do("open_scene", id="1")
    assert third.scene == "party"


def test_a_tab_whose_scene_is_deleted_is_with_the_party_until_that_is_undone(tabs):
    playing, preparing = tabs
    playing.do("remove_scene", id=preparing.scene)
    assert preparing.title == "The Yard"
    playing.do("undo")
    assert preparing.title == "The Cave"


def test_tabs_and_api_callers_do_not_move_each_other(gm, tabs):
    playing, preparing = tabs
    assert "ogre" in gm.view()["units"]
    assert "Entaku-Scene" not in gm.post(do="open_scene", id=preparing.scene).headers
    playing.do("open_scene", id="1")
    playing.do("view_as")
    assert "bat" in gm.view()["units"]
    assert playing.title == title_in(gm.request("GET", "").text) == "The Yard"


def test_a_repeated_command_turns_the_tab_to_the_same_scene(gm):
    first, again = Tab(gm), Tab(gm)
    for tab in (first, again):
        tab.do("add_scene", name="The Road", command_id="once")
        gm.do("say", text="meanwhile")
    assert (again.scene, again.title) == (first.scene, "The Road")


def test_viewing_as_a_player_leaves_a_preparing_tab_alone(gm, tabs):
    playing, preparing = tabs
    playing.do("view_as", seat=gm.join("Ann", "mio").view()["seat"]["id"])
    assert "as Ann does" in playing.request("GET", "").text
    assert preparing.title == "The Cave"


def test_a_socket_shows_the_scene_that_it_names(gm, tabs):
    with socket(gm, f"?scene={tabs[1].scene}") as live:
        assert title_in(live.receive_text()) == "The Cave"
        live.send_text("party")
        assert title_in(live.receive_text()) == "The Yard"


def test_a_player_who_names_a_scene_stays_with_the_party(gm, tabs):
    ann, cave = gm.join("Ann", "mio"), tabs[1].scene
    assert Tab(ann, cave).title == "The Yard"
    with socket(ann, f"?scene={cave}") as live:
        assert title_in(live.receive_text()) == "The Yard"
        live.send_text(cave)
        gm.do("say", text="hello")
        assert "Cave" not in live.receive_text()


@pytest.mark.parametrize("scene", ["404", "１", "x" * 5000, "%00"], ids=["unknown", "wide", "long", "null"])
def test_an_address_that_names_no_scene_shows_the_party(gm, scene):
    assert title_in(gm.request("GET", f"?scene={scene}").text) == "The Yard"
