"""Two taps on one spot, 120 to 500 ms apart: with the page's guard, and with scripts off."""

import time
import uuid
from collections import namedtuple

import pytest
from playwright.sync_api import expect

from tests.browser.driving import HOST, LATENCY_MS, PHONE, lay_out, send, sign_in
from tests.browser.test_playing import DODGERS
from tests.service import eventually

Host = namedtuple("Host", "name api session")

# At 120 ms the first answer is still on its way. At 500 ms its cookies have come, but not its page.
CONDITIONS = pytest.mark.parametrize(
    ("has_scripts", "latency", "gap"),
    [(True, LATENCY_MS, 120), (True, 0, 500), (False, LATENCY_MS, 120), (False, LATENCY_MS, 500)],
)


@pytest.fixture
def phone(device, has_scripts, latency):
    return device(viewport=PHONE, has_touch=True, java_script_enabled=has_scripts, latency=latency)


@pytest.fixture(scope="module")
def host(service):
    """A player's name, API client and session."""
    name, link, token = service.add_player()
    signed_in = service.client().post(service.url + link[link.index("/sign-in/") :])
    return Host(name, service.client(token), signed_in.cookies["sessionid"])


def spot_on(control):
    """Where a finger comes down on a control, once that can be tapped."""
    control.tap(trial=True)
    box = control.bounding_box()
    return box["x"] + min(30, box["width"] / 2), box["y"] + box["height"] / 2


def tap_twice(page, control, gap):
    spot = spot_on(control)
    page.touchscreen.tap(*spot)
    time.sleep(gap / 1000)
    page.touchscreen.tap(*spot)


def button(page, name):
    return page.get_by_role("button", name=name).first


def new_name():
    return f"g{uuid.uuid4().hex[:8]}"


def matches_of(api, name):
    return api.get("matches/", params={"player": name}).json().get("results", [])


def chosen_moves(api, match):
    events = api.get(f"matches/{match}/events/").json()["results"]
    moves = [event["data"] for event in events if event["type"] == "move.played"]
    return [move["move"] for move in moves if not move.get("forced")]


def freeze_time(page):
    """From now on the page's time passes only by `page.clock.run_for`, however slow the machine."""
    # A timer that was set before now would still run in real time, and lower a later shield.
    page.locator("#tap-shield").wait_for(state="detached")
    page.clock.pause_at(time.time() + 20)


@CONDITIONS
def test_keep_it_mails_one_code_and_the_guest_stays_signed_in(service, phone, gap):
    name = new_name()
    phone.goto("/")
    button(phone, "you go first").tap()
    phone.wait_for_url("/matches/*/")
    phone.goto("/accounts/signup/")
    for field, text in {"name": name, "email": f"{name}@example.org", "password": name * 2}.items():
        phone.locator(f"[name={field}]").fill(text)

    tap_twice(phone, button(phone, "Keep it"), gap)

    expect(phone).to_have_url("/accounts/confirm-email/")
    expect(phone.locator("header .me")).to_be_visible()
    assert eventually(lambda: service.log.count(f"{name}@example.org was written to")) == 1


@CONDITIONS
def test_take_a_seat_gives_it_to_the_browser_that_tapped(host, phone, gap):
    name, api, _ = host
    match = api.post("matches/", json={"game": "free-willy", "seats": [name, "open"]}).json()
    phone.goto(f"/matches/{match['id']}/join/")
    phone.get_by_label("Your name").fill(guest := new_name())

    tap_twice(phone, button(phone, "Take a seat"), gap)

    expect(phone.locator("#seats")).to_contain_text(f"{guest}, you")


@CONDITIONS
def test_create_the_match_makes_one_match_and_one_guest(host, phone, gap):
    phone.goto("/games/free-willy/new/")
    phone.get_by_label("Your name").fill(guest := new_name())
    phone.get_by_label("Who can see it").select_option("public")

    tap_twice(phone, button(phone, "Create the match"), gap)

    expect(phone.locator("#seats")).to_contain_text(f"{guest}, you")
    assert [len(matches_of(host.api, name)) for name in (guest, f"{guest} 2")] == [1, 0]


def as_first_boat(page, host):
    """Seat a guest as the first boat, on its turn, and return the match's id."""
    name, api, _ = host
    body = {"game": "white-whale", "seats": [name, "open", "bot:casual"], "options": DODGERS}
    match = api.post("matches/", json=body).json()["id"]
    page.goto(f"/matches/{match}/join/")
    page.get_by_label("Your name").fill(new_name())
    button(page, "Take a seat").tap()
    page.wait_for_url(f"/matches/{match}/")
    api.post(f"matches/{match}/moves/", json={"moves": ["start a1"]}).raise_for_status()
    page.reload()
    return match


def at_a_shared_screen(page, host):
    """Start a race between two people at this screen, and return the match's id."""
    body = {"game": "free-willy", "seats": [host.name] * 2, "names": [None, "Grandma"]}
    match = host.api.post("matches/", json=body).json()["id"]
    page.context.add_cookies(
        [{"name": "sessionid", "value": host.session, "url": f"http://{HOST}"}]
    )
    page.goto(f"/matches/{match}/")
    return match


def presses_in_race(host, match):
    # Only a finished match shows, for every seat, which moves were forced.
    host.api.post(f"matches/{match}/resign/").raise_for_status()
    return len(chosen_moves(host.api, match))


def tap_twice_at_the_table(page, spot, gap, latency, request=send):
    """The second tap comes before the answer if the network is slower than the finger."""

    def first_tap():
        page.touchscreen.tap(*spot)
        if gap < latency:
            second_tap()

    def second_tap():
        page.clock.run_for(gap)
        page.touchscreen.tap(*spot)

    freeze_time(page)
    request(page, first_tap)
    if gap >= latency:
        second_tap()
    page.locator("[aria-busy]").wait_for(state="detached")


AT_THE_TABLE = pytest.mark.parametrize(
    ("has_scripts", "latency", "gap"),
    [(True, latency, gap) for latency in (0, LATENCY_MS) for gap in (120, 500)],
)


@AT_THE_TABLE
def test_discard_does_not_end_the_turn_until_a_deliberate_tap(host, phone, latency, gap):
    match = as_first_boat(phone, host)
    phone.locator(".card").first.tap()
    # "End your turn" will be where this button is.
    spot = spot_on(phone.locator("#preview .discard"))

    tap_twice_at_the_table(phone, spot, gap, latency, lay_out)
    expect(phone.locator("#unsent")).to_have_text("Not sent yet: Discard Sprint")
    assert chosen_moves(host.api, match) == ["start a1"]

    phone.clock.run_for(700)
    send(phone, lambda: phone.touchscreen.tap(*spot))
    assert chosen_moves(host.api, match)[:3] == ["start a1", "discard sprint", "end"]


@AT_THE_TABLE
def test_at_a_shared_screen_the_next_persons_move_is_not_played(host, phone, latency, gap):
    match = at_a_shared_screen(phone, host)

    tap_twice_at_the_table(phone, spot_on(phone.locator("#buttons button").first), gap, latency)

    assert presses_in_race(host, match) == 1


@pytest.mark.parametrize(("has_scripts", "latency"), [(True, 0)])
def test_two_taps_on_a_space_lay_out_one_step_and_not_its_neighbour_too(host, phone):
    match = as_first_boat(phone, host)

    tap_twice_at_the_table(phone, spot_on(phone.locator("[data-space=f7]")), 120, 0, lay_out)

    # Only the spot under the finger waits.
    send(phone, button(phone, "End your turn").tap)
    assert chosen_moves(host.api, match)[:3] == ["start a1", "move f7", "end"]


@pytest.mark.parametrize(("has_scripts", "latency"), [(True, 0)])
def test_a_move_that_is_sent_at_once_takes_a_later_tap_on_its_space_but_no_third(host, phone):
    match = at_a_shared_screen(phone, host)
    spot = spot_on(phone.locator(".lit").first)
    phone.touchscreen.tap(*spot)
    phone.locator("#tap-shield").wait_for(state="detached")

    tap_twice_at_the_table(phone, spot, gap=120, latency=0)

    assert phone.evaluate("spot => document.elementFromPoint(...spot).id", spot) == "tap-shield"
    assert presses_in_race(host, match) == 1


@pytest.mark.parametrize(("has_scripts", "latency"), [(True, 0)])
def test_a_pens_tap_a_double_tap_and_a_double_enter_only_preview_a_move(phone):
    phone.goto("/")
    phone.get_by_role("radio", name="Standard").check()
    button(phone, "as the Whale").tap()
    x, y = spot_on(phone.locator(".lit[data-space=f3]"))
    screen, sent = phone.context.new_cdp_session(phone), []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request.url))

    def tap_with_a_pen():
        pen = {"x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
        for kind in ("mousePressed", "mouseReleased"):
            screen.send("Input.dispatchMouseEvent", {"type": kind, **pen})

    def twice(press):
        press()
        phone.clock.run_for(80)
        press()

    def enter_twice():
        phone.locator("[data-space=f3]").focus()
        twice(lambda: phone.keyboard.press("Enter"))

    freeze_time(phone)
    for gesture in (
        tap_with_a_pen,
        lambda: twice(lambda: phone.touchscreen.tap(x, y)),
        enter_twice,
    ):
        phone.clock.run_for(700)
        gesture()
        expect(phone.locator("#preview .primary")).to_contain_text("f3")
        assert (phone.locator("[aria-busy]").count(), sent) == (0, [])
        phone.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("has_scripts", "latency", "gap"),
    [(False, LATENCY_MS, 120), (False, LATENCY_MS, 500), (False, 0, 300)],
)
def test_with_scripts_off_two_taps_play_one_move(host, phone, gap):
    def play(control):
        decision = phone.locator("#move [name=decision]")
        before = decision.input_value()
        tap_twice(phone, control, gap)
        expect(decision).not_to_have_value(before)
        expect(phone.locator(".message.error:visible")).to_have_count(0)

    race = at_a_shared_screen(phone, host)
    play(phone.locator("#buttons button").first)
    assert presses_in_race(host, race) == 1

    phone.context.clear_cookies()
    hunt = as_first_boat(phone, host)
    phone.locator("#more summary").tap()
    play(button(phone, "Row to e8"))
    assert chosen_moves(host.api, hunt) == ["start a1", "move e8"]


def test_the_same_words_can_be_said_again_and_an_order_changed_back(host, device):
    page = device(has_touch=True)
    as_first_boat(page, host)

    for count in (1, 2):
        page.get_by_label("Message", exact=True).fill("Ahoy")
        page.locator("#say").get_by_role("button", name="Send", exact=True).click()
        expect(page.locator("#talk bdi")).to_have_text(["Ahoy"] * count)
    page.locator("#open-menu").click()
    orders = page.locator("[name=choice]")
    for order in (orders.last, orders.first, orders.last):
        with page.expect_response("**/order/"):
            order.check()
        page.locator("[aria-busy]").wait_for(state="detached")

    page.reload()
    expect(orders.last).to_be_checked()


def test_at_the_desk_the_next_steps_button_does_not_take_the_second_tap(service, device):
    page = device(has_touch=True, latency=0)
    _, link, token = service.add_player(None, "--organiser")
    body = {"name": "Cup", "game": "free-willy", "entrants": ["bot:random"] * 4, "format": "swiss"}
    cup = service.client(token).post("tournaments/", json=body).json()["id"]
    sign_in(page, link)
    page.goto(f"/admin/tournaments/tournament/{cup}/draw/")
    spot = spot_on(button(page, "Draw a draft"))
    freeze_time(page)

    with page.expect_navigation():
        page.touchscreen.tap(*spot)
    page.clock.run_for(300)
    # The desk does this by itself when a draw is done.
    page.reload()
    page.clock.run_for(200)

    assert page.evaluate("spot => document.elementFromPoint(...spot).id", spot) == "tap-shield"
    page.clock.run_for(250)
    expect(page.locator("#tap-shield")).to_have_count(0)


def test_a_second_enter_does_not_play_the_hint_that_the_first_asked_for(host, device):
    page = device(latency=0)
    page.goto("/")
    button(page, "as the Whale").click()
    page.wait_for_url("**/matches/*/")
    freeze_time(page)

    button(page, "Hint").press("Enter")
    expect(button(page, "The expert would play")).to_be_focused()
    page.keyboard.press("Enter")

    page.locator("[aria-busy]").wait_for(state="detached")
    assert chosen_moves(host.api, page.url.split("/")[-2]) == []
    page.clock.run_for(750)
    send(page, lambda: page.keyboard.press("Enter"))
