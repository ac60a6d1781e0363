"""The drawers, the talk, the notices and the chips of the match page."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, check_accessibility
from tests.browser.players import players_of
from tests.browser.test_one_screen import FIND_FAULTS


@pytest.fixture
def hunt(service):
    ana, ben, cy, _ = players_of(service)
    options = {"whale_deck": {"smash": 8}, "whaler_deck": {"harpoon": 12}}
    match = ana.create("white-whale", ana.name, ben.name, cy.name, options=options)
    ben.do(match, "join")
    cy.do(match, "join")
    ana.play(match, "start f4")
    return match


def test_drawers_mark_what_is_unread_and_remember_what_was_read(service, hunt, device):
    _, ben, cy, _ = players_of(service)
    page = ben.open(device, hunt, viewport=PHONE)
    talk, log, menu = (page.locator(f"#open-{name} .unread") for name in ("talk", "log", "menu"))
    expect(menu).to_be_visible()
    expect(talk).to_be_hidden()

    ben.play(hunt, "end")
    cy.play(hunt, "end")
    for text in ("Ahoy", "Row!"):
        cy.do(hunt, "talk", text=text)
    expect(talk.locator("b")).to_have_text("2")
    expect(log).to_be_visible()
    for button in ("open-talk", "open-log", "open-players", "open-menu", "menu-rules"):
        if button == "menu-rules":
            page.get_by_label("Show coordinates").check()
        page.locator(f"#{button}").press("Enter")
        expect(page.locator(".drawer:popover-open").last).to_be_visible()
        assert [f for f in page.evaluate(FIND_FAULTS, []) if "is covered" not in f] == []
        check_accessibility(page)
        if button != "open-menu":
            page.keyboard.press("Escape")

    page.reload()
    expect(page.locator(".bar .unread:visible")).to_have_count(0)
    expect(page.locator(".coordinate").first).to_have_css("opacity", "1")


def test_drawers_open_and_talk_is_sent_with_scripts_off(service, hunt, device):
    _, ben, cy, _ = players_of(service)
    cy.do(hunt, "talk", text="Ahoy")
    page = ben.open(device, hunt, viewport=PHONE, java_script_enabled=False)

    page.get_by_role("button", name="Talk , unread: 1").click()
    page.get_by_label("Only the boats").check()
    page.get_by_label("Message", exact=True).fill("Row")
    with page.expect_navigation():
        page.keyboard.press("Enter")

    expect(page.locator("#open-talk .unread")).to_be_hidden()
    page.locator("#open-talk").press("Enter")
    expect(page.locator(".said").last).to_have_text(f"{ben.name} team only Row")


def test_what_is_typed_while_a_line_is_being_sent_survives(service, hunt, device):
    ben = players_of(service)[1]
    page, held = ben.open(device, hunt), []
    field = page.get_by_label("Message", exact=True)
    page.route("**/say/", lambda route: held.append(route), times=1)

    with page.expect_request("**/say/"):
        field.press_sequentially("One\n")
    page.get_by_label("Only the boats").check()
    field.press_sequentially("Two\nThr")
    ben.play(hunt, "end")
    held[0].continue_()

    expect(page.locator(".said")).to_have_text([f"{ben.name} One", f"{ben.name} team only Two"])
    expect(field).to_have_value("Thr")
    expect(page.get_by_label("Only the boats")).to_be_checked()
    expect(field).to_have_accessible_description(
        "Only the boats can read it, until the match ends."
    )

    page.set_viewport_size(PHONE)
    page.locator("#open-talk").click()
    page.route("**/say/", lambda route: route.abort())
    field.press("Enter")
    expect(page.locator("#talk-drawer #notice")).to_contain_text("did not answer")
    expect(field).to_have_value("Thr")
    page.complaints[:] = [c for c in page.complaints if "net::ERR_FAILED" not in c]


def test_a_score_changes_when_its_cause_is_shown(service, hunt, device):
    ana, ben, *_ = players_of(service)
    page = ana.open(device, hunt, reduced_motion="no-preference", speed="fast")
    # The page opens by showing the turns that its viewer has not seen.
    expect(page.locator(".opening, .catching-up")).to_have_count(0)
    expect(page.locator("[data-piece=Whale][filter]:last-child")).to_have_count(1)
    page.evaluate("""() => {
        window.seen = [];
        const figure = () => document.querySelector(".figure").textContent;
        addEventListener("playbackframe", () => seen.push(figure()));
    }""")

    ben.play(hunt, "harpoon", "harpoon")

    page.wait_for_function("() => seen.length && !document.querySelector('.catching-up')")
    assert list(dict.fromkeys(page.evaluate("seen"))) == ["10", "8", "6"]
    expect(page.locator("[data-piece=Whale][filter]:last-child")).to_have_count(1)
