from playwright.sync_api import expect

from games.titles.white_whale.rules.variants import even_options
from tests.browser.driving import PHONE, check_accessibility, click_a_move, sign_in
from tests.service import eventually

PATH = [
    *("plain", "seaweed", "plain", "crossing red", "plain", "plain", "willy", "buoy red"),
    *("plain", "plain", "seaweed", "crossing blue", "plain", "plain", "plain", "buoy blue"),
    *("plain", "seaweed", "plain", "crossing pink", "plain", "willy", "plain", "plain"),
    *("buoy pink", "plain", "plain", "plain"),
]
CHANNEL = ["crossing red", "open", "open", "crossing blue", "open", "crossing pink", "open"]


def test_an_option_out_of_range_is_shown_even_if_it_was_folded_away(device):
    page = device(latency=0)
    page.goto("/games/white-whale/new/")
    page.get_by_label("Your name").fill("Dot")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Radius").fill("9")
    page.get_by_text("Change the rules").click()

    page.get_by_role("button", name="Create the match").click()

    expect(page.get_by_label("Radius")).to_be_focused()


def test_the_numbers_follow_the_variant_and_the_seats_but_for_one_that_was_changed(device):
    page = device(viewport=PHONE, latency=0)
    page.goto("/games/white-whale/new/")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Round limit").fill("9")

    page.locator("#id_seat3").select_option("bot:casual")
    expect(page.get_by_label("Radius")).to_have_value(str(even_options(4).radius))
    page.get_by_role("radio", name="Standard").check()

    expect(page.get_by_label("Radius")).to_have_value("5")
    expect(page.get_by_label("Smash")).to_have_value("3")
    expect(page.get_by_label("Round limit")).to_have_value("9")


def test_a_30_space_board_is_tapped_in_on_a_phone_saved_and_played_in_a_tournament(service, device):
    page = device(viewport=PHONE, has_touch=True)
    name, link, token = service.add_player(None, "--organiser")
    sign_in(page, link)
    page.goto("/games/free-willy/new/")
    page.get_by_role("link", name="draw your own board").tap()

    def tap(*edits):
        """As fast as can be, at the places where the buttons were before the first tap."""
        # A page that has just opened ignores a second tap on the spot that led to it.
        page.locator("#tap-shield").wait_for(state="detached")
        buttons = {edit: page.locator(f'#tools [value="{edit}"]') for edit in edits}
        boxes = {edit: button.bounding_box() for edit, button in buttons.items()}
        for box in map(boxes.get, edits):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    page.wait_for_url("**/variants/new/")
    path = [f"add:path:{space}" for space in PATH]
    tap(*path[:10], "add:path:willy", "undo", *path[10:20])
    page.reload()
    tap(*path[20:], "open:channel")
    expect(page.locator("#mistakes li")).to_have_count(3)
    expect(page.locator(".ring.wrong")).to_have_count(3)
    page.locator("[data-behind]").wait_for(state="detached")
    check_accessibility(page)
    tap(*(f"add:channel:{space}" for space in CHANNEL))
    page.get_by_label("Name of the variant").fill("Our box")
    page.get_by_role("button", name="Save the variant").tap()
    expect(page.get_by_role("heading", name="Our box")).to_be_visible()

    page.get_by_role("link", name="Run a tournament").tap()
    page.get_by_label("Name").fill("Box cup")
    page.get_by_label("Rounds").fill("1")
    page.get_by_role("button", name="Save", exact=True).tap()
    page.wait_for_url("**/steps/")
    api, cup = service.client(token), f"tournaments/{page.url.split('/')[-3]}/"
    entrants = page.url.replace("/steps/", "/entrants/")
    page.goto("/admin/tournaments/tournament/")
    label = page.locator("td.field-desk").evaluate("e => getComputedStyle(e, '::before').content")
    assert "Select" not in label and "attr" not in label
    page.goto(entrants)
    for entrant in (name, "bot:casual"):
        page.get_by_label("A player").fill(entrant)
        with page.expect_navigation():
            page.get_by_role("button", name="Add", exact=True).tap()
    api.post(f"{cup}start/").raise_for_status()
    [table] = eventually(lambda: api.get(f"{cup}rounds/").json()["results"])[0]["tables"]
    page.goto(f"/matches/{table['match']}/")
    click_a_move(page)

    match = api.get(f"matches/{table['match']}/").json()
    assert match["options"]["board"] == {
        "path": ["start", *PATH, "finish"],
        "channel": ["arrow", *CHANNEL, "arrow"],
        "spinner": [1, 2, 3, 4, 5, 6],
    }
    assert len(match["options"]["board"]["path"]) == 30
    api.post(f"matches/{table['match']}/resign/").raise_for_status()
    eventually(lambda: api.get(f"{cup}rounds/").json()["results"][0]["tables"][0]["is_over"])


def test_quick_taps_on_a_stepper_all_count_up_to_its_limit(device):
    page = device(viewport=PHONE)
    page.goto("/games/white-whale/variants/new/")

    page.get_by_role("button", name="+ Radius").click(click_count=4)
    page.get_by_role("button", name="+ Rope Harpoon").click(click_count=3)

    expect(page.get_by_text("The board has 217 spaces.")).to_be_visible()
    page.reload()
    expect(page.locator("output")).to_have_text(["20", "31"])


def test_taps_count_even_before_the_script_that_draws_them_has_come(device):
    page, held = device(viewport=PHONE, latency=0), []
    page.route("**/web/editor.*js", lambda route: held.append(route))
    page.goto("/games/free-willy/variants/new/", wait_until="commit")

    page.get_by_role("button", name="Seaweed").click(click_count=3)
    held[0].continue_()

    expect(page.locator('[value="open:path"]')).to_have_attribute("data-after", "5")
