"""From the offer at a table to a notification, on a site under a path.

A real subscription needs the browser maker's service, so `subscribe` is replaced by one for the
mock service. What that service decrypts is handed to the real service worker.
"""

import contextlib
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility, sign_in
from tests.games.notices.push.mock_service import LOOPBACK, PushService
from tests.proxy import site_under
from tests.service import eventually

SUBSCRIBE_TO_THE_MOCK = """
const held = () => localStorage.mockKey ? {
  endpoint: MOCK.endpoint,
  options: { applicationServerKey: Uint8Array.fromBase64(localStorage.mockKey, { alphabet: "base64url" }).buffer },
  toJSON: () => MOCK,
  unsubscribe: async () => delete localStorage.mockKey,
} : null;
PushManager.prototype.getSubscription = async () => held();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  if (held()) throw new DOMException("There is one for another key.", "InvalidStateError");
  localStorage.mockKey = applicationServerKey;
  return held();
};
navigator.setAppBadge = async (count) => { window.badge = count; };
"""  # noqa: E501
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body, data, icon }) => ({ title, body, url: data.url, icon }))"""
LISTEN_FOR_THE_WORKER = """() => {
    window.handled = new Promise((done) =>
      navigator.serviceWorker.addEventListener("message", () => done(), { once: true }));
}"""
# No program can tap a system's notification, and only a real tap may open a window.
TAP_AND_SAY_WHAT_OPENS = """async () => {
    const [notification] = await registration.getNotifications();
    const tap = Object.assign(new NotificationEvent("notificationclick", { notification }), {
      waitUntil() {},
    });
    return new Promise((resolve) => { clients.openWindow = resolve; dispatchEvent(tap); });
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"


@pytest.fixture(scope="module")
def whole_chromium(browser):
    """The headless shell refuses to show notifications. This one can reach only loopback."""
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Notifications need the whole of Chromium on PATH.")
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    launched = browser.browser_type.launch(executable_path=program, args=flags)
    with contextlib.closing(launched):
        yield launched


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("push")
    with site_under("/games", home, SPYHOP_WEBHOOK_NETWORKS=LOOPBACK) as running:
        yield running
        assert "Traceback" not in running.log


def hand_to_the_worker(page, text):
    """Return the notifications that are then shown."""
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    # Playwright delivers events only during a call.
    origin = eventually(lambda: (found := page.evaluate("origin")) and registrations and found)
    target = {"origin": origin, "registrationId": registrations[0]["registrationId"]}

    def deliver():
        page.evaluate(LISTEN_FOR_THE_WORKER)
        devtools.send("ServiceWorker.deliverPushMessage", {**target, "data": text})
        page.evaluate("() => handled")
        return page.evaluate(SHOWN)

    # On a busy machine, Chromium sometimes does not list a notification that replaces a closed one.
    return eventually(deliver)


def test_a_player_turns_push_on_while_waiting_and_is_called_back(whole_chromium, site):
    _, link, token = site.add_player("ana")
    anas, bens = site.client(token), site.client(site.add_player("ben")[2])

    def new_hunt(*seats):
        wanted = {"game": "white-whale", "seats": [*seats, "bot:random"]}
        match = anas.post("matches/", json=wanted).json()["id"]
        bens.post(f"matches/{match}/join/", json={}).raise_for_status()
        return match

    context = whole_chromium.new_context(viewport=PHONE, permissions=["notifications"])
    with PushService() as push_service, contextlib.closing(context):
        subscription = push_service.subscribe()
        mock = json.dumps({"endpoint": subscription.endpoint, "keys": subscription.keys})
        context.add_init_script(f"{{ const MOCK = {mock}; {SUBSCRIBE_TO_THE_MOCK} }}")
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.clock.install()
        page.goto(link)
        page.get_by_role("button", name="Sign in as").click()
        page.wait_for_url(f"{site.address}/")
        faults = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert {one["errorId"] for one in faults["installabilityErrors"]} <= {"in-incognito"}

        # She waits for Ben, takes the offer, and leaves.
        match = new_hunt("ben", "ana")
        page.goto(f"{site.address}/matches/{match}/")
        offer = page.get_by_role("button", name="Notify me")
        eventually(lambda: page.clock.fast_forward(8000) or offer.is_visible())
        check_accessibility(page)
        offer.click()
        expect(page.locator("#push-offer")).to_contain_text("You can close the page.")
        page.goto(f"{site.address}/settings/")
        expect(page.locator("#push-state")).to_have_text("Notifications are on for this device.")
        check_accessibility(page)

        bens.post(f"matches/{match}/moves/", json={"moves": ["start f2"]}).raise_for_status()
        [push] = eventually(push_service.take)
        key = page.evaluate("localStorage.mockKey")
        assert push.claims(key)["aud"] == push_service.origin
        [shown] = hand_to_the_worker(page, push.text)
        assert shown == {
            "title": "Your turn in White Whale",
            "body": "With ben and Random bot.",
            "url": f"/games/matches/{match}/",
            "icon": f"{site.address}/static/push/icon-192.png",
        }
        expect(page).to_have_title("(1) Settings · Spyhop")
        assert page.evaluate("badge") == 1
        [worker] = context.service_workers
        assert worker.evaluate(TAP_AND_SAY_WHAT_OPENS) == f"{site.address}/matches/{match}/"
        eventually(lambda: page.evaluate(SHOWN) == [])
        hand_to_the_worker(page, push.text)

        # Opening the match clears the notification. A subscription for another key is made again.
        page.evaluate("localStorage.mockKey = 'AAAA'")
        page.goto(f"{site.address}/matches/{match}/")
        eventually(lambda: page.evaluate(SHOWN) == [])
        eventually(lambda: page.evaluate("localStorage.mockKey") == key)

        # After a move in another match, the page leads back to this one.
        other = new_hunt("ana", "ben")
        page.goto(f"{site.address}/matches/{other}/")
        expect(page).to_have_title("(2) Your turn · White Whale · Spyhop")
        anas.post(f"matches/{other}/moves/", json={"moves": ["start f2"]}).raise_for_status()
        expect(page).to_have_title(re.compile(r"^\(1\) Waiting for"))
        page.get_by_role("link", name="Next match that waits on you").click()
        page.wait_for_url(f"**/games/matches/{match}/")
        assert (errors, site.proxy.strays) == ([], [])


def test_settings_say_why_push_is_not_available(device, service):
    page = device(latency=0, viewport=PHONE, user_agent=IPHONE)
    sign_in(page, service.add_player()[1])
    secure = "Object.defineProperty(window, 'isSecureContext', { value: true });"
    touch = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"
    denied = """navigator.serviceWorker = new EventTarget();
        navigator.serviceWorker.register = () => Promise.reject();
        navigator.serviceWorker.startMessages = () => {};
        window.PushManager = {}; window.Notification = { permission: "denied" };"""

    for browser_like, reason in [
        ("", "plain HTTP"),
        (secure, "cannot get notifications"),
        (touch, "Add to Home Screen"),
        (denied, "are blocked"),
    ]:
        page.add_init_script(browser_like)
        page.goto("/settings/")
        expect(page.locator("#push-state")).to_contain_text(reason)
        expect(page.get_by_role("button", name="Turn on")).to_be_hidden()
