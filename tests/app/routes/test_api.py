"""The JSON API, and seats."""

import re
from contextlib import closing
from sqlite3 import connect

import pytest

from tests.kit.fights import SKIRMISH, open_first_turn, pause_on_cover
from tests.kit.server import HOST_KEY, bearer


@pytest.fixture
def gm(site):
    return site.create(SKIRMISH)


def code(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_only_the_host_key_creates_tables(site, gm):
    for headers in ({}, bearer("guess"), bearer(gm.token), bearer(gm.invite)):
        assert site.http.post("/api/tables", json=SKIRMISH, headers=headers).status_code == 401


def test_a_bad_encounter_names_the_place_and_the_cause(site):
    response = site.http.post(
        "/api/tables", json={"units": {"rat": {"side": "enemy", "hp": "lots"}}}, headers=bearer(HOST_KEY)
    )
    assert code(response) == (422, "invalid")
    assert "units.rat.hp: “lots” is not a whole number" in response.json()["message"]


def test_a_player_commands_only_their_own_units(gm):
    player = gm.join("Ana", "knight")
    player.do("place", unit="knight", at="C3")
    assert gm.view()["units"]["knight"]["at"] == "C3"
    for command in (
        {"do": "place", "unit": "monk", "at": "C3"},
        {"do": "start"},
        {"do": "undo"},
        {"do": "renew_invite"},
    ):
        assert player.post(**command).status_code == 403


def test_a_player_cannot_set_dice_or_reach_another_scene(gm):
    player = gm.join("Ana", "knight")
    assert player.post(do="say", text="2D6", dice=[6, 6]).status_code == 403
    assert player.post(do="place", unit="knight", at="C3", scene="1").status_code == 403


@pytest.mark.parametrize("unit", ["knight", "ogre", "lurker", "nobody"])
def test_a_newcomer_can_claim_only_a_free_party_unit(site, gm, unit):
    gm.join("Ana", "knight")
    response = site.http.post(
        f"/api/tables/{gm.table}/seats", json={"name": "Bo", "units": [unit]}, headers=bearer(gm.invite)
    )
    assert code(response) == (422, "unit_taken")


def test_the_gm_reassigns_a_unit(gm):
    first, second = gm.join("Ana", "knight"), gm.join("Bo")
    gm.do("assign", unit="knight", seat=second.view()["seat"]["id"])
    assert first.post(do="place", unit="knight", at="C3").status_code == 403
    assert second.view()["seat"]["units"] == ["knight"]


def test_a_watcher_can_take_a_free_character_later(gm):
    watcher = gm.join("Ana")
    watcher.do("claim", unit="monk")
    assert watcher.view()["seat"]["units"] == ["monk"]
    assert code(watcher.post(do="claim", unit="knight")) == (422, "already_playing")


def test_a_renewed_invite_shuts_the_old_one_and_keeps_the_seats(site, gm):
    player = gm.join("Ana")
    gm.do("renew_invite")
    response = site.http.post(f"/api/tables/{gm.table}/seats", json={"name": "Bo"}, headers=bearer(gm.invite))
    assert code(response) == (401, "wrong_invite")
    player.do("say", text="still here")
    renewed = re.search(r'value="(http[^"]+)"', gm.request("POST", "dialog", json={"open": "invite"}).text)[1]
    assert site.http.get(renewed).status_code == 200


def test_a_repeated_command_id_is_applied_once(gm):
    first = gm.do("give", unit="knight", status="Pursuit: 7", command_id="click")
    assert gm.do("give", unit="knight", status="Pursuit: 7", command_id="click") == first
    assert gm.view()["units"]["knight"]["statuses"].count("Pursuit: 7") == 1


def test_a_repeat_that_would_now_be_refused_gets_the_first_answer(gm):
    prompt = pause_on_cover(gm)
    answer = {"prompt": prompt["id"], "choose": "cover", "command_id": 7}
    assert gm.do("answer", **answer) == gm.do("answer", **answer)


def test_two_seats_may_use_the_same_command_id(gm):
    assert gm.join("Ana").do("say", text="a", command_id="1") < gm.do("say", text="b", command_id="1")


def test_a_refusal_changes_nothing(gm):
    before = gm.view()
    assert gm.post(do="place", unit="knight", at="Z99").status_code == 422
    assert gm.view() == before


def test_enemy_numbers_and_hidden_enemies_reach_no_player(gm):
    player = gm.join("Ana", "knight")
    pause_on_cover(gm)
    sent = str(player.view()) + player.request("GET", "").text
    sent += player.request("POST", "dialog", json={"open": "sheet", "unit": "ogre"}).text
    sent += "".join(player.request("POST", "dialog", json={"open": name}).text for name in ("seats", "sheets"))
    assert "Ogre" in sent
    assert "8317" not in sent
    assert "lurker" not in sent.lower()
    assert "8317" in str(gm.view())


def test_the_gm_views_the_table_as_a_player(gm):
    player = gm.join("Ana", "knight")
    gm.do("view_as", seat=player.view()["seat"]["id"])
    assert gm.view()["units"] == player.view()["units"]
    gm.do("view_as")
    assert "lurker" in gm.view()["units"]


def test_an_offer_is_followed_to_a_command_through_the_api(site, gm):
    open_first_turn(gm)
    act = next(offer["act"] for offer in gm.view()["offers"] if offer["act"].get("action") == "club")
    for _ in range(3):
        if "open" in act:
            card = site.http.post(f"/api/tables/{gm.table}/dialog", json=act, headers=bearer(gm.token)).json()
            ready = [button["act"] for button in card["buttons"] if not button["why_not"]]
            act = ready[0] if ready else card["picks"][0]["act"]
    assert gm.post(**act).status_code == 200


def test_secrets_are_stored_only_as_hashes(site, gm):
    player = gm.join("Ana", "knight")
    with closing(connect(site.data_dir / "entaku.sqlite3")) as database:
        stored = "\n".join(database.iterdump())
    stored += str(site.hub.rooms[gm.table].journal.stored())
    assert "Ana" in stored
    assert not [secret for secret in (gm.token, gm.invite, player.token, HOST_KEY) if secret in stored]


def test_a_refusal_is_worded_in_the_viewers_language(gm):
    response = gm.request(
        "POST", "commands", json={"do": "undo"}, headers={"Accept-Language": "ja-JP,ja;q=0.9,en;q=0.8"}
    )
    assert response.json() == {"code": "nothing_to_undo", "message": "取り消せる操作がありません。"}
