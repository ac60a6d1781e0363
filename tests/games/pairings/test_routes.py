"""Pairing a table over REST: its codes, its token, and who may share it."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import Token
from accounts.rights import Rights
from accounts.scopes import Scope
from games.common.limits import MAX_TOKENS, PER_MINUTE
from games.matches.play import seating
from games.pairings.approving import MAX_PAIRINGS
from games.pairings.housekeeping import delete_pairings
from games.pairings.models import Pairing
from tests.api import Api, play_out
from tests.factories import MatchFactory, PlayerFactory
from tests.games.matches.store.test_event_store import at_once
from tests.games.pairings.tables import approve, bearing, collect, pair
from tests.passing_time import HOUR, MINUTE

RATED = {"rated": True, "seating": "random", "clock": {"turn_seconds": 86_400}}


@pytest.fixture
def race(ana, ben):
    return MatchFactory(players=[ana.player, ben.player], visibility="private")


def start(game, count, **settings):
    """A match, and its players in seat order."""
    players = [Api(PlayerFactory()) for _ in range(count)]
    match = players[0].create([str(api.player) for api in players], game, **settings)
    for api in players[1:]:
        api.act(match, "join")
    return match, sorted(players, key=lambda api: api.read(match)["you"]["seat"])


@pytest.mark.parametrize("access", ["open", "members"])
def test_a_table_gets_one_token_which_plays_one_match(ana, ben, visitor, race, settings, access):
    settings.SPYHOP_ACCESS = access
    other = MatchFactory(players=[ana.player, ben.player])
    codes = visitor.post("pairings/")
    assert codes["verification_uri"] == "http://testserver/pair/"
    assert collect(codes, 400)["code"] == "authorization_pending"

    approve(ana, race, codes)
    answer = collect(codes)

    table = bearing(answer["token"])
    assert answer["match"] == race.id
    assert play_out(race, table, ben, limit=6)["you"]["seat"] == 0
    assert any(e["type"] == "move.played" and e["seat"] == 0 for e in table.events(race))
    for refused in (table.read(other, status=403), table.get("me/", 403)):
        assert refused["code"] == "insufficient_scope"
    assert collect(codes, 400)["code"] == "expired_token"
    assert approve(ben, race, codes, 400)["code"] == "unknown_code"
    pair(ben, race, beside=table)


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: " ".join(code.replace("-", "\N{EN DASH}")),
        lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
    ],
)
def test_a_code_is_read_in_any_case_spacing_and_width(ana, visitor, race, retype):
    ana.act(race, "pairings", user_code=retype(visitor.post("pairings/")["user_code"]))


def test_guesses_and_new_codes_are_limited(days, ana, visitor, race):
    codes = visitor.post("pairings/")
    assert "8 letters" in ana.act(race, "pairings", 400, user_code="1234")["detail"]
    for _ in range(PER_MINUTE["tries at a pairing code"] - 1):
        ana.act(race, "pairings", 400, user_code="BBBB-BBBB")
    for _ in range(PER_MINUTE["new pairing codes"] - 1):
        visitor.post("pairings/")

    approve(ana, race, codes, 429)
    visitor.post("pairings/", status=429)
    days.sleep(MINUTE)
    approve(ana, race, codes)


def test_a_short_code_that_is_in_use_is_not_given_out_again(visitor, monkeypatch):
    drawn = iter(["BBBB-BBBB", "BBBB-BBBB", "CCCC-CCCC"])
    monkeypatch.setattr("games.pairings.requesting.new_code", lambda: next(drawn))

    assert [visitor.post("pairings/")["user_code"] for _ in "ab"] == ["BBBB-BBBB", "CCCC-CCCC"]


def test_a_table_that_polls_too_fast_is_slowed_and_its_code_expires(days, ana, visitor, race):
    codes = visitor.post("pairings/")
    assert [collect(codes, 400)["code"] for _ in "ab"] == ["authorization_pending", "slow_down"]
    days.sleep(codes["interval"])
    assert collect(codes, 400)["code"] == "authorization_pending"

    days.sleep(codes["expires_in"])

    assert collect(codes, 400)["code"] == "expired_token"
    approve(ana, race, codes, 400)
    delete_pairings(timezone.now())
    assert not Pairing.objects.exists()


def test_only_a_seated_player_with_a_wider_token_approves(ana, ben, cy, visitor, race):
    public, codes = MatchFactory(players=[ana.player, ben.player]), visitor.post("pairings/")

    approve(visitor, public, codes, 401)
    approve(cy, race, codes, 404)
    assert approve(cy, public, codes, 403)["code"] == "not_seated"
    assert approve(pair(ana, race), race, codes, 403)["code"] == "insufficient_scope"
    approve(ana, race, codes)


def test_a_tables_token_does_not_outlast_the_one_that_approved_it(days, ana, race):
    brief = Api(ana.player, Rights(Scope.PLAY, expires_at=timezone.now() + timedelta(hours=1)))
    table = pair(brief, race)

    days.sleep(HOUR)

    table.read(race, status=401)
    assert ana.read(race, "pairings/")["results"] == []


def test_no_secret_is_stored_or_replayed(ana, visitor, race):
    def send(route, key, body=None):
        return visitor.send("POST", route, body, headers={"Idempotency-Key": key})

    codes = send("pairings/", "a").json()
    poll = "pairings/token/", "b", {"device_code": codes["device_code"]}
    assert send(*poll).status_code == 400
    stored = str(list(Pairing.objects.values()))
    approve(ana, race, codes)
    token = send(*poll).json()["token"]

    assert [send(*poll).status_code, send("pairings/", "a").status_code] == [409, 409]
    stored += str([list(model.objects.values()) for model in apps.get_models()])
    for secret in (token, codes["device_code"], codes["user_code"][:4] + codes["user_code"][5:]):
        assert secret not in stored.replace("-", "")


def test_a_revoked_pairing_stops_at_once_and_only_its_player_revokes_it(ana, ben, visitor, race):
    table, uncollected = pair(ana, race), visitor.post("pairings/")
    approve(ana, race, uncollected)

    for pairing in ana.read(race, "pairings/")["results"]:
        route = f"matches/{race.id}/pairings/{pairing['id']}/"
        assert [api.send("DELETE", route).status_code for api in (ben, ana, ana)] == [404, 204, 404]

    table.read(race, status=401)
    assert collect(uncollected, 400)["code"] == "access_denied"
    assert ana.read(race, "pairings/")["results"] == []


def test_after_the_end_a_table_can_read_the_result_for_an_hour_and_do_nothing(days, ana, ben, race):
    table, late = pair(ana, race), Api().post("pairings/")
    table.act(race, "talk", 201, text="Good luck")
    approve(ben, race, late)
    delete_pairings(timezone.now())

    seating.resign(race.id, ben.player)

    delete_pairings(timezone.now())
    assert table.read(race)["result"]["winners"] == [0]
    assert "ended with the match" in table.act(race, "talk", 403, text="Ha")["detail"]
    table.move(race, "path", status=409)
    assert collect(late, 400)["code"] == "access_denied"
    assert approve(ana, race, Api().post("pairings/"), 409)["code"] == "not_active"
    days.sleep(HOUR + 1)
    delete_pairings(timezone.now())
    table.read(race, status=401)
    ana.act(race, "talk", 201, text="Well played")


def test_a_table_plays_one_match_until_it_ends(ana, ben, race):
    table, other = pair(ana, race), MatchFactory(players=[ana.player, ben.player])

    assert approve(ben, other, table.post("pairings/"), 409)["code"] == "other_match"
    seating.resign(race.id, ben.player)
    pair(ben, other, beside=table)


def test_the_oldest_of_too_many_pairings_is_revoked(ana, race):
    oldest, second, *_ = (pair(ana, race) for _ in range(MAX_PAIRINGS + 1))

    oldest.read(race, status=401)
    assert len(second.read(race, "pairings/")["results"]) == MAX_PAIRINGS


def test_a_player_with_too_many_tokens_is_told_when_they_approve(ana, visitor, race):
    Token.objects.bulk_create(Token(player=ana.player, digest=n) for n in range(MAX_TOKENS))

    assert approve(ana, race, visitor.post("pairings/"), 429)["code"] == "over_quota"


def test_in_a_rated_match_with_secrets_only_one_side_shares_a_table(db):
    match, (whale, boat, teammate) = start("white-whale", 3, **RATED)
    table = pair(boat, match)
    codes = table.post("pairings/")

    refusal = approve(whale, match, codes, 409)

    assert refusal["code"] == "other_side" and f"{boat.player} is at" in refusal["detail"]
    approve(teammate, match, codes)
    approve(whale, match, bearing(collect(codes)["token"]).post("pairings/"), 409)
    pair(whale, match)


def test_nobody_shares_a_table_in_such_a_match_before_the_sides_are_drawn(ana, ben):
    match = ana.create(["ana", "ben", "open"], "white-whale", **RATED)
    ben.act(match, "join")

    assert "start" in approve(ben, match, pair(ana, match).post("pairings/"), 409)["detail"]


@pytest.mark.parametrize(("game", "settings"), [("white-whale", {}), ("free-willy", RATED)])
def test_opponents_share_a_table_in_any_other_match(db, game, settings):
    match, (first, second, _) = start(game, 3, **settings)

    assert pair(second, match, beside=pair(first, match)).read(match)["you"]["seat"] == 1


def test_of_two_sides_that_approve_one_tables_codes_at_once_one_is_refused(real_commits):
    match, (whale, boat, leaver) = start("white-whale", 3, **RATED)
    table = pair(leaver, match)
    codes = {api: table.post("pairings/")["user_code"] for api in (whale, boat)}
    Token.objects.filter(player=leaver.player, match=match["id"]).delete()

    def approval(api):
        return lambda: (
            api.send(
                "POST", f"matches/{match['id']}/pairings/", {"user_code": codes[api]}
            ).status_code
        )

    assert sorted(at_once(approval(whale), approval(boat))) == [200, 409]


def test_of_two_requests_for_one_token_one_gets_it(real_commits):
    match, (ana, _) = start("free-willy", 2)
    codes = Api().post("pairings/")
    approve(ana, match, codes)

    def poll():
        body = {"device_code": codes["device_code"]}
        return Api().send("POST", "pairings/token/", body).status_code

    assert sorted(at_once(poll, poll)) == [200, 400]
