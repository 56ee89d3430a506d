import re

from tests.kit.pilot import rest, socket, table_of
from tests.kit.server import HOST_KEY, Seat, bearer

OWN = {"Origin": "http://testserver"}


def seat_from(site, response):
    assert response.status_code == 303, response.text
    return Seat(site, response.headers["location"].rpartition("/")[2], response.cookies["entaku_seat"], "")


def solo(site, play):
    return site.http.post("/solo", data={"play": play}, headers=bearer(HOST_KEY), follow_redirects=False)


def gm_of(site, seat):
    site.http.cookies.clear()
    path = f"/tables/{seat.table}/open"
    return seat_from(site, site.http.post(path, headers=bearer(HOST_KEY), follow_redirects=False))


def page(seat):
    return seat.request("GET", "").text


def test_one_click_seats_a_player_and_the_table_plays_the_rest_to_the_end_and_again(site):
    me = seat_from(site, solo(site, "unit:mio"))
    gm = gm_of(site, me)
    first, whole = me.view(), gm.view()["units"]
    assert (first["seat"]["gm"], first["seat"]["units"]) == (False, ["mio"])
    assert "hp" not in first["units"]["ogre"] and "trap" not in first["props"]
    with socket(me) as live:
        live.receive_text()
        rest(me)
        assert [prompt["unit"] for prompt in me.view()["prompts"]] == ["mio"]
        # So that it is soon over.
        for enemy, hp in {"ogre": 1, "goblin_a": 0, "goblin_b": 0, "slinger": 0}.items():
            gm.do("set", unit=enemy, hp=hp)
        me.do("autopilot", mode="automatic")
        rest(me)
        assert re.search("Victory!|The party has fallen", page(me))
        assert not table_of(me).live_state.fighting
        me.do("autopilot", paused=True)
    me.do("play_again", units=["bram", "kaz"])
    assert (gm.view()["units"], me.view()["seat"]["units"]) == (whole, ["bram", "kaz"])
    assert "Play again" not in page(me)
    with socket(me) as live:
        live.receive_text()
        rest(me)
    assert {prompt["unit"] for prompt in me.view()["prompts"]} == {"bram", "kaz"}


def test_each_lesson_shows_when_it_first_comes_up_and_never_again(site):
    me = seat_from(site, solo(site, "party"))
    opened = site.http.post(f"/tables/{me.table}/open", headers=bearer(HOST_KEY), follow_redirects=False)
    # The lobby leads a player back to their seat, and only another browser of the host's to the GM's.
    assert "entaku_seat" not in opened.cookies
    gm = gm_of(site, me)

    def lesson():
        found = re.search(r"dismiss_lesson&#34;,&#34;lesson&#34;:&#34;(\w+)", page(me))
        return found and found[1]

    gm.do("start")
    gm.do("proceed")
    assert lesson() is None
    for _ in range(2):
        gm.do("use", unit="mio", action="icicle_dart", targets=["slinger"], force=True)
        while gm.view()["prompts"]:
            gm.do("proceed")
        assert lesson() == (None if table_of(me).piloting.solo.read else "hate")
        me.do("dismiss_lesson", lesson="hate")
    gm.do("place", unit="ogre", at="E4")
    gm.do("use", unit="ogre", action="run", path=["F4"], force=True)
    assert lesson() == "hinder"
    gm.do("abandon")
    gm.do("set_dice", faces=[6, 6, 1, 1])
    gm.do("use", unit="ogre", action="gatebar_swing", targets=["sela"], force=True)
    while "cover" not in str([prompt["choices"] for prompt in me.view()["prompts"]]):
        gm.do("proceed")
    assert lesson() == "cover"


def test_the_tank_is_told_of_cover_when_a_skill_of_theirs_offers_it(site):
    me = seat_from(site, solo(site, "unit:bram"))
    gm = gm_of(site, me)
    gm.do("start")
    gm.do("proceed")
    gm.do("place", unit="bram", at="E3")
    gm.do("set_dice", faces=[6, 6, 1, 1])
    gm.do("use", unit="ogre", action="gatebar_swing", targets=["sela"], force=True)
    while not (prompts := me.view()["prompts"]):
        gm.do("proceed")
    assert prompts[0]["choices"] == ["step_in", "pass"] and "cover" in table_of(me).piloting.solo.met


def test_the_host_sends_a_link_to_a_table_that_waits_for_its_player(site):
    address = solo(site, "link").headers["location"]
    invite = re.search(r'data-copy="(.*?)"', site.http.get(address, headers=bearer(HOST_KEY)).text)[1]
    assert "The whole party" in site.http.get(invite).text

    def join(play):
        form = {"name": "Ana", "play": play}
        return seat_from(site, site.http.post(invite, data=form, headers=OWN, follow_redirects=False))

    watcher = join("watch")
    with socket(watcher) as live:
        live.receive_text()
        rest(watcher)
        assert not table_of(watcher).live_state.fighting
        guest = join("party")
        rest(guest)
    assert len(guest.view()["prompts"]) == 4
    assert watcher.post(do="play_again").json()["code"] == "not_playing"
    assert watcher.post(do="autopilot", paused=True).status_code == guest.post(do="undo").status_code == 403
    assert guest.request("POST", "solo/delete").status_code == 401
    assert solo(site, "unit:ogre").status_code == 422
    site.http.post(f"{address}/delete", headers=bearer(HOST_KEY))
    assert guest.table not in site.hub.rooms
