"""A newcomer's ways into an account, on a phone."""

import re
import uuid

from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility


def type_code(page, service, address):
    page.get_by_role("heading", name="Check your mail").wait_for()
    written = re.findall(rf"{address} was written to (\S+)", service.log)[-1]
    page.get_by_label("Code").fill(
        re.search(r"is:\s+(\S+)", (service.home / written).read_text())[1]
    )
    page.get_by_role("button", name="Confirm").click()


def play_as_guest(page):
    page.goto("/")
    page.get_by_role("button", name="Play a bot now").first.click()
    page.wait_for_url("**/matches/*/")
    return page.url.split("/")[-2]


def test_a_guest_keeps_their_account_and_signs_in_by_code_on_another_guests_phone(device, service):
    name = f"k{uuid.uuid4().hex[:8]}"
    address = f"{name}@example.org"
    page = device(viewport=PHONE, timezone_id="Asia/Tokyo")
    kept_match = play_as_guest(page)
    page.goto("/")
    page.get_by_role("link", name="Keep this account").click()
    for field, text in {"Name": name, "Email": address, "Password": "salt spray 9"}.items():
        page.get_by_label(field).fill(text)
    check_accessibility(page)
    page.get_by_role("button", name="Keep it").click()
    type_code(page, service, address)
    expect(page.locator(f"#yours a[href*={kept_match!r}]")).to_contain_text("JST")

    page = device(viewport=PHONE, timezone_id="Europe/Paris")
    guests_match = play_as_guest(page)
    page.goto("/accounts/login/")
    page.get_by_role("link", name="Mail me a code instead").click()
    page.get_by_label("Email").fill(address)
    page.get_by_role("button", name="Request code").click()
    type_code(page, service, address)
    expect(page.locator(f"#yours a[href*={kept_match!r}]")).to_contain_text("JST")
    check_accessibility(page)
    page.get_by_role("button", name="Switch to Guest").click()
    expect(page.locator(f"#yours a[href*={guests_match!r}]")).to_contain_text(re.compile("CES?T"))
