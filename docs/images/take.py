"""Retakes the pictures of the screens. Run it from a checkout with the dev extra and Chromium."""

import sys
import tempfile
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from browser.driving import LAPTOP, PHONE, Screen, launch  # noqa: E402
from helpers.server import Server  # noqa: E402


def save(screen, url, name, shows="body"):
    screen.open(url).seated().page.locator(shows).first.wait_for()
    screen.page.evaluate("document.fonts.ready")
    screen.page.screenshot(path=HERE / name)


def prepare(screen, server):
    """The starters of `supers`, with one encounter open, and then its forecast while the bots fight."""
    page = screen.open(f"{server.url}/#{server.host_key}").page
    page.get_by_role("link", name="Prepare").click()
    page.locator('#encounters [data-key="Cold storage"] .about').click()
    page.get_by_label("How many Warbot").wait_for()
    page.evaluate("document.fonts.ready")
    page.screenshot(path=HERE / "prepare.png")
    page.get_by_role("button", name="How will this go?").click()
    page.locator("#so-far b", has_text="%").wait_for(timeout=120_000)
    page.locator("dialog[open]").screenshot(path=HERE / "forecast.png")
    page.keyboard.press("Escape")


def designer(screen, server):
    page = screen.open(f"{server.url}/#{server.host_key}").page
    page.get_by_role("link", name="Design a mechanic").click()
    page.locator("#worth .own").wait_for()
    page.evaluate("document.fonts.ready")
    page.screenshot(path=HERE / "designer.png")


def main():
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:

        def ask(route, token, body=None):
            headers = {"Authorization": f"Bearer {token}"}
            url = f"{server.url}/api/{route}"
            answer = httpx.request(
                "POST" if body else "GET", url, json=body, headers=headers, trust_env=False
            )
            return answer.raise_for_status().json()

        table = ask("samples", server.host_key, {"game": "supers"})
        view = ask(f"tables/{table['id']}/view", table["gm_token"])
        links = ask(f"tables/{table['id']}/links", table["gm_token"])
        hero = next(each["who"] for each in view["waiting"] if each["who"] in table["seats"])
        url = f"{server.url}/t/{table['id']}#"
        browser = launch(playwright)
        save(Screen(browser, LAPTOP), url + table["gm_token"], "gm.png", "#sheet-head button:visible")
        phone = Screen(browser, PHONE)
        save(phone, url + table["seats"][hero], "phone.png")
        phone.open_sheet(hero)
        phone.page.screenshot(path=HERE / "sheet.png")
        display = Screen(browser, {"viewport": {"width": 1280, "height": 720}}, color_scheme="dark")
        save(display, links["display"]["url"], "display.png")
        prepare(Screen(browser, LAPTOP), server)
        designer(Screen(browser, LAPTOP), server)


if __name__ == "__main__":
    main()
