"""Every form is pressed twice. The routes come from the URL patterns, so none can be forgotten."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve

from games.tournaments.desk.actions import ACTIONS as DESK_ACTIONS
from games.web.views.match_actions import _ACTIONS as MATCH_ACTIONS
from tests.games.web.double_submit.catalogue import FORMS, WITHOUT_A_FORM, Site
from tests.games.web.double_submit.forms import everything, forms_on

pytestmark = pytest.mark.any_database

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>|\(\?P<(\w+)>[^)]*\)")
PRESSED = {route for route, _, _ in FORMS.values()}


def routes(patterns=None, prefix="", namespace=""):
    """The pattern of each route that a browser can reach, with its name or else that pattern."""
    found = {}
    for one in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(one.pattern)
        if isinstance(one, URLResolver):
            inner = f"{namespace}{one.namespace}:" if one.namespace else namespace
            found = routes(one.url_patterns, pattern, inner) | found
        elif not pattern.lstrip("^").startswith("api"):
            found.setdefault(pattern, namespace + one.name if one.name else pattern)
    return found


def route_of(address):
    match = resolve(urlsplit(address).path)
    return match.view_name if match.url_name else match.route


def is_without_a_form(route):
    return any(re.fullmatch(pattern, route) for pattern in WITHOUT_A_FORM)


def test_every_route_and_every_action_is_in_the_catalogue():
    unknown = [r for r in routes().values() if r not in PRESSED and not is_without_a_form(r)]
    actions = {action for _, action, _ in FORMS.values()}

    assert unknown == [], (
        "Add each to tests/games/web/double_submit/catalogue.py, as a form or as having none."
    )
    assert {*MATCH_ACTIONS, *DESK_ACTIONS} - actions == set()


def test_the_routes_that_are_listed_as_having_no_form_neither_show_nor_take_one():
    site = Site()
    values = {"id": site.race.id, "number": site.cup.row.pk, "slug": "free-willy", "name": "ana"}
    objects = {"accounts": site.ana.pk, "message": site.line.id, "match": site.race.id}
    token = site.bosses.fill("/", "Play a bot now").data["csrfmiddlewaretoken"]
    before, shown = everything(), 0

    for pattern, route in routes().items():
        # Downloads take seconds to draw, and share their view with the page that offers them.
        if not is_without_a_form(route) or re.search(r"\.(pdf|ttsmod|png)|save\.json", pattern):
            continue
        values["object_id"] = next((v for k, v in objects.items() if f"/{k}/" in pattern), 1)
        filled = PARAMETER.sub(lambda found: str(values.get(found[1], "mail")), pattern)
        address = "/" + re.sub(r"[\^$?\\]", "", filled)
        page = site.bosses.get(address)
        if page.status_code == 200 and b"<form" in page.content:
            shown += 1
            for _, action, _ in forms_on(address, page.text):
                assert route_of(action) in PRESSED, address
        assert site.bosses.post(address, {"csrfmiddlewaretoken": token}).status_code != 500, address
        assert everything() == before, address

    assert shown > 15


@pytest.mark.parametrize("name", FORMS)
def test_a_second_press_gets_the_first_answer_and_changes_nothing(name):
    route, action, prepare = FORMS[name]
    form = prepare(Site())
    assert route_of(form.action) == route
    assert action in (None, form.action.split("/")[-2], form.data.get("do", "").partition(" ")[0])
    before, with_old_cookies = everything(), form.browser.copy()

    first = form.send()
    after = everything()
    assert first.status_code in (200, 302)
    assert after != before or name in (
        "preview_a_roster",
        "read_a_roster_another_way",
        "forget_a_guest",
    ), first.text

    for browser in (with_old_cookies, form.browser.copy()):
        second = form.send(browser)

        assert everything() == after
        assert (second.status_code, second.get("Location"), second.text) == (
            first.status_code,
            first.get("Location"),
            first.text,
        )
        assert cookies_of(browser) == cookies_of(form.browser)


def cookies_of(browser):
    return {name: cookie.value for name, cookie in browser.cookies.items()}
