"""axe-core finds nothing serious on any page, nor in any dialog that the menu or the map's tools lead to."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from engine.core.registry import DEFAULT, every
from tests.kit.browser import menu, settled
from tests.kit.fights import SKIRMISH, pause_on_cover

# To preload, axe would copy style sheets into a style element, which the page's CSP refuses.
# A rule's findings all have the rule's impact, so the milder rules need not run.
RUN = """async within => {
  const mild = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(mild.map(rule => [rule.id, { enabled: false }]));
  return (await axe.run(within, { rules, resultTypes: ["violations"], selectors: false, preload: false })).violations;
}"""
OPENS = "[data-act*='\"open\"']"


def serious(page, within="html"):
    """Loads axe once for each page, which its own runner would do for each check."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return [
        f"{violation['id']}: {node['html'][:160]}"
        for violation in page.evaluate(RUN, within)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


def opened(page, control):
    dialog = page.locator("#sheet[open] .sheet-body, #card .card")
    # Other tests open the menu and aim the pointer, which would be a third of this one's time.
    control.dispatch_event("click")
    dialog.wait_for()
    faults = serious(page, "#sheet[open], #card")
    page.keyboard.press("Escape")
    dialog.wait_for(state="detached")
    return faults


def test_a_nameless_button_and_faint_text_are_found(visit):
    page = visit("about:blank")
    page.set_content('<main><button></button><p style="color: #ddd">Faint</p></main>')
    assert {fault.partition(":")[0] for fault in serious(page, "main")} == {"button-name", "color-contrast"}


def test_the_pages_around_the_table(visit, server):
    gm = server.create(SKIRMISH)
    page = visit("about:blank")
    for link in (server.url, gm.invite_url, gm.invite_url + "x", server.host_link):
        page.goto(link)
        assert serious(page) == []


@pytest.mark.parametrize("ruleset", every(), ids=lambda ruleset: ruleset.id)
def test_a_table_and_its_dialogs(visit, server, ruleset):
    gm = server.create({"ruleset": ruleset.id} | ruleset.demo())
    hero = next(unit for unit, shown in gm.view()["units"].items() if shown["side"] == "party")
    page = visit(gm.url)
    phone = visit(gm.join("Ana", hero).url, phone=True)
    faults = []

    # The table's own dialogs are the same in every game.
    for entry in page.locator(f"{'#menu' if ruleset.id == DEFAULT else '#ruleset-menu'} {OPENS}").all():
        faults += opened(page, entry)
        if ruleset.id == DEFAULT:
            # "Try this fight" sets the shared server to fight it hundreds of times, long past the end of this test.
            gm.request("POST", "trial/stop").raise_for_status()
    for tool in page.locator(f".map-tools {OPENS}").all():
        faults += opened(page, tool)
    faults += opened(page, page.locator(f'.side [data-face="{hero}"] button').first)
    faults += opened(phone, phone.locator(".tabbar [data-own-sheet]"))

    gm.do("start")
    settled(gm, page, phone)
    page.locator("#menu > summary").click()
    assert faults + serious(page) + serious(phone) == []


def test_a_question_the_log_and_a_replay(visit, server):
    gm = server.create(SKIRMISH)
    ana = gm.join("Ana", "monk")
    prompt = pause_on_cover(gm)
    ana.do("say", text="S4D6KH3>=10")
    phone = visit(ana.url, phone=True, language="ja")
    phone.locator(".tabbar [data-tab=log]").tap()
    assert phone.locator("#prompt[aria-live] .prompt, #log[role=log]").count() == 2
    assert phone.get_by_role("heading", level=1).count() == 1
    faults = serious(phone)

    gm.do("answer", prompt=prompt["id"])
    gm.do("end_fight")
    menu(phone, "ログとリプレイ")
    phone.locator("#sheet [data-act*='\"replay\"']").tap()
    phone.locator(".replay").wait_for()
    faults += serious(phone, "#sheet")

    saved = visit("about:blank")
    saved.set_content(ana.request("GET", "log.html").text)
    assert faults + serious(saved) == []
