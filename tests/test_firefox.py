"""The main scene in a second engine. Playwright cannot drive a stock Firefox, so Selenium does."""

import shutil
import time

import pytest
from helpers.server import Server

pytestmark = pytest.mark.exhaustive

DOUBLE_TAP = 0.45
"""In seconds. A second tap sooner than this, in the same place, counts as part of the first."""
ENTER = "\ue007"
FIND = """
const [selector, words] = arguments;
const says = (node) => (node.querySelector(".name") ?? node).textContent.trim().startsWith(words);
const top = document.querySelector("dialog[open]") ?? document;
if (document.body.matches("[data-sending], [data-asking]")) return null;
return [...top.querySelectorAll(selector)].find((node) => node.checkVisibility() && says(node));
"""


class Tab:
    """One device. Each has a browser tab of its own size."""

    def __init__(self, browser, url, width, height):
        browser.switch_to.new_window("window")
        self.browser, self.handle = browser, browser.current_window_handle
        browser.browsing_context.set_viewport(
            context=self.handle, viewport={"width": width, "height": height}
        )
        browser.get(url)

    def until(self, script, *args):
        from selenium.webdriver.support.wait import WebDriverWait

        self.browser.switch_to.window(self.handle)
        wait = WebDriverWait(self.browser, 30, poll_frequency=0.1)
        return wait.until(lambda browser: browser.execute_script(script, *args), f"Not found: {args}")

    def find(self, selector, words=""):
        return self.until(FIND, selector, words)

    def tap(self, words, selector="button"):
        time.sleep(DOUBLE_TAP)
        self.find(selector, words).click()

    def options(self, label):
        time.sleep(DOUBLE_TAP)
        self.find("[data-offer]", label).find_element("css selector", "[data-do=form]").click()

    def keypad(self, *faces):
        for face in faces:
            self.tap(str(face), ".keys button")

    def says(self, selector, words):
        self.until(
            "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])", selector, words
        )
        assert self.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def firefox():
    webdriver = pytest.importorskip("selenium.webdriver", reason="It needs the `firefox` extra.")
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("It needs Firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def test_a_gm_and_a_phone(firefox, tmp_path):
    errors = []
    firefox.script.add_javascript_error_handler(lambda error: errors.append(error.text))
    with Server(tmp_path) as server:
        gm = Tab(firefox, f"{server.url}/#{server.host_key}", 1366, 768)
        gm.tap("Phase Turns", "label.game")
        gm.tap("Add-ons and mechanics", "summary")
        gm.tap("Doom", "label.add-on")
        gm.find("[name=heroes]").send_keys("Ash, Bex")
        gm.tap("Start the table")
        link = gm.until("return document.querySelector('#invite input')?.value")
        ash = Tab(firefox, link, 360, 740)
        ash.tap("Ash")
        gm.says("[data-seat=Ash]", "online")
        gm.tap("Let’s play")

        # Real dice, and a spend on them
        ash.options("Roll")
        ash.keypad(6, 5, 4)
        gm.says("#waiting .total", "15")
        ash.options("Push")
        ash.keypad(1, 2, 3)
        gm.says("#waiting .total", "6")

        # The attack form, and a mis-tap that is taken back
        gm.find("#line").send_keys("npc Brute", ENTER)
        gm.says("#cast", "Brute")
        gm.find("#line").send_keys("fight Ash Brute Bex", ENTER)
        ash.options("Attack Brute with Strike")
        ash.tap("More options", "summary")
        ash.tap("Grab", "label")
        ash.tap("Grab Brute")
        ash.options("Roll to hit")
        ash.keypad(1, 2, 2)
        ash.says("#cast", "Squeeze Brute")
        gm.tap("Next")
        ash.says(".turn", "Brute")
        gm.tap("Undo")
        ash.says(".turn", "Your turn")

        # A restart, after which both screens catch up by themselves
        server.kill()
        ash.find("#out-of-touch")
        server.start()
        for screen in gm, ash:
            screen.find("body:has(#out-of-touch[hidden])")
        ash.tap("Let go")
        gm.says("#log", "Ash lets go of Brute")
    assert errors == []
