"""Clocks, standing orders and turns sent ahead, at the table."""

import re

from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility
from tests.browser.test_playing import DODGERS, hunt_for


def test_a_boat_sets_an_order_and_sends_its_turn_ahead_under_a_running_clock(service, device):
    clock = {"turn_seconds": 600}
    page, play, read = hunt_for(service, device, DODGERS, seat=2, clock=clock, viewport=PHONE)
    play(0, "start e5")
    countdown = page.locator(".clock").first
    expect(countdown).to_have_text(re.compile("9"))
    expect(countdown).not_to_have_text(countdown.inner_text())

    page.locator("#open-menu").click()
    page.get_by_label("Always brace").check()
    expect(page.locator("#menu").get_by_text("Your standing order is saved.")).to_be_visible()
    page.locator("#menu").get_by_role("button", name="Close").click()
    page.get_by_text("Send your turn ahead").click()
    page.locator("[data-append='move f7']").click()
    page.locator("[data-append='end']").click()
    check_accessibility(page)
    page.get_by_role("button", name="Send ahead").click()
    expect(page.locator("#ahead summary")).to_have_text("Sent ahead: move f7, end")
    play(1, "move i9", "end")
    play(0, "move e6", "smash")

    boat = read()["view"]["boats"][1]
    assert (boat["at"], boat["crew"], read()["waiting_on"]) == ("f7", 2, [0])


def test_an_order_that_is_chosen_before_the_script_has_come_is_saved(service, device):
    page, _, _ = hunt_for(service, device, DODGERS)
    held = []
    page.route("**/match.js", lambda route: held.append(route))
    with page.expect_request("**/match.js"):
        page.reload(wait_until="commit")

    page.locator("#open-menu").click()
    page.get_by_label("Always brace").check()
    held[0].continue_()

    expect(page.get_by_text("Your standing order is saved.")).to_be_visible()
