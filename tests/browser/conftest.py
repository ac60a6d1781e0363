import pytest

from tests.browser.driving import chromium, chromium_path, open_page
from tests.service import shared_service


# By package, so that Playwright's event loop is gone before any test uses the ORM.
@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        pytest.skip("No Chromium was found: put one on PATH, or name it in CHROMIUM.")
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    yield from shared_service(tmp_path_factory.mktemp("service"))


@pytest.fixture
def device(browser, service):
    """Opens a page on a new device. None may log an error."""
    pages = []

    def new(site=service, **settings):
        pages.append(open_page(browser, site, **settings))
        return pages[-1]

    yield new
    complaints = [complaint for page in pages for complaint in page.complaints]
    for page in pages:
        page.context.close()
    assert complaints == []
