"""A player's evening in Firefox and in WebKit. The GM plays through the API."""

import pytest
from selenium.webdriver import Keys

from tests.kit import webdriver
from tests.kit.fights import SKIRMISH, finish, pause_on_cover

MONK, OGRE = '#grid [data-unit="monk"]', '#grid [data-unit="ogre"]'
# Selenium's WebKitGTK class makes a call that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(params=webdriver.ENGINES)
def ana(request, tmp_path):
    if missing := webdriver.missing_programs(request.param):
        pytest.skip(f"This test needs {' and '.join(missing)} on PATH.")
    with webdriver.window(request.param, tmp_path) as window:
        yield window


def test_a_player_joins_chats_drags_reconnects_reacts_and_attacks(ana, start_server):
    server = start_server()
    gm = server.create(SKIRMISH)

    def caught_up():
        ana.until(lambda: ana.driver.execute_script("return +pulse.dataset.seq") == gm.view()["seq"], "the push")

    ana.driver.get(gm.invite_url)
    ana.type("[name=name]", "Ana")
    ana.click(".choices label", "Monk")
    ana.click("form button.primary")
    ana.see("html[data-live] #grid")
    ana.see_no(".outdated")
    ana.watch_for_faults()

    ana.type("#say textarea", "Well met" + Keys.ENTER)
    ana.see("#log .line", "Well met")
    ana.type("#say textarea", "999D6" + Keys.ENTER)
    ana.see("#toast", "at most 200 dice")
    ana.click("#toast [data-dismiss]")
    ana.see_no("#toast")

    square = ana.driver.execute_script("return grid.getBoundingClientRect().width / 8")
    ana.drag(MONK, 2 * square, square)
    ana.see(f'{MONK}[data-at="D3"]')
    gm.do("place", unit="monk", at="B2")

    pause_on_cover(gm)
    ana.see("#prompt", "Cover Knight?")
    server.kill()
    ana.see("#connection")
    server.start()
    gm.do("say", text="Still there?")
    ana.see("#log .line", "Still there?")
    ana.see_no("#connection")

    caught_up()
    ana.click("#prompt .buttons > button", "Cover")
    ana.see("#log .line", "Monk uses Cover on Knight")
    units = finish(gm)
    assert (units["knight"]["hp"], units["monk"]["hp"]) == (60, 40)

    # Cover has spent her turn of this round.
    while (active := gm.view()["active"]) != "monk":
        gm.do("end_turn", unit=active) if active else gm.do("proceed")
        finish(gm)
    gm.do("set_dice", faces=[5, 5, 4, 4], secret=True)
    caught_up()
    ana.click("#actions button", "Basic Weapon Attack")
    ana.click(f"{OGRE}[data-pickable]")
    ana.see(f"{OGRE}[data-chosen]")
    ana.click("#card .buttons > .primary")
    ana.see("#log .line", "Basic Weapon Attack")
    assert finish(gm)["ogre"]["hp"] < units["ogre"]["hp"]
    caught_up()
    assert ana.faults == []
