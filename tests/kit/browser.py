"""People at a table, each in a Chromium context of their own."""

import os
import shutil
from collections import defaultdict
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Each context is a window, whose toolbar Chromium draws with web pages of its own: half the cost of a visit.
_TOOLBAR = "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton"
_PRELOADING = "PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
# Only the last --disable-features counts, so this repeats what Playwright's own switches off.
_PLAYWRIGHTS = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,ThirdPartyStoragePartitioning"
)
_LEAN = f"--disable-features={_TOOLBAR},{_PRELOADING},{_PLAYWRIGHTS}"
_PATIENCE = 20_000


def find_chromium():
    # The headless shell is the same engine without the windows round it, and costs less.
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    names = (os.environ.get("ENTAKU_CHROMIUM", ""), *usual)
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def chromium():
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*_QUIET, _LEAN])
        yield browser
        browser.close()


class Visitors:
    """Call it with a link to get a page. Script errors and CSP violations are collected in `faults`.

    A new context costs more than most tests do, so `dismiss` keeps the pages for the next visitors with the same
    device. `fresh=True` is for a test that needs an empty cache, or that changes the page's clock or size.
    """

    def __init__(self, browser, **usual):
        self.browser, self.usual, self.faults = browser, usual, []
        self._present, self._spare = [], defaultdict(list)

    def __call__(self, url, phone=False, language="en", fresh=False, **options):
        options = self.usual | {"locale": language} | (PHONE if phone else DESKTOP) | options
        spare = [] if fresh else self._spare[repr(options)]
        page = spare.pop() if spare else self._new_page(options)
        self._present.append((page, None if fresh else spare))
        page.goto(url)
        if page.locator("body.table").count():
            live(page)
        return page

    def _new_page(self, options):
        context = self.browser.new_context(**options)
        context.set_default_timeout(_PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("dialog", lambda question: question.accept())
        return page

    def dismiss(self):
        """Everyone leaves, and takes their cookies and storage with them. Returns their faults."""
        present, self._present = self._present, []
        for page, spare in present:
            if spare is None or not page.url.startswith("http"):
                page.context.close()
                continue
            page.evaluate("localStorage.clear()")
            page.goto("about:blank")
            page.mouse.move(0, 0)
            page.context.clear_cookies()
            spare.append(page)
        faults, self.faults = self.faults, []
        return faults


def live(page):
    """Wait until the page's socket has brought the table."""
    page.locator("html[data-live]").wait_for(state="attached")


def settled(seat, *pages):
    """Wait until each page shows the table's latest entry."""
    seq = seat.view()["seq"]
    for page in pages:
        page.locator(f'#pulse[data-seq="{seq}"]').wait_for(state="attached")


def send(page, control):
    """Click something that sends a command, and wait until this page shows the result."""
    with page.expect_response("**/commands") as answered:
        control.click()
    answer = answered.value.json()
    assert "seq" in answer, answer
    page.wait_for_function("seq => +document.getElementById('pulse').dataset.seq >= seq", arg=answer["seq"])


def tap(control):
    """Two quick taps in one place are a double click, whose second half the page ignores. A tap between parts them."""
    control.page.touchscreen.tap(2, 2)
    control.tap()


def join(visit, invite_url, name, character, **options):
    """Follow the invite as a new player would. `character` is the label to pick."""
    page = visit(invite_url, **options)
    page.locator("[name=name]").fill(name)
    page.get_by_role("radio", name=character).check()
    page.locator("form button.primary").click()
    live(page)
    return page


def menu(page, entry):
    page.locator("#menu > summary").click()
    page.locator("#menu").get_by_role("button", name=entry).click()
