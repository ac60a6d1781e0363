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
# Axe cannot tell what is behind text in an SVG. It takes long to find that out, and never objects.
_SET_AXE_UP = '() => axe.configure({ rules: [{ id: "color-contrast", selector: ":not(svg *)" }] })'
_RUN_AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .map(({ id, impact, nodes }) => ({ id, impact, html: nodes[0].html.slice(0, 200) }))"""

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


def open_page(browser, service, viewport=DESKTOP, latency=LATENCY_MS, speed="instant", **settings):
    """A new device on a slow network. Its console's errors are gathered in `page.complaints`."""
    context = browser.new_context(
        base_url=f"http://{HOST}:{service.port}", viewport=viewport, **settings
    )
    if speed:
        # The blank page that a device starts on has no storage.
        keep = f"localStorage.setItem('spyhop.speed', JSON.stringify('{speed}'))"
        context.add_init_script(f"try {{ {keep} }} catch {{}}")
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


def lay_out(page, press):
    """Do what lays a step out, and wait until the page shows it."""
    with page.expect_response("**/steps/?*"):
        press()
    page.locator("[aria-busy]").wait_for(state="detached")


def click_a_move(page):
    """Play as a newcomer might, until something is sent: a card, else a space, else a button."""
    # On a slow network the table is drawn before the script that lights its spaces has come.
    page.wait_for_load_state()
    answers = []

    def note(response):
        if response.url.endswith("/move/"):
            answers.append(response)

    page.on("response", note)
    while not answers:
        # Turns that the player has not seen are played first, even on a page that has just opened.
        page.locator("body:not(.watching) #move button:visible").first.wait_for()
        _next_control(page).click()
        page.locator("[aria-busy]").wait_for(state="detached")
    page.remove_listener("response", note)
    return answers[0].json()


def _next_control(page):
    is_picking = page.locator("#preview:visible").count()
    has_stepped = page.locator("#unsent").count()
    wanted = [
        "#preview :is(.primary, .danger)",
        *([] if page.locator(".card[aria-pressed=true]").count() else [".card:enabled:not(.idle)"]),
        # One walk is enough for a turn, and each costs a request.
        *(["#buttons button"] if has_stepped and not is_picking else []),
        ".lit",
        "#buttons button",
        "#preview .discard",
        ".card:enabled",
    ]
    found = next(c for css in wanted if (c := page.locator(f"{css}:visible")).count())
    return found.last


def axe_violations(page):
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(_SET_AXE_UP)
    return page.evaluate(_RUN_AXE)


def check_accessibility(page):
    page.locator(".catching-up").wait_for(state="detached")
    serious = [v for v in axe_violations(page) if v["impact"] in ("serious", "critical")]
    assert serious == [], page.url
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), page.url
