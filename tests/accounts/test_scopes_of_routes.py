"""Every REST route against every kind of token. A new route joins the table with no change here."""

import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import get_resolver, resolve
from django.utils import timezone

from accounts.credentials import issue_token
from accounts.models import Token
from accounts.rights import Rights
from accounts.scopes import Scope
from games.matches.play import seating, talk
from games.matches.rest.games import GamesView
from games.titles import find_title
from games.tournaments.models import Tournament
from games.variants.saving import save_variant
from tests.api import Api
from tests.config.server.test_routes import PARAMETER, routes
from tests.factories import MatchFactory, PlayerFactory

pytestmark = pytest.mark.any_database

# The id of a tournament, and of nothing else.
NUMBER = "9999"
OF_A_MATCH = "matches/<str:id>/"
OWN_MATCH_ALONE = {("GET", "matches/"), ("GET", "inbox/")}
# The scopes that may open a route. The first row that fits counts.
POLICY = (
    ("GET me/", {"read", "account"}),
    (r"\w+ me/", {"account"}),
    ("GET (matches|inbox)/", {"read"}),
    ("GET ", {"read", "organise"}),
    (r"POST tournaments/[^/]+/(join|withdraw)/", {"play"}),
    (r"\w+ tournaments/", {"organise"}),
    (r"\w+ games/[^/]+/variants/", {"play", "organise"}),
    (r"\w+ ", {"play"}),
)


def operations():
    """Each method and route, with the names of the scopes that it declares."""
    for route in routes(get_resolver().url_patterns):
        if route.startswith("/api/v1/") and route not in ("/api/v1/schema/", "/api/v1/docs/"):
            view = resolve(PARAMETER.sub("1", route)).func.cls
            for method in set(view().allowed_methods) - {"HEAD", "OPTIONS"}:
                yield method, route.removeprefix("/api/v1/"), set(view.scopes[method].names)


def ask(api, method, route, match):
    """Send a request to a route, and undo whatever it did."""
    values = {"id": match if route.startswith(OF_A_MATCH) else NUMBER, "slug": "free-willy"}
    address = PARAMETER.sub(lambda found: values.get(found[1], "1"), route)
    # Refused by the view itself, which saves seconds of drawing.
    query = "?paper=none" if "/exports/" in route else ""
    with transaction.atomic():
        answer = api.send(method, address + query, {})
        answer.body = answer.getvalue().decode()
        transaction.set_rollback(True)
    assert answer.status_code < 500, (method, route)
    return answer


def is_beyond(answer):
    return answer.status_code == 403 and answer.json()["code"] == "insufficient_scope"


@pytest.fixture
def owner(db):
    """An admin with much that a stranger may not see, and two matches that wait on them."""
    player = PlayerFactory(username="ana", is_staff=True, email="private@example.org")
    own, other = (
        MatchFactory(players=[player, PlayerFactory()], visibility="private") for _ in range(2)
    )
    public = MatchFactory(players=[player, PlayerFactory()])
    invited = seating.create_match(
        PlayerFactory(), game="free-willy", seats=["ana", "open"], visibility="private"
    )
    talk.say(other.id, player, text="private-talk")
    save_variant(player, find_title("free-willy"), name="private-variant")
    Tournament.objects.create(pk=NUMBER, name="private-cup", game="free-willy", organiser=player)
    issue_token(player, "private-label")
    return player, own.id, [other.id, public.id, invited.id, "nosuchid"]


def test_every_route_declares_scopes_that_suit_what_it_does():
    table = list(operations())

    for method, route, declared in table:
        allowed = next(scopes for start, scopes in POLICY if re.match(start, f"{method} {route}"))
        assert declared and declared <= allowed, (method, route)
    assert len(table) > 60


@pytest.mark.parametrize(
    ("scopes", "opens"),
    [
        (None, {"read", "play", "organise", "account"}),
        (Scope.READ, {"read"}),
        (Scope.PLAY, {"read", "play"}),
        (Scope.ORGANISE, {"organise"}),
        (Scope.ACCOUNT, {"account"}),
        (Scope.READ | Scope.ORGANISE, {"read", "organise"}),
    ],
)
def test_a_token_opens_the_routes_of_its_scopes_and_no_others(owner, scopes, opens):
    player, own, _ = owner
    api = Api(player, Rights(scopes))

    for method, route, declared in operations():
        # This asks for a token with no limits.
        is_wider = scopes is not None and (method, route) == ("POST", "me/tokens/")
        is_refused = is_wider or not declared & opens
        assert is_beyond(ask(api, method, route, own)) == is_refused, (method, route)


@pytest.mark.parametrize("access", ["open", "members"])
@pytest.mark.parametrize("scopes", [None, Scope.PLAY])
def test_outside_its_match_a_token_gets_what_a_stranger_gets_or_less(
    owner, visitor, settings, access, scopes
):
    player, own, others = owner
    api, whole = Api(player, Rights(scopes, own)), Api(player)
    settings.SPYHOP_ACCESS = access

    for method, route, declared in operations():
        answer = ask(api, method, route, own)
        if (method, route) == ("POST", f"{OF_A_MATCH}pairings/"):
            assert is_beyond(answer)
        elif route == "pairings/":
            assert answer.json().keys() == ask(visitor, method, route, own).json().keys()
        elif route.startswith(OF_A_MATCH):
            assert answer.status_code == ask(whole, method, route, own).status_code, route
            assert all(is_beyond(ask(api, method, route, other)) for other in others), route
        elif (method, route) in OWN_MATCH_ALONE:
            assert [match["id"] for match in answer.json()["results"]] == [own]
        else:
            public = ask(visitor, method, route, own)
            if public.status_code == 401 or (scopes and not declared & {"read", "play"}):
                assert is_beyond(answer), (method, route)
            else:
                assert (answer.status_code, answer.body) == (public.status_code, public.body), route
        assert not [text for text in ("private-", "private@", others[2]) if text in answer.body]


@pytest.mark.parametrize("ending", ["expired", "revoked"])
def test_a_token_that_has_ended_opens_nothing(owner, ending):
    player, own, _ = owner
    api = Api(player)
    if ending == "expired":
        Token.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        Token.objects.all().delete()

    for method, route, _ in operations():
        answer = ask(api, method, route, own)
        assert answer.status_code == 401 and ending in answer.json()["detail"], (method, route)


def test_a_route_that_declares_no_scope_is_refused_to_everyone(ana, visitor, monkeypatch):
    monkeypatch.delattr(GamesView, "scopes")

    for api in (ana, visitor):
        assert is_beyond(api.send("GET", "games/"))
        assert api.send("HEAD", "games/").status_code == 403


def test_the_schema_gives_each_operation_its_scopes(visitor):
    paths = visitor.get("schema/")["paths"]

    for method, route, declared in operations():
        operation = paths["/api/v1/" + PARAMETER.sub(r"{\1}", route)][method.lower()]
        assert {name for way in operation["security"] for name in way.get("token", ())} == declared
        assert all(f"`{name}`" in operation["description"] for name in declared)
