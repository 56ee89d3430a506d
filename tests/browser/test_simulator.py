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


def test_a_party_chosen_while_the_first_try_starts_is_kept(server, visit):
    page, held = visit(server.create(DUEL).url, fresh=True), []
    page.route("**/trial/start", lambda route: held.append(route))
    with page.expect_request("**/trial/start"):
        menu(page, "Try this fight")
    page.locator("#trial [name=who]").select_option("ready")
    expect(page.locator("#trial [name=rank]")).to_be_visible()
    held[0].continue_()
    expect(page.locator("#trial-count")).to_be_visible()
    assert page.locator("#trial [name=rank]").is_visible()
