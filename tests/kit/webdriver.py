"""Firefox and WebKit as the system installs them. Playwright drives only its own builds, so Selenium drives these."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

_PATIENCE = 60
# Besides the updates, telemetry and safe browsing that geckodriver switches off. The tests' server needs no DNS.
_QUIET = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def _find(*names):
    return next(filter(None, map(shutil.which, names)), None)


# Each service is given its driver's path, without which Selenium would download one.
def _firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox")
    for name, value in _QUIET.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_find("geckodriver"), env=environment))


def _webkit(environment):
    # With no GPU, compositing is emulated, at several times the cost.
    environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(_find("WebKitWebDriver"), env=environment))


ENGINES = {"firefox": _firefox, "webkit": _webkit}
_PROGRAMS = {"firefox": [("firefox-esr", "firefox"), ("geckodriver",)], "webkit": [("WebKitWebDriver",)]}


def missing_programs(engine):
    return [names[-1] for names in [*_PROGRAMS[engine], ("Xvfb",)] if not _find(*names)]


@contextmanager
def _display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def window(engine, home):
    """A window on a screen of its own. The browser keeps its files under `home`."""
    with _display() as display:
        own = {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(home), "NO_AT_BRIDGE": "1", "LANGUAGE": "en"}
        with ENGINES[engine](os.environ | own) as driver:
            # By default a driver that never answers is waited for without end.
            driver.command_executor.client_config.timeout = _PATIENCE
            driver.set_window_rect(0, 0, 1280, 900)
            yield Window(driver)


class Window:
    """Acts by real pointer and key events, once what it acts on is there."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, _PATIENCE, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Waited for {what}")

    def _shown(self, selector, text):
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((one) => one.getClientRects().length && one.textContent.includes(arguments[1]))"""
        return self.driver.execute_script(script, selector, text)

    def see(self, selector, text=""):
        return self.until(lambda: self._shown(selector, text), f"{selector} {text}")

    def see_no(self, selector):
        self.until(lambda: not self._shown(selector, ""), f"{selector} to go")

    def _act(self, selector, text, gesture):
        def attempt():
            if element := self._shown(selector, text):
                gesture(webdriver.ActionChains(self.driver, duration=0).move_to_element(element)).perform()
            return element

        self.until(attempt, f"{selector} {text}")

    def click(self, selector, text=""):
        self._act(selector, text, lambda pointer: pointer.click())

    def type(self, selector, keys):
        self._act(selector, "", lambda pointer: pointer.click().send_keys(keys))

    def drag(self, selector, right, down):
        """In two steps of so many pixels together."""
        half = (round(right / 2), round(down / 2))
        self._act(
            selector, "", lambda pointer: pointer.click_and_hold().move_by_offset(*half).move_by_offset(*half).release()
        )

    def watch_for_faults(self):
        self.driver.execute_script("""window.faults = [];
            for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
                addEventListener(type, (it) => faults.push(`${it.message ?? it.reason ?? it.blockedURI}`))""")

    @property
    def faults(self):
        return self.driver.execute_script("return window.faults")
