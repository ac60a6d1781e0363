"""A site under a path, in a browser. The server's tests follow its every link."""

from playwright.sync_api import expect

from tests.browser.driving import HOST, PHONE, click_a_move
from tests.proxy import site_under


def test_a_friend_is_invited_and_plays_on_a_site_under_a_path(device, tmp_path):
    with site_under("/games", tmp_path, HOST) as site:
        site.proxy.strips = True
        host, guest = pages = [device(site.proxy, viewport=PHONE) for _ in range(2)]

        host.goto("/games")
        host.get_by_role("link", name="more bots: Free Willy").click()
        host.get_by_label("Your name").fill("Hattie")
        host.get_by_role("button", name="Create the match").click()
        guest.goto(host.locator("#link").input_value())
        guest.get_by_label("Your name").fill("Gus")
        guest.get_by_role("button", name="Take a seat").click()
        for page in pages:
            expect(page.locator("#log")).to_contain_text("rolled")
        mover, other = sorted(pages, key=lambda page: not page.locator("[data-awaited]").count())
        moved = other.locator("#log li", has_text="moved to")
        before = moved.count()
        click_a_move(mover)

        expect(moved).not_to_have_count(before)
        whole, ascii_only = host.evaluate("() => [...document.fonts].map(font => font.status)")
        assert ascii_only == "loaded"
        # The whole font is fetched only for a letter outside ASCII.
        assert whole in ("loaded", "unloaded")
        assert site.proxy.strays == []
        for page in pages:
            page.close()
