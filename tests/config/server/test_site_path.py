"""A site under /games, as some of its own routes also begin, behind both kinds of proxy."""

import contextlib
import html
import re
from urllib.parse import urldefrag, urljoin, urlsplit

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured

from config.environment import variables
from config.server.wsgi_bridge import environ_of
from games.matches.rest.inputs import MATCHES_PAGE
from tests.games.mail.servers import Relay
from tests.proxy import site_under
from tests.service import eventually

pytestmark = pytest.mark.any_database

_IN_PAGES = re.compile(r'\s(href|src|action|formaction|data-[\w-]+)="([^"]+)"')
_IN_STYLES_AND_SCRIPTS = re.compile(r"""(?:url\(["']?|\bfrom "|\bimport ")([./][^"')]+)""")
# Following a link to one of these would draw a whole kit, and tell nothing more about its path.
_SLOW = (".pdf", ".ttsmod")


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    home = tmp_path_factory.mktemp("under-a-path")
    with (
        contextlib.closing(Relay()) as relay,
        site_under("/games", home, EMAIL_URL=relay.start().url, SPYHOP_NOTICE_DELAY="0") as site,
    ):
        site.relay = relay
        yield site
        assert "Traceback" not in site.log


@pytest.fixture(scope="module", params=["keeps the path", "strips the path"])
def site(shared_site, request):
    """With an admin, who is signed in on `browser` and has a token on `api`."""
    site = shared_site
    site.proxy.strips = request.param == "strips the path"
    site.name, link, token = site.add_player(None, "--admin")
    with (
        client_of(site) as site.browser,
        client_of(site, "api/v1/", headers={"Authorization": f"Bearer {token}"}) as site.api,
    ):
        assert site.browser.post(link).url == f"{site.address}/"
        yield site


def client_of(site, route="", **settings):
    return httpx.Client(
        base_url=f"{site.address}/{route}",
        follow_redirects=True,
        timeout=60,
        trust_env=False,
        verify=False,
        **settings,
    )


def submit(browser, page, action, **fields):
    """Send a form as a browser does, with its page's token and origin."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    origin = {"Origin": f"http://{browser.base_url.netloc.decode()}"}
    fields["csrfmiddlewaretoken"] = token
    return browser.post(action, data=fields, headers=origin).raise_for_status()


def links_in(answer):
    """Each address in a page, style sheet or script, and whether it is one to GET."""
    kind = answer.headers.get("Content-Type", "")
    if "html" in kind:
        for attribute, value in _IN_PAGES.findall(answer.text):
            if not attribute.startswith("data-") or value.startswith("/"):
                yield html.unescape(value), attribute in ("href", "src")
    elif "css" in kind or ("javascript" in kind and "/static/web/" in answer.url.path):
        yield from ((found, True) for found in _IN_STYLES_AND_SCRIPTS.findall(answer.text))


def crawl(site, browser, *starts):
    """Follow links, once for each path. Return the paths reached, and the links that are broken."""
    waiting, seen, broken = [(f"{site.address}/{start}", "") for start in starts], set(), []
    while waiting:
        address, source = waiting.pop()
        # Rows of one database table in the admin all have the same page.
        path = re.sub(r"(?<=/admin/)(\w+/\w+)/\w+/(?=change|delete)", r"\1/ID/", address)
        # Drawing takes a second, and every match's pictures come by the same routes.
        path = re.sub(r"(?<=/matches/)\w+/(?=\w+\.png)", "ID/", path)
        if (path := urlsplit(path).path) in seen or path.endswith(_SLOW):
            continue
        seen.add(path)
        answer = browser.get(address)
        if answer.status_code == 404 or answer.is_server_error:
            broken.append((source, address, answer.status_code))
        for link, is_read in links_in(answer):
            target = urldefrag(urljoin(str(answer.url), link)).url
            if urlsplit(target).netloc != urlsplit(site.address).netloc:
                continue
            if not target.startswith(f"{site.address}/"):
                broken.append((address, link, "outside the site"))
            elif is_read:
                waiting.append((target, address))
    return seen, broken


def make_match(site, *seats):
    return site.api.post("matches/", json={"game": "free-willy", "seats": seats}).raise_for_status()


def test_every_link_of_the_pages_and_the_admin_stays_under_the_path_and_works(site):
    make_match(site, site.name, "open")
    make_match(site, site.name, "bot:random")
    ended = make_match(site, site.name, "bot:random").json()["id"]
    site.api.post(f"matches/{ended}/resign/").raise_for_status()
    event = {"name": "Cup", "game": "free-willy", "format": "swiss", "rounds": 1}
    cup = site.api.post("tournaments/", json=event | {"entrants": ["bot:random"] * 2}).json()

    seen, broken = crawl(site, site.browser, "", "admin/", "api/v1/docs/", f"matches/{ended}/")
    with client_of(site) as visitor:
        broken += crawl(site, visitor, "", "admin/", "settings/", "accounts/")[1]
        lost = visitor.get("no-such-page/")

    assert broken == [] and site.proxy.strays == []
    assert {link for link, _ in links_in(lost) if not link.startswith(("/games/", "#"))} == set()
    assert seen >= {
        "/games/games/free-willy/new/",
        f"/games/matches/{ended}/replay/",
        f"/games/tournaments/{cup['id']}/",
        "/games/fonts/ascii.woff",
        "/games/static/fonts/FredokaOne-Regular.ttf",
        "/games/static/web/playback.js",
        "/games/admin/accounts/player/ID/change/",
    }


def test_forms_redirect_under_the_path_and_cookies_keep_to_it(site):
    with client_of(site, cookies={"sessionid": "the-club's", "csrftoken": "own"}) as guest:
        table = submit(guest, "", "games/free-willy/play/")
        here = str(table.url).removeprefix(f"{site.address}/")
        assert re.fullmatch(r"matches/\w+/", here)
        assert submit(guest, here, f"{here}resign/").url == table.url
        ours = {cookie.path for cookie in guest.cookies.jar if cookie.domain}
        signed_out = submit(guest, "accounts/logout/", "accounts/logout/")
        turned_away = guest.get("admin/login/")

    assert ours == {"/games"}
    assert signed_out.url == f"{site.address}/"
    assert turned_away.url == f"{site.address}/accounts/login/?next=/games/admin/"


def test_a_guest_from_before_cookies_kept_to_the_path_stays_signed_in_until_they_sign_out(site):
    with client_of(site) as earlier:
        submit(earlier, "", "games/free-willy/play/")
        former = {"sessionid": earlier.cookies["spyhop_sessionid"]}

    with client_of(site, cookies=former) as guest:
        assert "playing as the guest" in guest.get("").text
        assert guest.cookies["spyhop_sessionid"] == former["sessionid"]
        submit(guest, "accounts/logout/", "accounts/logout/")
        assert "playing as the guest" not in guest.get("").text
        assert guest.cookies["sessionid"] == former["sessionid"]


def test_no_cookie_has_a_name_that_a_site_at_the_root_uses(site):
    roots = dict.fromkeys(("sessionid", "csrftoken", "guests", "spyhop_browser"), "theclubsown")
    with client_of(site, cookies=roots) as guest:
        submit(guest, "", "games/free-willy/play/")
        ours = {cookie.name for cookie in guest.cookies.jar if cookie.domain}

    assert len(ours) == len(roots) and not ours & set(roots)


def test_signing_up_with_a_mailed_code_ends_in_the_lobby(site):
    name = f"new{site.name}"
    with client_of(site) as visitor:
        fields = {"username": name, "email": f"{name}@example.org", "password1": "right whale 7"}
        asked = str(submit(visitor, "accounts/signup/", "accounts/signup/", **fields).url)
        mail = eventually(lambda: (letter := site.relay.next()).to == fields["email"] and letter)
        code = re.search(r"(?m)^\s*([A-Z0-9-]{6,})\s*$", mail.text)[1]

        lobby = submit(visitor, asked, asked, code=code)

    assert lobby.url == f"{site.address}/" and name in lobby.text


def test_the_api_gives_addresses_that_work(site):
    *_, made = (make_match(site, "open", "open") for _ in range(MATCHES_PAGE + 1))
    assert made.headers["Location"] == f"/games/api/v1/matches/{made.json()['id']}/"

    following = site.api.get("matches/").json()["next"]
    schema = site.api.get("schema/").json()
    save = site.api.get("games/free-willy/exports/tts/").json()
    picture = save["ObjectStates"][0]["CustomImage"]["ImageURL"]

    assert following.startswith(f"{site.address}/api/v1/matches/?")
    assert site.api.get(following).json()["results"]
    assert schema["servers"] == [{"url": "/games"}] and "/api/v1/matches/" in schema["paths"]
    assert "/games/api/v1/schema/" in site.api.get("docs/").text
    assert "/games/api/v1/docs/" in site.api.get("nothing/").json()["detail"]
    assert picture.startswith(f"{site.address}/pictures/")
    assert site.api.get(picture).content.startswith(b"\x89PNG")


def test_the_links_in_mail_work(site):
    site.relay.taken.clear()
    make_match(site, site.name, f"gran-{site.name}@example.org")
    event = {"name": "Cup", "game": "free-willy", "format": "swiss", "rounds": 1}
    cup = site.api.post("tournaments/", json=event | {"entrants": [site.name, "bot:random"]}).json()
    site.api.post(f"tournaments/{cup['id']}/start/").raise_for_status()
    links, routes = set(), set()

    while not routes >= {"accounts", "matches", "tournaments", "unsubscribe"}:
        letter = site.relay.next()
        links |= set(re.findall(r"http://[^\s>]+", f"{letter.text} {letter['List-Unsubscribe']}"))
        routes = {link.removeprefix(f"{site.address}/").partition("/")[0] for link in links}

    assert {site.browser.get(link).status_code for link in links} == {200}


def test_each_route_keeps_its_limit_on_a_body(site):
    body = b" " * 70_000

    assert site.api.post("matches/", content=body).status_code == 413
    roster = site.browser.post("admin/tournaments/tournament/1/import/", content=body)
    assert roster.status_code == 403


@pytest.mark.parametrize("check", ["healthz", "readyz"])
def test_the_health_checks_answer_under_the_path_and_at_the_root(site, check):
    for address in (site.address, site.url):
        eventually(lambda address=address: site.browser.get(f"{address}/{check}").is_success)


def test_the_welcome_gives_addresses_under_the_path(shared_site):
    eventually(lambda: "adduser" in shared_site.log)
    lobby, docs, sign_in = re.findall(r"http://\S+", shared_site.log)[:3]

    assert (lobby, docs) == (f"{shared_site.address}/", f"{shared_site.address}/api/v1/docs/")
    assert sign_in.startswith(f"{shared_site.address}/sign-in/")


@pytest.mark.parametrize(
    ("site_path", "asked", "route"),
    [
        ("/games", "/games", "/"),
        ("/games", "/games/nothing/", "/nothing/"),
        ("/games", "/gamesmanship/", "/gamesmanship/"),
        ("/games", "/games/players/new/", "/players/new/"),
        ("/club/whales", "/club/whales/ratings/", "/ratings/"),
        ("/api", "/api/v1/games/", "/api/v1/games/"),
        ("/api", "/api/api/v1/games/", "/api/v1/games/"),
        ("/static", "/static/web/site.css", "/static/web/site.css"),
        ("/tournaments", "/tournaments/", "/"),
    ],
)
def test_the_sites_path_is_taken_off_only_when_it_is_there(settings, site_path, asked, route):
    settings.SITE_PATH = site_path
    scope = {"method": "GET", "path": asked, "query_string": b"", "http_version": "1.1"}

    assert environ_of(scope | {"headers": []})["PATH_INFO"] == route


@pytest.mark.parametrize("ending", ["/a b", "/games?x=1", "#top", "//games", "/a/../b", "/%41"])
def test_an_address_that_no_link_could_follow_is_refused(monkeypatch, ending):
    monkeypatch.setenv("SPYHOP_URL", f"https://club.example{ending}")

    with pytest.raises(ImproperlyConfigured, match="SPYHOP_URL must be a host and at most a path"):
        variables.site_url()
