"""A page is never shown an id or a field's path. The API is, since its caller wrote them."""

import html
import re

import pytest

from engine.core.registry import find
from tests.kit.pages import acts
from tests.kit.server import bearer

GONE = "zz_gone"
# The fields in which a button carries an id.
IDS = {"unit", "units", "prop", "props", "target", "targets", "entry", "shelf", "item", "skill", "card", "id", "preset"}
IDS |= {"action", "choose", "status", "giver"}
HERO = {"name": "Hero", "side": "party", "at": "A1", "hp": 30}


def words(response):
    return html.unescape(re.sub(r"<[^>]*>", "", response.text))


def stale_acts(gm):
    """One of each sort of button on the page, on a sheet and in the tray, with one of its ids gone stale."""
    dialogs = [{"open": "tray"}, {"open": "sheet", "unit": next(iter(gm.view()["units"]))}]
    pages = [gm.request("GET", ""), *(gm.request("POST", "dialog", json=dialog) for dialog in dialogs)]
    found = {}
    for act in (act for page in pages for act in acts(page.text)):
        for name in IDS & act.keys():
            found[act.get("do"), act.get("open"), name] = act | {name: [GONE] if isinstance(act[name], list) else GONE}
    return found.values()


@pytest.mark.parametrize("game", ["log_horizon", "fanwar", "ranks", "speedy"])
def test_a_stale_button_is_refused_without_its_id(site, game):
    gm = site.create(find(game).demo())
    gm.post(do="start")
    named = 0
    for act in stale_acts(gm):
        route = "dialog" if "open" in act else "commands"
        to_page = gm.request("POST", route, json=act)
        # A word from a fixed list cannot go stale.
        if to_page.is_success or "is not one of:" in to_page.text:
            continue
        assert GONE not in to_page.json()["message"], act
        to_api = site.http.post(f"/api/tables/{gm.table}/{route}", json=act, headers=bearer(gm.token))
        # The table's own dialogs are not the API's.
        assert to_api.json()["code"] in (to_page.json()["code"], "unknown_dialog")
        named += GONE in to_api.json()["message"]
    assert named >= 3


def test_what_is_gone_is_said_in_the_readers_language(site):
    gm = site.create({"units": {"hero": HERO}})
    command = {"do": "add", "kind": "enemies", "entry": GONE}
    assert gm.request("POST", "commands", json=command).json()["message"] == "That is no longer in the library."
    refused = gm.request("POST", "commands", json=command, headers={"Accept-Language": "ja"})
    assert refused.json()["message"] == "それはもうライブラリにありません。"
    assert gm.post(**command).json() == {"code": "unknown_entry", "message": f"“{GONE}” is not in the library."}


def test_a_file_sent_from_a_page_is_told_its_own_id(site):
    gm = site.create({"units": {"hero": HERO}})
    refused = gm.request("POST", "commands", json={"do": "add_scene", "encounter": {"units": {"rat": {"like": GONE}}}})
    assert GONE in refused.json()["message"]


@pytest.mark.parametrize(
    ("draft", "fault"),
    [
        ({"open": "aim", "unit": "hero", "action": "poke", "adjust": {"hit": "zq"}}, "Hit Check: “zq”"),
        ({"open": "by_hand", "units": ["hero"], "kind": "heal", "amount": "zq"}, "Amount: “zq”"),
        ({"open": "by_hand", "units": ["hero"], "kind": "physical", "amount": "zq"}, "Amount: “zq”"),
        ({"open": "effect", "units": ["hero"], "name": "Hex", "modify": "attack", "by": "zq"}, "Amount: “zq”"),
        ({"open": "effect", "units": ["hero"], "status": "Barrier", "rating": "zq"}, "Status: “zq”"),
        ({"open": "edit_skill", "form": {"range": "{} Sq", "range-3": "zq"}}, "Range: “zq” does not fit here"),
    ],
)
def test_a_dialog_names_its_own_field_by_the_label(site, draft, fault):
    poke = {"timing": "Major", "target": "Single", "check": "Accuracy vs Evasion", "effects": [{"damage": "1D"}]}
    gm = site.create({"skills": {"poke": poke}, "units": {"hero": HERO | {"skills": ["poke"]}}})
    assert fault in html.unescape(gm.request("POST", "dialog", json=draft).raise_for_status().text)


def test_a_character_in_the_making_outlives_a_pick_that_has_left_the_library(site):
    gm = site.create({"units": {"hero": HERO}})
    ready = next(act for act in acts(gm.request("POST", "dialog", json={"open": "builder"}).text) if act.get("skills"))
    draft = ready | {"name": "Tamsin", "skills": [*ready["skills"], GONE], "items": [GONE]}
    shown = gm.request("POST", "dialog", json=draft).raise_for_status()
    assert "no longer in the library was left out" in words(shown)
    assert GONE not in shown.text
    gm.do(**next(act for act in acts(shown.text) if act.get("do") == "create_character"))
    assert "Tamsin" in [unit["name"] for unit in gm.view()["units"].values()]


def test_a_path_does_not_name_the_types_of_a_union(site):
    refused = site.create({"units": {"hero": HERO}}).post(do="own_value", unit="hero", label="Luck", value="x" * 300)
    assert {fault.partition(":")[0] for fault in refused.json()["message"].split("; ")} == {"value"}


def test_the_invite_page_names_its_box(site):
    gm = site.create({"units": {"hero": HERO}})
    page = site.http.post(gm.invite_url, data={"name": " "}, headers={"Origin": "http://testserver"})
    assert "Your name: is missing" in words(page)
