"""Coming back into the party: a character who was kept out of it, and a player who lost theirs."""

from dataclasses import replace

import pytest

from engine.core.registry import every

pytestmark = pytest.mark.parametrize("ruleset", every(), ids=lambda ruleset: ruleset.id)


@pytest.fixture
def gm(site, ruleset):
    return site.create({"ruleset": ruleset.id} | ruleset.demo())


def party(gm):
    return [unit for unit, shown in gm.view()["units"].items() if shown["side"] == "party"]


def dialog(seat, name):
    return seat.request("POST", "dialog", json={"open": name})


def test_the_gm_brings_back_a_character_who_is_out_of_the_party(site, gm):
    ann, (hero, *_) = gm.join("Ann"), party(gm)
    name = gm.view()["units"][hero]["name"]
    # Only the upgrade of an older table puts anyone there.
    site.http.portal.call(site.hub.rooms[gm.table].change, None, lambda table, _: replace(table, away=(hero,)), {})
    assert hero not in party(gm)
    assert f"Bring back: {name}" in dialog(gm, "seats").text
    assert name not in dialog(ann, "seats").text
    gm.do("bring_back", unit=hero)
    assert hero in party(gm)
    assert "Bring back" not in dialog(gm, "seats").text


def test_a_player_whose_character_is_removed_is_offered_another(gm):
    first, second, *_ = party(gm)
    ann = gm.join("Ann", first)
    assert "choose_character" not in ann.request("GET", "").text
    assert dialog(ann, "choose_character").status_code == 422
    gm.do("remove", units=[first])
    assert "choose_character" in ann.request("GET", "").text
    offered = dialog(ann, "choose_character").text
    assert f"Play {gm.view()['units'][second]['name']}" in offered and "Build a character" in offered
    assert dialog(ann, "builder").status_code == 200
    ann.do("claim", unit=second)
    assert "choose_character" not in ann.request("GET", "").text
