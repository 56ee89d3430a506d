from playwright.sync_api import expect

from tests.kit.browser import join, live
from tests.kit.fights import SKIRMISH


def test_a_new_browser_has_the_seat_and_its_settings_once_the_gm_lets_it_in(server, visit):
    table = server.create(SKIRMISH)
    old = join(visit, table.invite_url, "Ana", "Knight")
    old.locator("#menu > summary").click()
    with old.expect_response("**/preferences"):
        old.locator("#portraits").uncheck()

    new = visit(table.invite_url)
    new.get_by_role("button", name="Ana").click()
    door = visit(table.url).locator("#door")
    expect(door).to_contain_text(new.locator(".ticket b").inner_text())
    expect(door).to_contain_text("Ana is already connected.")
    door.get_by_role("button", name="Let in").click()
    live(new)
    expect(new.locator("#portraits")).not_to_be_checked()
