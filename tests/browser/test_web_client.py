"""`examples/web_client.html`, served from another origin than the site's."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.driving import HOST, PHONE, check_accessibility
from tests.browser.test_pages import ATTACK
from tests.service import ROOT


@pytest.fixture
def elsewhere():
    files = partial(SimpleHTTPRequestHandler, directory=ROOT / "examples")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://{HOST}:{server.server_port}"
        server.shutdown()


@pytest.mark.slow
def test_the_example_plays_a_whole_match_though_an_answer_is_lost(service, device, elsewhere):
    name, _, token = service.add_player()
    api, page = service.client(token), device(viewport=PHONE, latency=0)

    def lose_the_answer(route):
        route.fetch(url=f"{service.url}/api/v1/matches/")
        route.abort()

    page.goto(f"{elsewhere}/web_client.html")
    page.get_by_label("The site's address").fill(f"http://{HOST}:{service.port}/")
    page.get_by_label("Your token").fill("mistyped")
    page.get_by_role("button", name="Connect").click()
    expect(page.get_by_role("alert")).to_contain_text("This token is unknown")
    page.get_by_label("Your token").fill(token)
    page.get_by_role("button", name="Connect").click()
    page.route("**/matches/", lose_the_answer, times=1)
    page.get_by_role("button", name="Free Willy").click()

    page.get_by_label("Your message").fill(ATTACK)
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.locator("#talk li")).to_have_text(f"{name}: {ATTACK}")
    check_accessibility(page)
    status, moves = page.locator("#status"), page.locator("#moves button")
    while True:
        moves.first.or_(status.filter(has_text="over")).wait_for()
        if not moves.count():
            break
        pressed = moves.first.element_handle()
        pressed.click()
        pressed.wait_for_element_state("hidden")

    [match] = api.get("matches/", params={"player": name}).json()["results"]
    assert match["status"] == "finished"
    last = api.get(f"matches/{match['id']}/events/").json()["results"][-1]
    expect(page.locator("#log li").first).to_have_text(last["text"])
    # The browser itself reports the mistyped token and the lost answer.
    assert [("401" in said, "ERR_FAILED" in said) for said in page.complaints] == [
        (True, False),
        (False, True),
    ]
    page.complaints.clear()
