from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility, send, sign_in


def test_a_player_takes_a_hint_against_the_expert_and_then_reads_the_analysis(service, device):
    name, link, token = service.add_player()
    api, page = service.client(token), device(viewport=PHONE, reduced_motion="reduce")
    body = {"game": "white-whale", "seats": [name, "bot:expert", "bot:casual"]}
    match = api.post("matches/", json=body | {"options": {"round_limit": 1}}).json()
    sign_in(page, link)
    page.goto(f"/matches/{match['id']}/")

    page.get_by_role("button", name="Hint").click()
    assert not send(page, page.get_by_role("button", name="The expert would play").click)["refused"]
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    check_accessibility(page)
    page.locator("#open-menu").click()
    page.get_by_role("button", name="Resign").click()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Analysis").click()

    expect(page.locator("#analysis")).to_contain_text("Estimated chances")
    expect(page.locator("#analysis")).to_contain_text(f"The Whale ({name}) resigned.")
    check_accessibility(page)
    page.locator("#chances").click()
    expect(page.locator("#number")).not_to_have_text("1")
    expect(page.locator("#cursor")).not_to_have_attribute("x1", "0%")
