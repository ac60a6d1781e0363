from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility
from tests.browser.test_playing import hunt_for

ARMED = {"whale_deck": {"smash": 8}, "whaler_deck": {"harpoon": 12}}


def test_each_tip_is_shown_once_and_tips_can_be_turned_off_and_on(service, device):
    page, play, _ = hunt_for(service, device, ARMED, viewport=PHONE)
    tip = page.locator(".tip")

    expect(tip).to_contain_text("The boats' goal")
    check_accessibility(page)
    page.get_by_role("button", name="Got it").click()
    expect(tip).to_be_hidden()

    play(0, "start f4")
    expect(tip).to_contain_text("A boat's turn")
    page.get_by_role("button", name="Got it").click()
    page.reload()
    expect(tip).to_contain_text("Harpoon")

    page.get_by_role("button", name="No tips").click()
    page.reload()
    page.locator("#open-menu").click()
    expect(page.get_by_label("Show tips for new players")).not_to_be_checked()
    expect(tip).to_be_hidden()
    page.get_by_label("Show tips for new players").check()
    expect(tip).to_contain_text("The boats' goal")
