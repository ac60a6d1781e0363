"""Real Chromium, on a name that is not localhost, so that nothing leans on a secure context."""

import contextlib
import os
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

HOST = "spyhop.test"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
LATENCY_MS = 300
# The headless shell has no browser window to draw, so it is much the cheapest.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=30_000)


def chromium_path():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)


@contextlib.contextmanager
def chromium():
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    with (
        sync_playwright() as playwright,
        contextlib.closing(
            playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        ) as browser,
    ):
        yield browser


def open_page(browser, service, viewport=DESKTOP, latency=LATENCY_MS, **settings):
    """A new device on a slow network. Its console's errors are gathered in `page.complaints`."""
    context = browser.new_context(
        base_url=f"http://{HOST}:{service.port}", viewport=viewport, **settings
    )
    page = context.new_page()
    if latency:
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
        network.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speeds}
        )
    page.complaints = []
    page.on("console", lambda said: said.type == "error" and page.complaints.append(said.text))
    page.on("pageerror", lambda error: page.complaints.append(str(error)))
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def sign_in(page, link):
    page.goto(link[link.index("/sign-in/") :])
    page.get_by_role("button", name="Sign in as").click()
    page.wait_for_url("/")


def send(page, press):
    """Do what sends a move, and wait until the page has taken the answer in."""
    with page.expect_response("**/move/") as sent:
        press()
    page.locator("[aria-busy]").wait_for(state="detached")
    return sent.value.json()


def click_a_move(page):
    """Play as a newcomer might: a card that can be played, else a lit space, else what is left."""
    # On a slow network the table is drawn before the script that lights its spaces has come.
    page.wait_for_load_state()
    offered = page.locator("#preview .primary:visible")
    if not offered.count() and not page.locator(".card[aria-pressed=true]").count():
        cards = page.locator(".card:not(.idle)")
        if cards.count():
            cards.first.click()
    if not offered.count() and page.locator(".lit").count():
        page.locator(".lit").last.click()
    if not offered.count():
        offered = page.locator("#buttons button:visible")
    if not offered.count():
        page.locator(".card").first.click()
        offered = page.locator("#preview button:visible")
    return send(page, offered.first.click)


def check_accessibility(page):
    page.locator(".catching-up").wait_for(state="detached")
    found = Axe().run(page).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == [], page.url
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), page.url
