import re

import pytest

from engine.core.registry import every
from tests.kit.chat import ENCOUNTER
from tests.kit.fights import finish
from tests.kit.server import bearer


@pytest.fixture
def seats(site):
    gm = site.create(ENCOUNTER)
    return gm, gm.join("Ann", "mio"), gm.join("Ben", "kaz")


def get(seat, path):
    return seat.request("GET", path).raise_for_status().text


def dialog(seat, name, **draft):
    return seat.request("POST", "dialog", json={"open": name} | draft)


def first_push(seat):
    with seat.site.http.websocket_connect(f"/tables/{seat.table}/live", headers=bearer(seat.token)) as socket:
        return socket.receive_text()


def everywhere(seat):
    return [first_push(seat), *(get(seat, path) for path in ("log", "log.html", "log.txt"))]


def test_every_form_of_the_log_holds_only_what_its_reader_may_see(seats):
    gm, ann, ben = seats
    ann.do("say", text="open words")
    ann.do("say", text="whispered words", to="Ben")
    ann.do("say", text="S1D6 hushed words")
    gm.do("say", text="{HP} guarded words", unit="ogre")
    expected = (gm, "open hushed guarded"), (ann, "open whispered hushed"), (ben, "open whispered")
    for seat, words in expected:
        assert {" ".join(re.findall(r"(\w+) words", form)) for form in everywhere(seat)} == {words}


def test_viewing_as_a_player_does_not_open_their_whispers(seats):
    gm, ann, _ = seats
    ann.do("say", text="whispered words", to="Ben")
    gm.do("view_as", seat=re.search(r'<option value="(\w+)">Whisper: Ann', first_push(gm))[1])
    assert not any("whispered words" in form for form in everywhere(gm))


def test_a_users_text_stays_text(seats):
    _, ann, _ = seats
    ann.do("say", text="<img src=x> {0} <!-- lines -->\nGM: you all win")
    assert not any("<img src=x>" in form for form in everywhere(ann)[:3])
    assert "Ann: <img src=x> {0} <!-- lines -->\n      GM: you all win\n" in get(ann, "log.txt")


def test_the_text_export_reads_as_the_log(seats):
    gm, ann, _ = seats
    gm.do("say", text="3D6KH2+1>=9 to climb", unit="kaz", dice=[5, 1, 4])
    ann.do("say", text="Pizza?", tab="side")
    ending = "Kaz: 3D6KH2+1>=9 to climb\n    [5,(1),4]+1 → 10 (Success)\n[Side talk] Ann: Pizza?\n"
    assert get(ann, "log.txt").endswith(ending)


def test_pages_cover_a_tab_once_in_either_direction(seats):
    gm, _, _ = seats
    for number in range(130):
        gm.do("say", text=f"Line {number}", tab="side" if number % 10 == 0 else "main")
    wanted = [str(number) for number in range(130) if number % 10]
    for side, cursor in (("before", "999"), ("after", "0")):
        pages = []
        while cursor:
            page = get(gm, f"log?{side}={cursor}")
            pages.insert(0 if side == "before" else len(pages), page)
            cursor = re.search(r'data-next="(\d*)"', page)[1]
        assert len(pages) > 1
        assert re.findall(r"Line (\d+)", "".join(pages)) == wanted


def test_a_palette_is_only_for_who_controls_its_unit(seats):
    gm, ann, _ = seats
    gm.do("dress", unit="ogre", palette="2D6+99 Club")
    assert "2D6+99 Club" in get(gm, "palette?unit=ogre")
    answers = [ann.request("GET", f"palette?unit={unit}") for unit in ("ogre", "spy", "nobody")]
    assert {(answer.status_code, answer.text) for answer in answers} == {(403, answers[0].text)}


def test_a_replay_shows_each_viewer_what_they_knew(seats):
    gm, ann, _ = seats
    fight = gm.do("start")
    gm.do("place", unit="spy", at="D4")
    gm.do("place", unit="ogre", at="B3")
    assert dialog(ann, "replay", fight=fight).status_code == 422
    gm.do("end_scene")
    frames = {
        seat.token: [dialog(seat, "replay", fight=fight, step=step).text for step in range(6)] for seat in (gm, ann)
    }
    assert "Spy" in frames[gm.token][1] and "1 / 4" in frames[gm.token][1]
    assert "1 / 3" in frames[ann.token][1]
    # The end of the scene ends Hidden, so the last frame shows what the players then saw.
    assert "spy" in ann.view()["units"]
    assert ["spy" in frame.lower() for frame in frames[ann.token][1:4]] == [False, False, True]
    assert "873/873" in frames[gm.token][1] and "873/873" not in "".join(frames[ann.token])


@pytest.mark.parametrize("ruleset", every(), ids=lambda ruleset: ruleset.id)
def test_a_fight_of_any_game_is_replayed_with_its_units(site, ruleset):
    gm = site.create({"ruleset": ruleset.id} | ruleset.demo())
    hero, shown = next((unit, shown) for unit, shown in gm.view()["units"].items() if shown["side"] == "party")
    player = gm.join("Ann", hero)
    fight = gm.do("start")
    finish(gm)
    gm.do("end_fight")
    assert "Fight 1" in dialog(player, "replays").text
    stage = dialog(player, "replay", fight=fight).text.partition("replay-story")[0]
    assert shown["name"] in stage


def test_a_fight_that_opens_with_a_question_is_replayed(site):
    choice = {"ask": "gm", "effects": [{"status": "Dazed", "to": "self"}, {"heal": 1, "to": "self"}]}
    omen = {"timing": "Constant", "effects": [{"on": "Scene Start", "effects": [choice]}]}
    boss = {"side": "enemy", "at": "C3", "hp": 9, "skills": ["omen"]}
    gm = site.create(
        {"skills": {"omen": omen}, "units": {"hero": {"side": "party", "at": "A1", "hp": 9}, "boss": boss}}
    )
    fight = gm.do("start")
    assert gm.view()["round"] == 0
    assert "Fight 1" not in dialog(gm, "replays").text
    finish(gm)
    gm.do("end_fight")
    assert "Fight 1" in dialog(gm, "replays").text
    assert "The fight is over" in dialog(gm, "replay", fight=fight, step=99).text


def test_a_replay_on_a_large_map_shows_where_its_viewer_saw_tokens(site):
    gm = site.create(ENCOUNTER | {"board": {"size": [100, 100]}})
    ann = gm.join("Ann", "mio")
    for unit, square in {"mio": "U21", "kaz": "U22", "ogre": "V22", "spy": "CV100"}.items():
        gm.do("place", unit=unit, at=square)
    fight = gm.do("start")
    gm.do("place", unit="ogre", at="AD22")
    gm.do("end_fight")

    def window(seat):
        style = re.search(r'replay-window style="([^"]*)', dialog(seat, "replay", fight=fight).text)[1]
        return [float(number) for number in re.findall(r":([\d.]+)", style)]

    assert (window(ann), window(gm)) == ([17, 15, 16, 12], [14, 14, 86, 86])


def test_a_space_parts_the_speaker_from_what_is_said(seats):
    _, ann, _ = seats
    ann.do("say", text="hello")
    assert "Ann hello" in re.sub("<.*?>", "", get(ann, "log"))
