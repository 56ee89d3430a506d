"""axe-core finds nothing serious on any page, nor in any dialog that the menu leads to."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from engine import rulesets
from tests.kit.browser import settled
from tests.kit.fights import SKIRMISH


def serious(page, within="html"):
    """Loads axe once for each page, which its own runner would do for each check."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("within => axe.run(within, { resultTypes: ['violations'], preload: false })", within)["violations"]
    return [
        f"{violation['id']}: {node['html'][:160]}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


def opened(page, control):
    with page.expect_response("**/dialog"):
        control.click()
    page.locator("#sheet[open] .sheet-body, #card .card").first.wait_for()
    faults = serious(page, "#sheet[open], #card")
    page.keyboard.press("Escape")
    return faults


def test_the_pages_around_the_table(visit, server):
    gm = server.create(SKIRMISH)
    for link in (server.url, server.host_link, gm.invite_url, gm.invite_url + "x"):
        assert serious(visit(link)) == []


@pytest.mark.parametrize("ruleset", rulesets.every(), ids=lambda ruleset: ruleset.id)
def test_a_table_and_its_dialogs(visit, server, ruleset):
    gm = server.create({"ruleset": ruleset.id} | ruleset.demo())
    hero = next(unit for unit, shown in gm.view()["units"].items() if shown["side"] == "party")
    page, phone = (
        visit(gm.url, reduced_motion="reduce"),
        visit(gm.join("Ana", hero).url, phone=True, reduced_motion="reduce"),
    )
    page.locator("#menu > summary").click()
    faults = serious(page)
    page.keyboard.press("Escape")

    # The table's own dialogs are the same in every game.
    entries = page.locator(f"{'#menu' if ruleset.id == rulesets.DEFAULT else '#ruleset-menu'} [data-act*='\"open\"']")
    for entry in entries.all():
        page.locator("#menu > summary").click()
        faults += opened(page, entry)
    faults += opened(page, page.locator(f'.side [data-face="{hero}"] button').first)
    faults += opened(phone, phone.locator(".tabbar [data-own-sheet]"))

    gm.do("start")
    settled(gm, page, phone)
    assert faults + serious(page) + serious(phone) == []
