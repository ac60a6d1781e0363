from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility, sign_in


def test_a_request_to_call_off_and_then_a_rematch_arrive_on_an_open_page(service, device):
    ana, link, anas_token = service.add_player()
    ben, bens_link, bens_token = service.add_player()
    anas, bens = service.client(anas_token), service.client(bens_token)
    match = bens.post("matches/", json={"game": "free-willy", "seats": [ben, ana]}).json()["id"]
    anas.post(f"matches/{match}/join/")
    page = device(viewport=PHONE, latency=0, reduced_motion="reduce")
    sign_in(page, link)
    page.goto(f"/matches/{match}/")
    offers = page.locator("#offers")

    bens.post(f"matches/{match}/cancel/")
    expect(offers).to_contain_text(f"{ben} asked to call this match off.")
    check_accessibility(page)
    offers.get_by_role("button", name="Decline").click()
    expect(offers).to_be_empty()
    assert bens.get(f"matches/{match}/").json()["cancel_requests"] == []

    bens.post(f"matches/{match}/resign/")
    expect(page.locator(".ending")).to_be_visible()
    other = device(viewport=PHONE, latency=0, reduced_motion="reduce")
    sign_in(other, bens_link)
    other.goto(f"/matches/{match}/")
    other.get_by_role("button", name="Rematch").click()
    expect(offers).to_contain_text(f"{ben} offers a rematch.")
    offers.get_by_role("button", name="Accept").click()
    expect(page.locator(".ending")).to_have_count(0)
    expect(other.locator("#waiting")).to_be_empty()
    expect(page).to_have_url(other.url)
