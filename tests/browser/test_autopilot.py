from playwright.sync_api import expect

from tests.kit.browser import menu
from tests.kit.pilot import SWARM


def test_the_gm_sees_a_plan_accepts_it_with_a_key_and_hands_over_the_rest(server, visit):
    gm = server.create(SWARM)
    for hero in ("knight", "monk"):
        gm.do("autopilot", unit=hero, mode="automatic", pace="fast")
    gm.do("start")
    page = visit(gm.url)
    expect(page.locator("#plan")).to_contain_text("Rat 1's plan")
    expect(page.locator(".map-odds")).to_contain_text("%")
    assert page.locator(".map-intent-way").get_attribute("d").endswith("1.5,1.5")
    page.keyboard.press("a")
    expect(page.locator("#plan")).to_contain_text("Rat 2's plan")
    page.keyboard.press("k")
    expect(page.locator("#pilot")).to_contain_text("Autopilot paused")
    menu(page, "Autopilot")
    page.get_by_role("group", name="All enemies").get_by_role("button", name="Autoplay").click()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator('#grid [data-unit="rat2"]')).to_have_attribute("data-at", "B2")
