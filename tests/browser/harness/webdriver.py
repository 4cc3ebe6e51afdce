"""Firefox and WebKit as the system has them, by Selenium. Playwright drives only its own builds."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from .board import SETTLE
from .browser import TIMEOUT

BROWSERS = ("Firefox", "WebKit")
FIND = """const shadows = [...document.querySelectorAll(".ft-replay")].map((it) => it.shadowRoot);
return [document, ...shadows].flatMap((root) => [...root?.querySelectorAll(arguments[0]) ?? []])"""


@contextmanager
def other_browser(name):
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    with ExitStack() as cleanup:
        driver = _firefox() if name == "Firefox" else _webkit(cleanup.enter_context(_display()))
        cleanup.callback(driver.quit)
        driver.set_window_size(1280, 1000)
        driver.set_script_timeout(10 * TIMEOUT / 1000)
        yield Window(driver)


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def _webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # With no graphics card, its compositor may crash in Mesa.
    environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return webdriver.WebKitGTK(
        options, WebKitService(shutil.which("WebKitWebDriver"), env=environment)
    )


@contextmanager
def _display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Window:
    """Plays the first board on a page, with real input and by the page's public hooks."""

    def __init__(self, driver):
        self.driver = driver

    def wait(self, condition):
        stale = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, 2 * TIMEOUT / 1000, 0.02, ignored_exceptions=stale)
        return wait.until(lambda _: condition())

    def script(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector):
        """The first that is shown, once there is one."""

        def shown():
            found = self.driver.execute_script(FIND, selector)
            return next((it for it in found if it.is_displayed()), None)

        return self.wait(shown)

    def press(self, action):
        self.find(f'[data-action="{action}"]').click()

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def top(self, pile):
        self.driver.execute_script(f"return ({SETTLE})(arguments[0])", self.find(".ft-board"))
        return self.find(f'[data-in="{pile}"][data-top]')

    def drag(self, source, target):
        start, end = self.top(source), self.top(target)
        chain = webdriver.ActionChains(self.driver, duration=30).click_and_hold(start)
        chain.move_by_offset(-10, 10).move_to_element(end).release().perform()

    def draw(self):
        stock = self.find('[data-pile="stock"]')
        webdriver.ActionChains(self.driver, duration=0).click(stock).perform()

    def wait_for_step(self, step):
        self.find(f'.ft-board[data-step="{step}"]')

    def wait_for_text(self, selector, text):
        self.wait(lambda: text in self.find(selector).text)
