import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility, click_a_move, lay_out, send, sign_in
from tests.service import Service

DODGERS = {"whale_deck": {"smash": 8}, "whaler_deck": {"sprint": 12}}


def hunt_for(site, device, options, seat=1, clock=None, **settings):
    """A hunt between three people: one seat's page, and ways to play and to read it."""
    accounts = [site.add_player() for _ in range(3)]
    page = device(**settings)
    sign_in(page, accounts[seat][1])
    return page, *open_hunt(site, page, accounts, options, seat, clock)


def open_hunt(site, page, accounts, options, seat, clock=None):
    """Start a hunt and show it on a seat's page. Returns ways to play and to read it."""
    clients = [site.client(token) for *_, token in accounts]
    body = {"game": "white-whale", "seats": [name for name, *_ in accounts], "options": options}
    here = f"matches/{clients[0].post('matches/', json=body | {'clock': clock}).json()['id']}/"
    for client in clients[1:]:
        client.post(here + "join/")
    page.goto(f"/{here}")

    def play(seat, *moves):
        return clients[seat].post(here + "moves/", json={"moves": moves}).raise_for_status().json()

    return play, lambda: clients[seat].get(here).json()


def start_with_a_friend(host, guest):
    host.goto("/")
    host.get_by_role("link", name="more bots: Free Willy").click()
    host.get_by_label("Your name").fill("Hattie")
    host.get_by_role("button", name="Create the match").click()
    guest.goto(host.locator("#link").input_value())
    guest.get_by_label("Your name").fill("Gus")
    guest.get_by_role("button", name="Take a seat").click()


def move_and_see_it_on_the_other(pages):
    """Whoever is to play clicks a move, and the other's log shows it with no reload."""
    expect(pages[0].locator("#log")).to_have_text(re.compile("rolled"))
    expect(pages[1].locator("#log")).to_have_text(re.compile("rolled"))
    mover, other = sorted(pages, key=lambda page: not page.locator("[data-awaited]").count())
    moved = other.locator("#log li", has_text="moved to")
    before = moved.count()
    click_a_move(mover)
    expect(moved).not_to_have_count(before)


@pytest.mark.parametrize("button", ["you go first", "as the Whale", "as one of the boats"])
def test_a_guest_finishes_a_match_against_bots_by_clicking(device, button):
    page = device(viewport=PHONE) if "Whale" in button else device()
    page.goto("/")
    page.get_by_role("button", name=button).click()

    moves = 0
    while page.wait_for_selector("[data-awaited], .ending").get_attribute("id") == "move":
        # On the guest's own turn, when nothing can change the page while it is being read.
        if (moves := moves + 1) == 2:
            check_accessibility(page)
        assert not click_a_move(page)["refused"]

    expect(page.locator(".ending h2")).to_have_text(re.compile("won|draw"))
    check_accessibility(page)
    ended = page.url
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: url != ended)
    expect(page.locator(".ending")).to_have_count(0)


def test_two_browsers_see_each_others_moves_also_after_a_restart(device, tmp_path):
    with Service(tmp_path, is_migrated=True) as site:
        pages = device(site.start()), device(site, viewport=PHONE)
        start_with_a_friend(*pages)
        move_and_see_it_on_the_other(pages)
        assert pages[0].complaints == pages[1].complaints == []

        site.stop()
        expect(pages[0].locator("#notice")).to_contain_text("connection is lost")
        site.start()

        expect(pages[0].locator("#notice")).to_be_hidden()
        move_and_see_it_on_the_other(pages)
        for page in pages:
            page.goto("about:blank")
            # The browser itself logs each request that found the server down.
            page.complaints[:] = [c for c in page.complaints if "net::ERR_" not in c]


def test_a_dodge_is_answered(device, service):
    page, play, match = hunt_for(service, device, DODGERS, viewport=PHONE)
    play(0, "start f4")
    play(1, "end")
    play(2, "move f9", "end")
    play(0, "move f4", "smash")

    expect(page.locator("#prompt")).to_contain_text("A Smash is coming")
    expect(page.get_by_role("button", name="Brace, and lose 1 crew")).to_be_visible()
    check_accessibility(page)
    page.locator("#open-log").click()
    expect(page.locator(".since")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Sprint to f7, out of reach").click()
    assert match()["waiting_on"] == [1]
    send(page, page.locator("#preview .primary").click)

    assert (match()["waiting_on"], match()["view"]["boats"][0]["crew"]) == ([0], 3)


def test_a_whole_turn_is_played_by_keyboard(device, service):
    page, play, match = hunt_for(service, device, {"whaler_deck": {"harpoon": 12}})
    play(0, "start f2")
    page.wait_for_selector("[data-awaited]")
    keys = page.keyboard

    def tab_to(selector):
        for _ in range(60):
            keys.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reached {selector}")

    tab_to(".lit")
    for key in ("ArrowRight", "ArrowLeft"):
        keys.press(key)
    lay_out(page, lambda: keys.press("Enter"))
    expect(page.locator("#prompt:focus")).to_contain_text("Not sent yet: Row to c3")
    keys.press("Escape")
    tab_to(".lit")
    for key in ("ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft"):
        keys.press(key)
    expect(page.locator(".lit:focus")).to_have_accessible_name(re.compile("your Harpoon would do"))
    lay_out(page, lambda: keys.press("Enter"))
    tab_to(".card")
    keys.press("Space")
    lay_out(page, lambda: keys.press("Enter"))
    tab_to("#more summary")
    keys.press("Enter")
    tab_to("#typed")
    keys.type("Harpoon, end")
    send(page, lambda: keys.press("Enter"))

    assert match()["waiting_on"] == [2]
    assert match()["view"]["decks"]["whaler"]["discard"] == ["harpoon", "harpoon"]
    expect(page.locator("#news")).to_contain_text("Waiting for Boat 2")


def test_a_refused_or_lost_request_says_so_and_shows_the_servers_position(device, service):
    page, play, match = hunt_for(service, device, DODGERS)
    play(0, "start a1")
    page.wait_for_selector("[data-awaited]")
    page.locator("#more summary").click()

    page.get_by_label("Type a move").fill("move a2")
    send(page, page.get_by_role("button", name="Play it").click)
    expect(page.locator("#notice")).to_have_text("a2 is 5 steps away and you have 3.")
    expect(page.get_by_label("Type a move")).to_have_value("move a2")

    page.keyboard.press("Escape")
    page.route("**/move/", lambda route: route.abort())
    page.get_by_role("button", name="End your turn", exact=True).click()
    expect(page.locator("#notice")).to_contain_text("did not answer at first")
    expect(page.locator("#headline")).to_have_text("Your turn")

    # This time the move arrives, and only its answer is lost.
    page.unroute("**/move/")
    page.route("**/move/", lambda route: play(1, "end") and route.abort())
    page.get_by_role("button", name="End your turn", exact=True).click()
    expect(page.locator("#headline")).to_contain_text("Waiting for Boat 2")
    assert match()["waiting_on"] == [2]
    page.complaints[:] = [c for c in page.complaints if "net::ERR_FAILED" not in c]


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_others_moves_slide_unless_motion_is_to_be_reduced(device, service, motion, slides):
    page, play, _ = hunt_for(service, device, DODGERS, reduced_motion=motion, speed=None)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.slid = false;
        Element.prototype.animate = function (...how) {
            slid = true;
            return animate.apply(this, how);
        };
    }""")
    play(0, "start a1")
    piece = page.locator('[data-piece="Boat 2"]')
    before = piece.get_attribute("transform")

    play(2, "sprint f7")

    expect(piece).not_to_have_attribute("transform", before)
    assert page.evaluate("() => slid") is slides
