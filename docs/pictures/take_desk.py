"""Take the organiser's guide's screenshots: python -m docs.pictures.take_desk"""

import tempfile
from pathlib import Path

from tests.browser.driving import chromium, open_page, sign_in
from tests.browser.test_tournaments import Desk, walk_through
from tests.service import Service

HERE, SHOWN = Path(__file__).parent, ("import", "draft", "tables", "standings")


def main():
    with tempfile.TemporaryDirectory() as home, Service(home) as site, chromium() as browser:
        page = open_page(browser, site.start(), {"width": 1000, "height": 820})
        sign_in(page, site.add_player("Morgan", "--organiser")[1])

        def look(name):
            if name in SHOWN:
                page.screenshot(path=HERE / f"desk-{name}.png")

        walk_through(Desk(page, site, look))


if __name__ == "__main__":
    main()
