from playwright.sync_api import expect


def test_an_option_out_of_range_is_shown_even_if_it_was_folded_away(device):
    page = device(latency=0)
    page.goto("/games/white-whale/new/")
    page.get_by_label("Your name").fill("Dot")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Radius").fill("9")
    page.get_by_text("Change the rules").click()

    page.get_by_role("button", name="Create the match").click()

    expect(page.get_by_label("Radius")).to_be_focused()
