"""Chromium, without what older browsers lack, and a phone's habits."""

import re

import pytest
from playwright.sync_api import expect

from app import paths
from tests.kit.browser import live
from tests.kit.fights import SKIRMISH

NOT_IN_SAFARI_16 = """
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
delete Element.prototype.checkVisibility;
delete Element.prototype.moveBefore;
delete Document.parseHTMLUnsafe;
delete Document.prototype.startViewTransition;
"""
# Safari 16.0 drops the whole rule, or refuses the whole module, that has one of these.
TOO_NEW = {
    "*.css": r"@media[^{]*(?:[<>]|\bor\b|\(not\b)|:popover-open|&[ :.]|@scope|@starting-style",
    "*.js": r"\(\?<[=!]|\bstatic \{|matchMedia\(\"[^\"]*[<>]",
}


@pytest.mark.parametrize("files", TOO_NEW)
def test_no_file_has_syntax_that_safari_16_cannot_read(files):
    found = {file.name: re.findall(TOO_NEW[files], file.read_text("utf-8")) for file in paths.STATIC.rglob(files)}
    assert len(found) > 10
    assert {name: uses for name, uses in found.items() if uses} == {}


def test_refusals_and_keys_work_without_what_safari_16_lacks(server, visit):
    page = visit("about:blank", fresh=True)
    page.add_init_script(NOT_IN_SAFARI_16)
    page.goto(server.create(SKIRMISH).url)
    live(page)
    expect(page.locator("#toast, #hint, .outdated").filter(visible=True)).to_have_count(0)
    page.keyboard.press("n")
    expect(page.locator(".map-view")).to_be_focused()
    page.locator("#say textarea").fill("999D6")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("at most 200 dice")
    page.locator("#toast").get_by_role("button", name="Dismiss").click()
    expect(page.locator("#toast")).to_be_hidden()


@pytest.mark.parametrize(
    ("removal", "language", "words"),
    [
        ("delete window.HTMLDialogElement", "en", "This browser is too old"),
        (
            "const knows = CSS.supports; CSS.supports = (rule) => knows(rule.replace('container-type', 'unknown'))",
            "ja",
            "このブラウザは古い",
        ),
    ],
)
def test_an_older_browser_is_told_so(server, visit, removal, language, words):
    page = visit("about:blank", fresh=True, language=language)
    page.add_init_script(removal)
    page.goto(server.create(SKIRMISH).invite_url)
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text(words)
    expect(notice).to_contain_text("Safari 16")
    notice.get_by_role("button").click()
    expect(notice).to_have_count(0)


def test_a_phone_has_no_field_so_small_that_ios_would_zoom_to_it(server, visit):
    page = visit(server.create(SKIRMISH).url, phone=True)
    fields = page.locator("select, textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])")
    assert min(fields.evaluate_all("all => all.map((one) => parseFloat(getComputedStyle(one).fontSize))")) >= 16
