import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility, click_a_move, sign_in
from tests.browser.test_one_screen import BROKEN_WORDS
from tests.browser.test_playing import start_with_a_friend
from tests.games.titles.samples import LARGE_BOARD
from tests.service import eventually

ATTACK = "<img src=x onerror=alert(1)></bdi><script>alert(2)</script>"


def test_signing_up_signing_in_copying_a_link_and_moving_work_over_plain_http(device, service):
    page = device(viewport=PHONE)
    page.goto("/")
    assert page.evaluate("() => isSecureContext") is False
    page.get_by_role("link", name="Sign up").click()
    for field, text in {
        "Username": "Pip",
        "Email": "pip@example.org",
        "Password": "salt spray 9",
    }.items():
        page.get_by_label(field).fill(text)
    check_accessibility(page)
    page.get_by_role("button", name="Sign Up").click()
    written = eventually(lambda: re.search(r"pip@example.org was written to (\S+)", service.log))[1]
    mailed = (service.home / written).read_text()
    page.get_by_label("Code").fill(re.search(r"is:\s+(\S+)", mailed)[1])
    check_accessibility(page)
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("link", name="Pip")).to_be_visible()

    page = device()
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("pip")
    page.locator("[name=password]").fill("salt spray 9")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="more bots: Free Willy").click()
    page.get_by_label("White shell", exact=True).select_option("here")
    page.get_by_label("Name for White shell").fill("Grandma")
    page.get_by_label("Blue fish", exact=True).select_option("open")
    page.get_by_role("button", name="Create the match").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    check_accessibility(page)
    page.get_by_label("Message", exact=True).press("Control+V")
    link = page.get_by_label("Message", exact=True).input_value()
    assert link == page.locator("#link").input_value()

    friend = device(viewport=PHONE)
    friend.goto(link)
    check_accessibility(friend)
    friend.get_by_label("Your name").fill("Fen")
    friend.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#log")).to_contain_text("Pip, Grandma and Fen")
    expect(friend.locator("#log")).to_contain_text("Pip, Grandma and Fen")
    mover = page if page.locator("[data-awaited]").count() else friend
    assert not click_a_move(mover)["refused"]


def test_talk_arrives_live_stays_text_and_can_be_muted(device):
    host, guest = device(), device()
    start_with_a_friend(host, guest)

    guest.get_by_label("Message", exact=True).fill(ATTACK)
    guest.get_by_role("button", name="Send", exact=True).click()

    expect(host.locator("#talk bdi")).to_have_text(ATTACK)
    host.reload()
    expect(host.locator("#talk bdi")).to_have_text(ATTACK)
    assert host.locator("#talk img, #talk script").count() == 0
    check_accessibility(host)
    host.get_by_label("Mute, block or report Gus").click()
    host.get_by_role("button", name="Mute Gus").click()
    expect(host.locator("#talk")).to_contain_text("Nobody has said anything")


def test_a_replay_slides_through_a_match_as_any_seat_saw_it(device):
    page = device(viewport=PHONE)
    page.goto("/")
    page.get_by_role("button", name="as the Whale").click()
    page.locator("#open-menu").click()
    page.get_by_role("button", name="Resign").click()
    page.locator(".ending").get_by_role("link", name="Replay").click()

    page.get_by_label("Seen by").select_option("1")
    page.get_by_role("slider").fill("3")
    expect(page.locator("#said")).to_contain_text("drew 4 cards")
    page.get_by_label("Seen by").select_option("0")
    expect(page.locator("#said")).to_have_text(re.compile(r"drew \w+, \w+, \w+ and \w+\."))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#said")).to_contain_text("won by resignation")
    check_accessibility(page)
    expect(page.locator("#hands .held")).to_have_count(4)
    tops = [page.locator(part).bounding_box()["y"] for part in ("#seats", "#hands", "#analysis")]
    assert tops == sorted(tops)
    page.locator("#open-menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Record").click()
    assert download.value.suggested_filename.endswith("-record.json")


@pytest.mark.parametrize("button", ["you go first", "as one of the boats"])
def test_the_table_loads_in_under_100_kilobytes_from_this_host_alone(device, button):
    first, page = device(), device(viewport=PHONE, speed="fast")
    first.goto("/")
    first.get_by_role("button", name=button).click()
    first.wait_for_selector("[data-awaited], .ending")
    page.context.add_cookies(first.context.cookies())

    # The turns that open the match are part of what it loads.
    with page.expect_response("**/animation/?*") as opening:
        page.goto(first.url)
    opening.value.finished()
    loaded = page.evaluate("""async () => {
        await document.fonts.ready;
        const entries = performance.getEntries().filter((entry) => "transferSize" in entry);
        return entries.map((entry) => [entry.name.startsWith(location.origin), entry.transferSize]);
    }""")

    assert len(loaded) >= 7
    assert all(is_ours for is_ours, _ in loaded)
    assert 20_000 < sum(size for _, size in loaded) < 100_000


def test_zoom_makes_the_largest_board_legible_on_a_phone(device, service):
    name, link, token = service.add_player()
    body = {"game": "free-willy", "seats": [name, name], "options": {"board": LARGE_BOARD}}
    match = service.client(token).post("matches/", json=body).json()
    page = device(viewport=PHONE)
    sign_in(page, link)
    page.goto(f"/matches/{match['id']}/")

    page.get_by_role("button", name="Zoom").click()

    assert page.locator(".lit").first.bounding_box()["width"] >= 44
    expect(page.locator(".lit").last).to_be_in_viewport()
    check_accessibility(page)


def test_every_other_page_is_accessible_and_fits_a_phone(device, service):
    name, link, token = service.add_player("A" * 40)
    service.client(token).post("matches/", json={"game": "free-willy", "seats": [name, "open"]})
    page = device(viewport=PHONE)
    for route in ("/", "/accounts/login/", "/accounts/login/code/", "/accounts/password/reset/"):
        page.goto(route)
        check_accessibility(page)
        assert page.evaluate(BROKEN_WORDS) == [], route
    sign_in(page, link)

    for route in (
        *("/", f"/players/{name}/", "/settings/", "/settings/delete/", "/accounts/email/"),
        *("/accounts/password/change/", "/accounts/logout/"),
        *("/games/free-willy/new/", "/games/white-whale/new/"),
    ):
        page.goto(route)
        for summary in page.locator("summary").all():
            summary.click()
        check_accessibility(page)
        assert page.evaluate(BROKEN_WORDS) == [], route


def test_the_export_page_shows_the_table_and_gives_its_mod_on_a_phone(device):
    page = device(viewport=PHONE)
    page.goto("/")
    page.get_by_role("link", name="Free Willy for Tabletop Simulator").click()
    page.get_by_label("Seats").select_option("2")
    page.get_by_role("button", name="Show").click()

    preview = page.get_by_alt_text("The table from above: Free Willy for 2")
    expect(preview).to_have_js_property("naturalWidth", 1620)
    check_accessibility(page)
    page.get_by_label("Seats").select_option("3")
    expect(page.get_by_text("These pictures are of your earlier choices.")).to_be_visible()
    with page.expect_download() as fetched:
        page.get_by_role("button", name="Download the mod").click()
    with zipfile.ZipFile(fetched.value.path()) as mod:
        assert "Mods/Workshop/free-willy-3-seats.json" in mod.namelist()
