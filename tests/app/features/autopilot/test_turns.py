import html
import json
import re

import pytest

from app.rooms import pilot
from engine.table.autopilot import duty
from tests.kit.fights import SKIRMISH
from tests.kit.pilot import RATS, SWARM, active, rest, socket, table_of
from tests.kit.server import HOST_KEY

FEW = SWARM | {"units": {name: unit for name, unit in SWARM["units"].items() if name not in RATS[3:]}}
BRISTLE = {"name": "Bristle", "timing": "Setup", "effects": [{"status": "Barrier 10", "to": "self"}]}


def with_setup_skill(document, skill):
    rats = {name: unit | {"skills": ["bite", "setup"]} for name, unit in document["units"].items() if name in RATS}
    return document | {"units": document["units"] | rats, "skills": document["skills"] | {"setup": skill}}


def begun(site, document=SWARM, **autopilot):
    gm = site.create(document)
    player = gm.join("Ana", "knight", "monk")
    gm.do("autopilot", **{"reactions": True} | autopilot)
    gm.do("start")
    return gm, player


def answer_all(player):
    """As the players would, until nothing more is asked of them. Gives the kinds of choice that they had."""
    offered = set()
    while True:
        rest(player)
        if not (prompts := player.view()["prompts"]):
            return offered
        offered.update(*(prompt["choices"] for prompt in prompts))
        player.do("proceed")


def plan(gm):
    return html.unescape(gm.request("POST", "plan").raise_for_status().text)


def acted(seat):
    return [unit.id for unit in table_of(seat).live_state.units.values() if unit.stage == "Post-Action"]


def test_a_round_of_eight_automatic_enemies_costs_the_gm_no_click(site):
    gm, player = begun(site, mode="automatic")
    with socket(gm) as live:
        live.receive_text()
        rest(gm)
        # Not even their idle Setup is taken from the players.
        assert {prompt["unit"] for prompt in player.view()["prompts"]} == {"knight", "monk"}
        assert "roll" in answer_all(player)
    assert (acted(gm), active(gm)) == (RATS, "knight")


def test_it_costs_eight_when_each_is_confirmed(site):
    gm, player = begun(site, with_setup_skill(SWARM, BRISTLE))
    clicks = 0
    with socket(gm) as live:
        live.receive_text()
        answer_all(player)
        while button := re.search(r'data-act="(\{"do":"auto".*?\})"', plan(gm)):
            gm.do(**json.loads(button[1]))
            clicks += 1
            answer_all(player)
    assert (clicks, acted(gm), active(gm)) == (8, RATS, "knight")
    assert all("Barrier" in str(gm.view()["units"][rat]) for rat in RATS)
    assert "Autopilot on" not in gm.request("GET", "").text


def test_enemies_answer_their_reactions_at_a_table_from_the_lobby_and_not_at_a_scripts(site):
    scripted = site.create(SWARM).table
    site.http.get("/host", params={"key": HOST_KEY})
    origin = {"Origin": str(site.http.base_url)}
    site.http.post("/tables", data={"ruleset": "log-horizon", "demo": "yes"}, headers=origin)
    answering = {table == scripted: room.table.piloting.reactions for table, room in site.hub.rooms.items()}
    assert answering == {True: False, False: True}


def test_a_question_that_offers_a_manual_skill_is_left_to_the_gm(site):
    omen = {"name": "Omen", "timing": "Setup", "effects": [{"manual": "The torches gutter."}]}
    gm, player = begun(site, with_setup_skill(FEW, omen))
    with socket(gm) as live:
        live.receive_text()
        answer_all(player)
        assert {prompt["unit"] for prompt in gm.view()["prompts"]} == set(RATS[:3])
    assert "From now on" not in gm.request("GET", "").text


def test_the_gm_can_take_the_reactions_and_leave_them_to_it_again(site):
    gm, player = begun(site, with_setup_skill(FEW, BRISTLE), reactions=False)

    def asked():
        return {prompt["unit"] for prompt in gm.view()["prompts"]}

    assert '{"do":"auto","unit":"rat1"}' in html.unescape(gm.request("GET", "").text)
    assert "Autoplay this" not in player.request("GET", "").text
    assert player.post(do="autopilot", reactions=True).status_code == 403
    gm.do("auto", unit="rat1")
    assert asked() == {"knight", "monk", "rat2", "rat3"}
    with socket(gm) as live:
        live.receive_text()
        gm.do("autopilot", reactions=True)
        answer_all(player)
        assert (asked(), acted(gm), active(gm)) == (set(), [], "rat1")
    assert all("Barrier" in str(gm.view()["units"][rat]) for rat in RATS[:3])
    assert "Play it" in plan(gm)


def test_a_turn_lands_in_two_parts_and_is_undone_whole(site):
    gm, player = begun(site, mode="automatic")
    player.do("proceed")
    room = site.hub.rooms[gm.table]
    for prompted in (False, True):
        site.http.portal.call(pilot.make_move, room, duty(room.table), room.table.live_state)
        assert (gm.view()["units"]["rat1"]["at"], bool(player.view()["prompts"])) == ("B2", prompted)
    gm.do("undo")
    assert (gm.view()["units"]["rat1"]["at"], active(gm)) == ("D2", "rat1")


def test_the_plan_is_the_gms_alone_and_follows_the_tactic(site):
    gm, player = begun(site)
    player.do("proceed")
    gm.do("set", unit="knight", hate=5)
    shown = plan(gm)
    assert all(words in shown for words in ("Run → Bite", "The Hate Top", "% to hit", "Left to you: Dread Squeak"))
    assert '"path":["C2","B2"]' in shown and '"targets":[["knight",' in shown
    gm.do("tactic", unit="rat1", tactic="Weakest")
    assert '"targets":[["monk",' in plan(gm)
    assert player.request("POST", "plan").status_code == 403
    assert "data-wanted hidden" in gm.request("GET", "").text
    assert "data-wanted hidden" not in player.request("GET", "").text
    assert "Rat" not in player.request("POST", "dialog", json={"open": "autopilot"}).text
    gm.do("autopilot", unit="rat1", mode="manual")
    assert plan(gm) == ""


def test_it_stops_at_an_enemy_that_is_not_automatic_until_all_are(site):
    gm, player = begun(site, FEW, mode="automatic")
    gm.do("autopilot", unit="rat3", mode="manual")
    with socket(player) as live:
        live.receive_text()
        answer_all(player)
        assert active(gm) == "rat3"
        gm.do("autopilot", mode="automatic")
        answer_all(player)
    assert active(gm) == "knight"


def test_it_answers_the_enemies_questions_and_shows_them_to_nobody(site):
    units = SWARM["units"] | {"rat1": SWARM["units"]["rat1"] | {"at": "B2"}}
    units["knight"] = units["knight"] | {"initiative": 30}
    gm, player = begun(site, SWARM | {"units": units}, mode="automatic")
    player.do("proceed")
    player.do("use", unit="knight", action="run", path=["A2"])
    assert [prompt["unit"] for prompt in gm.view()["prompts"]] == ["rat1"]
    assert '"hinder"' not in html.unescape(gm.request("GET", "").text)
    assert "Waiting for the GM" not in player.request("GET", "").text
    gm.do("autopilot", paused=True)
    assert '"hinder"' in html.unescape(gm.request("GET", "").text)
    with socket(gm) as live:
        live.receive_text()
        gm.do("autopilot", paused=False)
        rest(gm)
    assert (gm.view()["prompts"], active(gm)) == ([], "knight")


def test_one_undo_takes_back_a_turn_and_it_is_not_played_again_until_resumed(site):
    gm, player = begun(site, FEW, mode="automatic")
    with socket(gm) as live:
        live.receive_text()
        answer_all(player)
        gm.do("undo")
        rest(gm)
        assert (acted(gm), active(gm), gm.view()["units"]["rat3"]["at"]) == (RATS[:2], "rat3", "D2")
        assert "Autopilot paused" in gm.request("GET", "").text
        gm.do("autopilot", paused=False)
        answer_all(player)
        assert active(gm) == "knight"
        player.do("end_turn", unit="knight")
        gm.do("undo")
    assert not table_of(gm).piloting.paused


def test_it_waits_at_an_empty_table_and_two_processes_play_each_turn_once(open_site, postgres, monkeypatch):
    monkeypatch.setitem(pilot.PACES, "steady", 0.02)
    url = postgres.new_database()
    # Nobody has anything to roll, so nothing but the pace holds the rats up.
    units = {name: unit | {"tactic": "hold"} for name, unit in SWARM["units"].items()}
    gm, player = begun(open_site(database_url=url), SWARM | {"units": units}, mode="automatic")
    seq = player.do("proceed")
    rest(gm)
    assert gm.view()["seq"] == seq
    # A process that knows only the database, as after a restart.
    elsewhere = gm.at(open_site(database_url=url))
    with socket(elsewhere) as one, socket(gm) as two, socket(gm) as three:
        for live in (one, two, three):
            live.receive_text()
        rest(gm, elsewhere)
        assert (gm.view()["seq"], active(gm)) == (seq + 8, "knight")
    assert not table_of(gm).piloting.paused


def test_whoever_waited_for_the_same_turn_and_comes_second_does_nothing(site):
    gm, player = begun(site, mode="automatic")
    gm.do("tactic", unit="rat1", tactic="hold")
    seq = player.do("proceed")
    room = site.hub.rooms[gm.table]
    due, waited_on = duty(room.table), room.table.live_state
    for _ in range(2):
        site.http.portal.call(pilot.make_move, room, due, waited_on)
    assert (room.seq, active(gm)) == (seq + 1, "rat2")


def test_a_player_hands_over_their_own_character_and_takes_it_back(site):
    gm = site.create(FEW)
    ana, bo = gm.join("Ana", "knight"), gm.join("Bo", "monk")
    for refused in ({"unit": "monk"}, {"unit": "rat1"}, {"unit": "nobody"}, {"paused": True}, {"mode": "suggest"}):
        assert ana.post(**{"do": "autopilot", "mode": "automatic"} | refused).status_code == 403
    assert ana.post(do="tactic", unit="rat1", tactic="hold").status_code == 403
    ana.do("autopilot", mode="automatic")
    assert "Take back" in ana.request("GET", "").text and "Take back" not in bo.request("GET", "").text
    gm.do("autopilot", mode="automatic")
    gm.do("start")
    with socket(bo) as live:
        live.receive_text()
        answer_all(bo)
        assert active(gm) == "monk"
        assert '"do":"auto","unit":"monk"' in html.unescape(bo.request("POST", "more").text)
        assert '"do":"auto"' not in html.unescape(ana.request("POST", "more").text)
        ana.do("autopilot", mode="manual")
        bo.do("auto")
        answer_all(bo)
    assert [prompt["unit"] for prompt in ana.view()["prompts"]] == ["knight"]


def test_a_fight_that_nobody_can_win_is_paused_and_one_that_is_won_is_left_to_the_gm(site, monkeypatch):
    monkeypatch.setattr(pilot, "MOST_UNATTENDED", 6)
    gm, player = begun(site, SKIRMISH, mode="automatic")
    player.do("autopilot", mode="automatic")
    with socket(gm) as live:
        live.receive_text()
        rest(gm)
        assert table_of(gm).piloting.paused
        for enemy in ("ogre", "lurker"):
            gm.do("set", unit=enemy, hp=0)
        seq = gm.do("autopilot", paused=False)
        rest(gm)
    assert gm.view()["seq"] == seq


@pytest.mark.parametrize("command", [{"do": "autopilot", "mode": "automatic"}, {"do": "play_again"}])
def test_a_game_without_one_refuses(site, command):
    assert site.create({"ruleset": "ranks"}).post(**command).json()["code"] in ("no_autopilot", "not_solo")
