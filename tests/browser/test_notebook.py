from playwright.sync_api import expect

from engine.core.registry import find
from tests.kit.browser import send


def test_a_check_is_saved_edited_and_played_beside_the_notes(server, visit):
    gm = server.create(find("log-horizon").demo() | {"gm_notes": "The toll is a **lie**."})
    page = visit(gm.url)
    pane, sheet = page.locator("#notebook"), page.locator("#sheet")
    pane.get_by_text("Add a cue or a counter").click()
    pane.get_by_role("button", name="Check").click()
    sheet.locator("[name=difficulty]").fill("12")
    expect(pane.locator("strong")).to_be_visible()
    send(page, sheet.get_by_role("button", name="Save for later"))
    pane.locator(".cue summary").click()
    pane.get_by_role("button", name="Edit", exact=True).click()
    expect(sheet.locator("[name=difficulty]")).to_have_value("12")
    sheet.locator("[name=difficulty]").fill("17")
    send(page, sheet.get_by_role("button", name="Save"))
    send(page, pane.get_by_role("button", name="Play: Perception"))
    expect(page.locator("#prompt .prompt")).to_contain_text("17")
    expect(pane.get_by_role("img", name="Already played")).to_be_visible()
