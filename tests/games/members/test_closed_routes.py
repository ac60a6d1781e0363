"""Every route of a members' site, as a stranger. A new route is walked with no change here."""

import itertools
import re

import pytest
from django.apps import apps
from django.db import connection
from django.http import JsonResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, is_valid_path, path, resolve
from django.utils import timezone
from rest_framework.decorators import api_view, authentication_classes, permission_classes

from accounts.credentials import issue_token
from accounts.players import add_guest
from exports.models import Picture
from games.common.api.errors import no_such_route
from games.common.routes import options_of
from games.matches.play import seating, talk
from games.members import inviting
from games.titles import find_title
from games.tournaments.jobs import runner
from games.tournaments.models import Tournament
from games.tournaments.running import drafts, entries, lifecycle
from games.tournaments.running.candidates import read_candidates
from games.variants.saving import save_variant
from tests.api import Api
from tests.config.server.test_routes import PARAMETER, routes
from tests.factories import MatchFactory, PlayerFactory
from tests.games.members.conftest import browser_of

# All that a stranger may reach. Adding to it is a decision about the members' privacy.
OPEN = re.compile(
    r"/(healthz/?|readyz/?|metrics|manifest.webmanifest|service-worker.js|fonts/ascii.woff"
    r"|api/v1/(schema|docs|pairings|pairings/token)/|pictures/\w+.png"
    r"|(sign-in|invitations|unsubscribe)/\w+/"
    r"|settings/delete/|accounts/(login/.*|logout/|guest/|inactive/|confirm-email/"
    r"|password/reset/.*))"
)


@pytest.fixture
def club(post, olga, close):
    """A guest, the values that routes can name, and what a stranger must not find."""
    members = [PlayerFactory(username=name) for name in ("Queequeg", "Starbuck")]
    guest = add_guest("Pip")
    running, ended = MatchFactory(players=members), MatchFactory(players=[guest, members[1]])
    seating.resign(ended.id, guest)
    waiting = seating.create_match(members[0], game="free-willy", seats=["Queequeg", "open"])
    said = talk.say(running.id, members[0], text="Thar she blows")
    cup = Tournament.objects.create(name="Nantucket Cup", game="free-willy", organiser=olga)
    entries.enter(cup, read_candidates(["Queequeg", "Tashtego <tashtego@example.org>"]), olga)
    drafts.draw(cup, olga)
    lifecycle.start(cup, olga)
    runner.complete(cup)
    inviting.invite(olga, {"daggoo@example.org": "Daggoo"})
    Picture.objects.create(digest="a" * 32, content=b"a picture", used_on=timezone.localdate())
    variant = save_variant(members[0], find_title("free-willy"), name="Pequod rules")
    matches = [one.id for one in (running, ended, waiting)]
    values = {
        "id": [*matches, cup.pk, variant.id],
        "object_id": [running.id, cup.pk, members[0].pk],
        "number": [cup.pk],
        "slug": ["free-willy"],
        "name": ["Queequeg"],
        "message": [said.id],
        "code": [waiting.invitation],
        "digest": ["a" * 32],
        "ending": ["png"],
        "action": ["say"],
        "app_label": ["tournaments"],
    }
    names = ["Queequeg", "Starbuck", "Tashtego", "Daggoo", "Olga"]
    # Whole addresses, since the API's description has made-up ones at the same domain.
    names += ["tashtego@example.org", "daggoo@example.org", *(p.email for p in (*members, olga))]
    close()
    return guest, values, [*names, *matches, "Nantucket", "Pequod", "Thar she blows"]


def addresses(values):
    """Each route, filled in with each choice of values that it takes."""
    for route in routes(get_resolver().url_patterns):
        # This one answers for all those that the API does not have.
        if route == "/api(/|$)":
            continue
        template = PARAMETER.sub("{}", route).removesuffix("?")
        choices = (values.get(a or b, ["1"]) for a, b in PARAMETER.findall(route))
        filled = (template.format(*chosen) for chosen in itertools.product(*choices))
        taken = [address for address in filled if has_view(address)]
        assert taken, f"No value fits {route}"
        yield from taken


def has_view(address):
    found = is_valid_path(address)
    return found and found.func is not no_such_route


def everything_stored():
    models = (one for one in apps.get_models() if one._meta.app_label != "idempotency")
    # Anyone can ask for a pairing's code, which gives nothing until a member approves it.
    passing = ("Session", "CacheEntry", "Picture", "Pairing")
    kept = (one for one in models if one.__name__ not in passing)
    return {model: list(model.objects.values_list()) for model in kept}


@pytest.mark.slow
@pytest.mark.any_database
@pytest.mark.parametrize("role", ["stranger", "guest"])
def test_a_stranger_finds_no_name_match_or_event_at_any_route(club, role):
    guest, values, secrets = club
    client = Client(headers={"Authorization": "Bearer made-up"})
    if role == "guest":
        client = Client(headers={"Authorization": f"Bearer {issue_token(guest)[1]}"})
        client.force_login(guest)
        # A token's first use is noted.
        client.get("/api/v1/me/")
    # Signing out goes last, so that the guest is one all the way.
    walked = sorted(addresses(values), key=lambda address: "logout" in address)
    before, leaks, faults = everything_stored(), [], []

    for address, method in itertools.product(walked, ("GET", "POST")):
        answer = client.generic(method, address)
        text = answer.content.decode(errors="replace")
        leaks += [(address, secret) for secret in secrets if secret in text]
        if OPEN.fullmatch(address):
            is_right = options_of(resolve(address).func).is_open_to_strangers
        elif address.startswith("/api/"):
            is_right = (answer.status_code, answer.get("WWW-Authenticate")) == (401, "Bearer")
        else:
            back = address if method == "GET" else ""
            is_right = answer.get("Location") == f"/accounts/login/?next={back}"
        faults += [] if is_right else [(method, address, answer.status_code)]

    assert (leaks, faults) == ([], [])
    assert len(walked) > 200
    assert everything_stored() == before


def test_a_member_finds_what_a_stranger_does_not(club):
    _, values, secrets = club
    member = Api(PlayerFactory())
    member.client.force_login(member.player)
    match_id, number = values["id"][0], values["number"][0]
    pages = (
        f"/api/v1/matches/{match_id}/talk/",
        "/api/v1/matches/",
        f"/tournaments/{number}/",
        f"/games/free-willy/variants/{values['id'][-1]}/",
    )

    text = "".join(member.client.get(page).text for page in pages)

    assert {secret for secret in secrets if (secret in text) == ("@" in secret)} == {"Daggoo"}


@pytest.mark.parametrize(
    "address",
    [
        *("/healthz", "/static/web/site.css", "/manifest.webmanifest"),
        *(f"/pictures/{'a' * 32}.png", f"/pictures/{'b' * 32}.obj"),
    ],
)
def test_what_cannot_sign_in_is_still_served(db, close, client, address):
    Picture.objects.create(digest="a" * 32, content=b"a picture", used_on=timezone.localdate())
    Picture.objects.create(source="b", digest="b" * 32, ending="obj", used_on=timezone.localdate())
    close()

    assert client.get(address).status_code == 200


@api_view()
@authentication_classes([])
@permission_classes([])
def careless(request):
    return JsonResponse({})


urlpatterns = [path("api/v1/careless/", careless)]


@pytest.mark.urls(__name__)
def test_a_view_that_asks_for_no_token_is_closed_all_the_same(close, visitor, ana):
    close()

    assert visitor.client.get("/api/v1/careless/").status_code == 401
    assert ana.client.get("/api/v1/careless/").status_code == 200


def test_a_form_from_a_lapsed_session_leads_back_to_its_page(db, close, client):
    close()

    answer = client.post("/matches/abc/say/", headers={"Referer": "http://testserver/matches/abc/"})

    assert answer["Location"] == "/accounts/login/?next=/matches/abc/"


def test_closing_the_site_costs_a_request_no_statement(close, ana, ben):
    address = f"/api/v1/matches/{MatchFactory(players=[ana.player, ben.player]).id}/"

    def statements():
        with CaptureQueriesContext(connection) as made:
            assert ana.client.get(address).status_code == 200
        return len(made)

    while_open = statements()
    close()

    assert statements() == while_open


def test_the_first_admin_is_let_in_though_still_a_guest(db, close):
    close()
    client = browser_of(add_guest("Captain", is_admin=True))

    assert {client.get(page).status_code for page in ("/", "/admin/", "/accounts/signup/")} == {200}
