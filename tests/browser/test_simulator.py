from playwright.sync_api import expect

from tests.app.features.test_simulator import DUEL
from tests.kit.browser import menu


def test_the_menu_starts_a_try_that_can_be_stopped_and_watched(server, visit):
    page = visit(server.create(DUEL).url)
    with page.expect_request("**/trial/start"):
        menu(page, "Try this fight")
    # The worker gives way to every other test.
    expect(page.locator(".trial-win")).to_have_count(2, timeout=120_000)
    page.locator("#trial [name=fights]").select_option("5000")
    page.locator("#trial-start").click()
    expect(page.locator("#trial-count")).to_contain_text("of 5000 fights")
    page.locator("#trial-stop").click()
    expect(page.locator("#trial-count")).to_contain_text("Stopped")
    page.get_by_role("button", name="A typical fight").first.click()
    page.locator("#replay-next").click()
    expect(page.locator(".replay-controls output")).to_contain_text("2 /")
    page.get_by_role("button", name="Back to the odds").click()
    expect(page.locator("#trial-count")).to_contain_text("Stopped")
