"""Making, using and revoking tokens that can do less."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection

from accounts.credentials import ended_among, issue_token
from accounts.housekeeping import delete_expired_tokens
from accounts.models import Token
from accounts.rights import Rights
from accounts.scopes import Scope
from games.common import prepared_sql
from games.common.limits import MAX_TOKENS
from games.matches.play import talk
from games.tournaments.models import Tournament
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory

NOW = datetime(2030, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture
def clock():
    with time_machine.travel(NOW, tick=False) as traveller:
        yield traveller


def test_a_token_is_made_and_listed_with_its_limits_however_they_are_typed(ana, clock):
    match = MatchFactory(players=[ana.player, PlayerFactory()])
    asked = {"scopes": [" PLAY", "read", "play"], "match": f" {match.id.upper()} "}

    made = ana.post("me/tokens/", asked | {"expires_at": "2030-01-02T01:00:00+01:00"}, 201)

    whole, listed = ana.get("me/tokens/")["results"]
    assert made == listed | {"token": made["token"]}
    assert (made["scopes"], made["match"]) == (["read", "play"], match.id)
    assert (made["expires_at"], made["last_used_at"]) == ("2030-01-02T00:00:00Z", None)
    assert (whole["scopes"], whole["match"], whole["expires_at"]) == (None, None, None)


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("scopes", [], "at least one"),
        ("scopes", None, "at least one"),
        ("scopes", ["organize"], "organise"),
        ("scopes", "read", "list"),
        ("match", "", "blank"),
        ("match", "nosuchid", "no such match"),
        ("expires_at", "2001-01-01T00:00:00Z", "future"),
        ("expires_at", "tomorrow", "Write it like"),
        ("expires_at", "9999-12-31T00:00:00Z", "never expires"),
    ],
)
def test_a_limit_that_cannot_be_read_makes_no_token(ana, field, value, why):
    refusal = ana.post("me/tokens/", {field: value}, 400)

    assert why in refusal["errors"][field][0]
    assert Token.objects.count() == 1


def test_a_token_cannot_be_made_for_a_private_match_of_others(ana):
    private = MatchFactory(visibility="private")

    answers = [ana.post("me/tokens/", {"match": one}, 400) for one in (private.id, "nosuchid")]

    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("scopes", "days", "is_covered"),
    [
        (["account", "play"], 2, True),
        (["read"], 1, True),
        (["read", "organise"], 1, False),
        (None, 1, False),
        (["read"], 3, False),
        (["read"], None, False),
    ],
)
def test_a_token_makes_and_revokes_only_what_is_no_broader_and_lasts_no_longer(
    ana, clock, scopes, days, is_covered
):
    limited = Api(ana.player, Rights(Scope.ACCOUNT | Scope.PLAY, expires_at=NOW + 2 * DAY))
    body = {"expires_at": days and (NOW + days * DAY).isoformat()}
    body |= {"scopes": scopes} if scopes else {}
    other = ana.post("me/tokens/", body, 201)

    made = limited.send("POST", "me/tokens/", body)
    revoked = limited.send("DELETE", f"me/tokens/{other['id']}/")

    assert (made.status_code, revoked.status_code) == ((201, 204) if is_covered else (403, 403))
    assert Token.objects.filter(pk=other["id"]).exists() != is_covered


def test_all_four_scopes_do_not_make_a_token_with_no_limits(ana):
    refusal = Api(ana.player, Rights(~Scope(0))).post("me/tokens/", {}, 403)

    assert refusal["code"] == "insufficient_scope"


def test_a_token_that_expires_leaves_no_webhook_behind(ana, clock):
    expiring = Api(ana.player, Rights(Scope.ACCOUNT, expires_at=NOW + DAY))

    refusal = expiring.post("me/webhooks/", {}, 403)

    assert "would outlast this token" in refusal["detail"]
    assert "url" in Api(ana.player, Rights(Scope.ACCOUNT)).post("me/webhooks/", {}, 400)["errors"]


@pytest.mark.parametrize("access", ["open", "members"])
def test_a_token_works_until_the_moment_that_it_expires(ana, clock, settings, access):
    settings.SPYHOP_ACCESS = access
    api = Api(ana.player, Rights(expires_at=NOW + DAY))
    ids = set(Token.objects.values_list("pk", flat=True))

    clock.shift(DAY - timedelta(seconds=1))
    assert api.get("me/") and not ended_among(ids)
    clock.shift(1)
    assert api.get("me/", 401)["detail"] == "This token expired at 2030-01-02 00:00 UTC."
    assert ended_among(ids) == {max(ids)}


def test_expired_tokens_give_way_at_the_quota_and_go_after_a_month(ana, clock):
    for _ in range(MAX_TOKENS - 1):
        issue_token(ana.player, rights=Rights(expires_at=NOW + DAY))
    ana.post("me/tokens/", {}, 429)
    clock.shift(DAY)

    ana.post("me/tokens/", {"expires_at": (NOW + 2 * DAY).isoformat()}, 201)

    delete_expired_tokens(NOW + 30 * DAY)
    assert Token.objects.count() == 2
    delete_expired_tokens(NOW + 40 * DAY)
    assert Token.objects.count() == 1


def test_the_last_use_is_right_to_five_minutes_and_stops_at_the_expiry(ana, clock):
    api, seen = Api(ana.player, Rights(expires_at=NOW + timedelta(minutes=20))), []

    for minute in (0, 4, 6, 30):
        clock.move_to(NOW + timedelta(minutes=minute))
        api.send("GET", "me/")
        seen.append((Token.objects.latest("pk").last_used_at - NOW).seconds // 60)

    assert seen == [0, 0, 6, 6]
    assert Token.objects.earliest("pk").last_used_at is None


def test_noting_a_first_use_adds_no_statement_to_the_look_up(ana, monkeypatch):
    statements = []

    def counted(sql, values):
        statements.append(sql)
        return prepared_sql.execute(sql, values)

    monkeypatch.setattr("accounts.bearers.execute", counted)
    with connection.execute_wrapper(
        lambda run, sql, *rest: statements.append(sql) or run(sql, *rest)
    ):
        ana.get("games/")

    assert len(set(statements)) == 1
    assert Token.objects.get().last_used_at


def test_only_a_token_that_may_play_anywhere_is_shown_the_invitation_code(ana, ben):
    match = ben.create(["ben", "ana", "open"], "white-whale", visibility="private")

    def codes(*limits):
        api = Api(ana.player, Rights(*limits))
        [invited] = api.get("inbox/")["invitations"]
        earlier = api.read(match, f"?at={match['version']}")
        return {one["invitation"] for one in (invited, api.read(match), earlier)}

    assert codes() == codes(Scope.PLAY) == {match["invitation"]} != {None}
    assert codes(Scope.READ) == codes(Scope.PLAY, match["id"]) == {None}
    table = Api(ana.player, Rights(Scope.PLAY, match["id"]))
    assert table.act(match, "join")["invitation"] is None


def test_a_token_for_one_match_is_not_given_the_saved_answer_of_a_broader_one(ana, ben):
    match = ben.create(["ben", "ana", "open"], "white-whale", visibility="private")
    table, route = Api(ana.player, Rights(Scope.PLAY, match["id"])), f"matches/{match['id']}/join/"

    answers = [api.send("POST", route, HTTP_IDEMPOTENCY_KEY="1") for api in (ana, table)]

    assert [match["invitation"] in answer.text for answer in answers] == [True, False]


def test_a_token_for_one_match_plays_it_and_cannot_page_from_another(ana, ben):
    own, other = (MatchFactory(players=[ana.player, ben.player]) for _ in range(2))
    api = Api(ana.player, Rights(Scope.PLAY, own.id))
    move = api.get(f"matches/{own.id.upper()}/")["you"]["legal_moves"][0]["move"]

    assert api.move(own, move)["played"] == [move]
    api.get(f"matches/?before={other.id}", 400)


def test_a_token_with_scopes_has_staff_powers_only_over_tournaments(ana, ben):
    admin = PlayerFactory(is_staff=True)
    match = MatchFactory(players=[ana.player, ben.player])
    said = f"matches/{match.id}/talk/{talk.say(match.id, ana.player, text='Hi').id}/"
    cup = Tournament.objects.create(name="Cup", game="free-willy", organiser=ana.player)
    limited, whole = Api(admin, Rights(~Scope(0))), Api(admin)

    assert limited.get(f"tournaments/{cup.pk}/jobs/")
    assert limited.send("DELETE", said).status_code == 403
    limited.act(match, "cancel", 403)
    limited.patch("me/", {"time_zone": "Paris"})
    assert whole.send("DELETE", said).status_code == 204
    assert whole.act(match, "cancel")["status"] == "cancelled"
