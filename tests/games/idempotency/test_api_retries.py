"""A POST that is sent again with its `Idempotency-Key` does nothing a second time."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from ipaddress import ip_network

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Token
from accounts.rights import Rights
from accounts.scopes import Scope
from games.common.limits import PER_MINUTE
from games.engine.refusals import Conflict
from games.idempotency.api_retries import KEY_LIFETIME
from games.idempotency.models import SavedAnswer
from games.idempotency.store import CLAIM_LIFETIME, Slot
from games.matches.models import Match
from games.matches.store import write_path
from games.tournaments.models import Tournament
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory

MATCH = {"game": "free-willy", "seats": ["open", "open"]}
CUP = {"name": "Cup", "game": "free-willy", "format": "league", "open_signups": True}


class Killed(BaseException):
    """Like the end of a process, it gives no `except Exception` a chance to tidy up."""


def post(api, route="matches/", body=MATCH, key="k1"):
    return api.send("POST", route, body, headers={"Idempotency-Key": key})


def refusal(response):
    return response.status_code, response.json()["code"]


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.fixture
def organiser(db):
    return Api(PlayerFactory(is_staff=True, is_superuser=True))


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("matches/", MATCH),
        ("tournaments/", CUP),
        ("games/free-willy/variants/", {"name": "Mine"}),
        ("matches/{id}/talk/", {"text": "Hello"}),
        ("matches/{id}/resign/", {}),
    ],
)
def test_a_repeat_gets_the_first_answer_and_writes_nothing(organiser, ben, route, body):
    route = route.format(id=MatchFactory(players=[organiser.player, ben.player]).id)
    first = post(organiser, route, body)

    with CaptureQueriesContext(connection) as queries:
        again = post(organiser, route, body)

    assert first.status_code < 300 and "Idempotent-Replayed" not in first
    assert (again.status_code, again.content) == (first.status_code, first.content)
    assert (again.get("Location"), again["Content-Type"]) == (
        first.get("Location"),
        "application/json",
    )
    assert again["Idempotent-Replayed"] == "true"
    assert all(query["sql"].lstrip().startswith("SELECT") for query in queries)


def test_every_post_in_the_schema_checks_its_key(organiser):
    paths = organiser.get("schema/")["paths"]
    posts = {path: route["post"] for path, route in paths.items() if "post" in route}

    assert len(posts) > 15
    for path, operation in posts.items():
        route = re.sub(r"{\w+}", "1", path.removeprefix("/api/v1/"))
        answer = post(organiser, route, {}, key="")
        assert "Idempotency-Key" in answer.text, f"The view of {path} must be a RetryableView."
        assert {"$ref": "#/components/parameters/IdempotencyKey"} in operation["parameters"]


def test_quotation_marks_spacing_and_the_order_of_fields_do_not_count(ana):
    first = post(ana, key='"k1"')

    again = post(ana, body=b'{ "seats":["open","open"],\n"game":"free-willy" }', key=" k1 ")

    assert again.json() == first.json()


@pytest.mark.parametrize("key", ["", '""', "k" * 256, "cl\xe9"])
def test_a_key_that_cannot_be_used_is_refused(ana, key):
    assert refusal(post(ana, key=key)) == (400, "invalid")
    assert not Match.objects.exists()


def test_a_key_with_another_body_or_route_is_refused(ana):
    post(ana)

    assert refusal(post(ana, body=MATCH | {"seating": "random"})) == (422, "key_reused")
    assert refusal(post(ana, "games/free-willy/variants/")) == (422, "key_reused")
    assert Match.objects.count() == 1


def test_a_key_belongs_to_its_player_whichever_token_they_use(ana, ben):
    first = post(ana).json()

    assert post(Api(ana.player)).json() == first
    assert post(ben).json()["id"] != first["id"]


def test_a_revoked_token_gets_no_saved_answer(ana):
    post(ana)
    Token.objects.all().delete()

    assert refusal(post(ana)) == (401, "authentication_failed")


def test_a_narrower_token_gets_no_saved_answer(ana):
    match = ana.create(["open", "open"], visibility="private")
    join = f"matches/{match['id']}/join/"
    assert post(ana, join, {}).json()["invitation"]

    reader = post(Api(ana.player, Rights(Scope.READ)), join, {})
    for_one_match = post(Api(ana.player, Rights(Scope.PLAY, match["id"])), join, {})

    assert refusal(reader) == (403, "insufficient_scope")
    assert refusal(for_one_match) == (422, "key_reused")


def test_a_key_is_free_again_after_its_lifetime(ana, days):
    first = post(ana).json()
    days.skip(KEY_LIFETIME.total_seconds() - 1)
    assert post(ana).json() == first

    days.skip(1)
    assert post(ana).json()["id"] != first["id"]


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("me/tokens/", {}, "token"),
        ("me/webhooks/", {"url": "http://127.0.0.1:9/", "format": "json"}, "secret"),
    ],
)
def test_an_answer_with_a_secret_is_not_stored_and_its_repeat_makes_nothing(
    ana, settings, monkeypatch, route, body, field
):
    settings.SPYHOP_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    stored, save = [], Slot.save
    monkeypatch.setattr(Slot, "save", lambda *given: (stored.append(given[1]), save(*given)))
    secret = post(ana, route, body).json()[field]
    made = len(ana.get(route)["results"])

    assert refusal(post(ana, route, body)) == (409, "already_created")
    assert refusal(post(ana, route, {"other": 1})) == (422, "key_reused")
    assert len(ana.get(route)["results"]) == made
    assert stored and secret.encode() not in b"".join(stored)


def test_a_stranger_who_waits_for_approval_can_ask_again_with_one_key(ana, visitor):
    match, codes = ana.create(["ana", "bot:random"]), post(visitor, "pairings/", {}).json()
    collect = partial(post, visitor, "pairings/token/", {"device_code": codes["device_code"]}, "k2")
    assert refusal(post(visitor, "pairings/", {})) == (409, "already_created")
    assert refusal(collect()) == (400, "authorization_pending")

    ana.act(match, "pairings", user_code=codes["user_code"])

    assert collect().json()["match"] == match["id"]
    assert refusal(collect()) == (409, "already_created")


def test_a_refusal_is_repeated_even_when_its_cause_has_gone(ana):
    body = MATCH | {"seats": ["ana", "dee"]}
    first = post(ana, body=body)
    PlayerFactory(username="dee")

    again = post(ana, body=body)

    assert (first.status_code, again.status_code, again.json()) == (400, 400, first.json())


@pytest.mark.parametrize("passing", ["rate", "busy"])
def test_a_refusal_that_asks_for_a_retry_is_not_saved(ana, monkeypatch, passing):
    with monkeypatch.context() as meanwhile:
        if passing == "rate":
            meanwhile.setitem(PER_MINUTE, "new matches", 0)
        else:
            meanwhile.setattr(
                "games.matches.store.write_path.create", raising(Conflict("busy", ""))
            )
        assert post(ana).status_code in (409, 429)

    assert post(ana).status_code == 201


@pytest.mark.parametrize("none", [{}, {"decision": " "}])
def test_a_move_with_a_decision_costs_nothing_more_and_one_without_is_played_once(ana, none):
    def move(match, **more):
        body = {"moves": [match["you"]["legal_moves"][0]["move"]], **more}
        return post(ana, f"matches/{match['id']}/moves/", body).json()

    match = ana.create(["ana", "ana"])
    match = move(match, decision=match["you"]["decision"])
    assert match["played"] and not SavedAnswer.objects.exists()

    assert move(match, **none) == move(match, **none)
    assert SavedAnswer.objects.count() == 1


@pytest.mark.parametrize(("error", "status"), [(KeyError, 500), (OperationalError, 503)])
def test_a_fault_after_creating_undoes_it_so_that_a_retry_works(ana, monkeypatch, error, status):
    ana.client.raise_request_exception = False
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr("games.matches.rest.matches.show_to_caller", raising(error))
        assert post(ana).status_code == status

    assert post(ana).status_code == 201
    assert Match.objects.count() == 1


def test_a_death_before_the_answer_is_saved_leaves_no_match(ana, days, monkeypatch):
    with monkeypatch.context() as meanwhile, pytest.raises(Killed):
        meanwhile.setattr("games.idempotency.api_retries._conclude", raising(Killed))
        post(ana)
    assert refusal(post(ana)) == (409, "still_running")

    days.skip(CLAIM_LIFETIME.total_seconds())

    assert post(ana).status_code == 201
    assert Match.objects.count() == 1


@pytest.mark.parametrize("error", [Killed, KeyError])
def test_a_slow_route_that_was_cut_short_is_never_run_again(organiser, days, monkeypatch, error):
    with monkeypatch.context() as meanwhile, pytest.raises(error):
        meanwhile.setattr("games.idempotency.api_retries._conclude", raising(error))
        post(organiser, "tournaments/", CUP)
    assert refusal(post(organiser, "tournaments/", CUP)) == (409, "still_running")

    days.skip(CLAIM_LIFETIME.total_seconds())

    assert refusal(post(organiser, "tournaments/", CUP)) == (409, "outcome_unknown")
    assert Tournament.objects.count() == 1


def on_its_own_connection(api, *arguments):
    try:
        return post(api, *arguments)
    finally:
        connection.close()


def test_of_requests_that_race_one_creates(real_commits):
    player = PlayerFactory()
    callers, together = [Api(player) for _ in range(6)], threading.Barrier(6)

    def race(api):
        together.wait(60)
        return on_its_own_connection(api)

    with ThreadPoolExecutor(6) as threads:
        answers = [answer.json() for answer in threads.map(race, callers)]

    created = Match.objects.get().id
    assert {one.get("id") or one["code"] for one in answers} - {"still_running"} == {created}


def test_a_repeat_while_the_first_runs_is_refused_at_once(real_commits, monkeypatch):
    api, repeats, create = Api(PlayerFactory()), [], write_path.create

    def create_and_be_repeated(*arguments):
        with ThreadPoolExecutor(1) as thread:
            repeats.append(thread.submit(on_its_own_connection, api).result())
        return create(*arguments)

    monkeypatch.setattr(write_path, "create", create_and_be_repeated)
    first = post(api)

    assert list(map(refusal, repeats)) == [(409, "still_running")]
    assert post(api).json()["id"] == first.json()["id"] == Match.objects.get().id
