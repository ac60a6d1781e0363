"""How soon a browser shows another's move, and a table's weight: python -m benchmarks.table"""

import statistics
import tempfile
import time

from tests.browser.driving import chromium, open_page, send
from tests.browser.test_playing import start_with_a_friend
from tests.service import Service

RESTARTS, MOVES_BETWEEN = 5, 4
# Both pages note the time themselves, so that driving them is not counted.
WATCH = """() => {
    document.addEventListener("submit", () => { window.sentAt = Date.now(); }, true);
    new MutationObserver(() => { window.shownAt ??= Date.now(); })
        .observe(document.getElementById("log"), { childList: true });
}"""
WEIGH = """async () => {
    await document.fonts.ready;
    const entries = performance.getEntries().filter((entry) => "transferSize" in entry);
    return entries.reduce((sum, entry) => sum + entry.transferSize, 0);
}"""


def new_table(browser, site):
    pages = open_page(browser, site, latency=0), open_page(browser, site, latency=0)
    start_with_a_friend(*pages)
    for page in pages:
        page.locator("#log", has_text="rolled").wait_for()
        # The server is about to stop, so the scripts must have come.
        page.wait_for_load_state()
        page.evaluate(WATCH)
    return pages


def milliseconds_to_arrive(pages):
    mover, other = sorted(pages, key=lambda page: not page.locator("[data-awaited]").count())
    other.evaluate("() => { window.shownAt = null; }")
    send(mover, mover.locator("#buttons button").first.click)
    while not (shown := other.evaluate("() => window.shownAt")):
        time.sleep(0.01)
    return shown - mover.evaluate("() => window.sentAt")


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        Service(home, SPYHOP_RATE_LIMIT="off") as site,
        chromium() as browser,
    ):
        site.start()
        steady, restarted = [], []
        for _ in range(RESTARTS):
            pages = new_table(browser, site)
            site.stop()
            site.start()
            restarted.append(milliseconds_to_arrive(pages))
            for _ in range(MOVES_BETWEEN):
                if not pages[0].locator(".ending").count():
                    steady.append(milliseconds_to_arrive(pages))
            for page in pages:
                page.context.close()
        for name, times in (("A move", steady), ("The first move after a restart", restarted)):
            middle = statistics.median(times)
            print(f"{name}: median {middle:.0f} ms, worst {max(times)} ms of {len(times)}")
        for title, button in (
            ("Free Willy", "you go first"),
            ("White Whale", "as one of the boats"),
        ):
            first, fresh = open_page(browser, site), open_page(browser, site, speed="normal")
            first.goto("/")
            first.get_by_role("button", name=button).click()
            first.wait_for_selector("[data-awaited], .ending")
            fresh.context.add_cookies(first.context.cookies())
            with fresh.expect_response("**/animation/?*") as opening:
                fresh.goto(first.url)
            opening.value.finished()
            print(f"{title}'s table, with an empty cache: {fresh.evaluate(WEIGH) / 1000:.0f} KB")


if __name__ == "__main__":
    main()
