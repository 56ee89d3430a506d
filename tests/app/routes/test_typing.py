import re

import pytest

from engine.core.registry import find


@pytest.mark.parametrize("game", ["ranks", "speedy"])
def test_a_lower_maximum_takes_only_the_hp_that_no_longer_fit(site, game):
    gm = site.create({"ruleset": game, "units": {"ann": {"hp": 40, "wounds": 30}}})
    for most, left in ((12, 10), (6, 6), (9, 9)):
        gm.do("edit", unit="ann", sheet={"hp": most})
        assert gm.view()["units"]["ann"]["hp"] == left


def test_a_signed_number_sets_in_the_api(site):
    gm = site.create({"ruleset": "speedy", "units": {"ann": {"hp": 40}}})
    for given, hp in (("+5", 5), (-3, -3)):
        gm.do("set", unit="ann", hp=given)
        assert gm.view()["units"]["ann"]["hp"] == hp


def test_the_usual_health_follows_the_ranks_that_are_typed(site):
    gm = site.create({"ruleset": "ranks", "units": {"ann": {"hp": 999}}})

    def grey(**sheet):
        page = gm.request("POST", "dialog", json={"open": "edit", "unit": "ann", "sheet": sheet}).text
        return int(re.search(r'name="sheet.hp"[^>]* placeholder="(\d+)"', page)[1])

    assert grey() < grey(strength="amazing", armour="half typed") < 999


@pytest.mark.parametrize(
    ("dice", "status"), [("0d6", 422), ("1d0", 422), ("2d101", 422), ("10d100", 200), ("1d1", 200)]
)
def test_impossible_damage_dice_are_refused(site, dice, status):
    gm = site.create({"ruleset": "speedy", "units": {"ann": {}}})
    assert gm.post(do="edit", unit="ann", sheet={"attacks": [{"name": "Axe", "damage": dice}]}).status_code == status


def test_the_dice_dialog_refuses_a_face_that_the_games_dice_lack(site):
    gm = site.create(find("log-horizon").demo())
    assert '<option value="6" selected>' in gm.request("POST", "dialog", json={"open": "dice"}).text
    assert gm.post(do="set_dice", faces="6 7", sides="6").json()["code"] == "impossible_face"


def test_a_wrong_host_key_can_be_typed_again(site):
    page = site.http.get("/host", params={"key": "wrong"}, headers={"Accept": "text/html"})
    assert (page.status_code, "not the host key" in page.text, 'name="key"' in page.text) == (401, True, True)
