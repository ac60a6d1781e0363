"""Take the organiser's guide's screenshots: python -m docs.pictures.take_desk"""

import re
import tempfile
from pathlib import Path

from tests.browser.driving import chromium, open_page, sign_in
from tests.browser.test_tournaments import Desk, walk_through
from tests.service import Service

HERE, SHOWN = Path(__file__).parent, ("import", "draft", "tables", "standings")


def take_progress(page, api):
    """Publish a round that is large enough to be caught while its matches start."""
    entrants = [f"Member {n} <member{n}@example.org>" for n in range(1, 401)]
    terms = {"name": "Open Cup", "game": "white-whale", "format": "swiss", "rounds": 2}
    cup = api.post("tournaments/", json=terms | {"entrants": entrants}, timeout=60).json()["id"]
    page.set_viewport_size({"width": 1000, "height": 520})
    page.set_default_timeout(120_000)
    page.goto(f"/admin/tournaments/tournament/{cup}/steps/")
    page.get_by_role("button", name="Draw a draft").click()
    page.get_by_role("button", name="Publish round 1").click()
    page.get_by_text(re.compile(r"Starting matches: [1-9]\d of")).wait_for()
    page.goto(f"/admin/tournaments/tournament/{cup}/tables/")
    page.screenshot(path=HERE / "desk-progress.png")


def main():
    with tempfile.TemporaryDirectory() as home, Service(home) as site, chromium() as browser:
        page = open_page(browser, site.start(), {"width": 1000, "height": 820})
        _, link, token = site.add_player("Morgan", "--organiser")
        sign_in(page, link)

        def look(name):
            if name in SHOWN:
                page.screenshot(path=HERE / f"desk-{name}.png")

        walk_through(Desk(page, site, look))
        take_progress(page, site.client(token))


if __name__ == "__main__":
    main()
