"""What a `json` webhook is sent, and when."""

from datetime import time, timedelta

import jsonschema
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from accounts.players import update
from games.mail.channel import MAIL
from games.matches.models import News
from games.matches.store import appending, event_store
from games.moderation import suspensions
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory
from tests.games.matches.store.test_followers import _logged
from tests.games.notices.webhooks.conftest import Receiver
from tests.games.tournaments.conftest import Event
from tests.passing_time import DAY, HOUR


def test_a_turn_is_told_at_once_in_quiet_hours_and_signed(program, new_hunt, ana, settings):
    update(ana.player, quiet_from=time(11), quiet_until=time(13), notices="digest")
    match = new_hunt(ana.player)

    [request] = program.requests()

    assert Verifier(program.secret).verify(request.body, request.headers) == {
        "type": "turn",
        "timestamp": "2027-01-04T12:00:00Z",
        "data": {
            "match": match.id,
            "game": "white-whale",
            "tournament": None,
            "url": f"{settings.PUBLIC_URL}/matches/{match.id}/",
        },
    }
    with pytest.raises(WebhookVerificationError):
        Verifier(program.secret).verify(request.body.replace(b"turn", b"nrut"), request.headers)
    assert program.requests(HOUR) == []


def test_each_type_is_told_once_and_fits_the_schema(program, ana, ben):
    clock = {"turn_seconds": DAY}
    seats = [ana.player.email, "ben", "bot:random"]
    match = ben.create(seats, "white-whale", clock=clock, visibility="private")
    events = program.events()
    ana.act(match, "join")
    events += program.events() + program.events(12 * HOUR)
    ana.act(match, "resign")
    events += program.events()
    cup = Event(Api(PlayerFactory(is_organiser=True)), 2, game="free-willy")
    program.register(Api(cup.players[0]))
    cup.start()
    events += [one for one in program.events() if one["type"] != "turn"]

    assert [one["type"] for one in events] == ["invitation", "turn", "reminder", "result", "round"]
    assert all(one["data"] == events[1]["data"] for one in events[:4])
    assert {"match": None, "game": "free-willy", "tournament": cup.row.pk}.items() <= events[-1][
        "data"
    ].items()
    components = ana.get("schema/?format=json")["components"]
    for event in events:
        schema = {"$ref": "#/components/schemas/WebhookEvent", "components": components}
        jsonschema.validate(event, schema)


def test_a_new_webhook_hears_what_waits_and_the_others_do_not_hear_it_twice(
    program, new_hunt, ana, days
):
    new_hunt(ana.player)
    assert program.types() == ["turn"]

    with Receiver(days) as second:
        assert (second.register(ana).types(), program.types()) == (["turn"], [])


def test_a_suspended_player_gets_none_not_even_a_retry(program, new_hunt, ana, ben):
    program.status = 503
    new_hunt(ana.player)
    race = MatchFactory(players=[ben.player, ana.player])
    assert "turn" in program.types()
    until = timezone.now() + timedelta(days=2)
    suspensions.suspend(ana.player, PlayerFactory(is_staff=True), reason="Rude", until=until)

    ben.act(race, "resign")

    assert program.types(HOUR) == []


def test_a_move_runs_the_same_statements_with_webhooks(receiver, new_hunt, ana, monkeypatch):
    # PostgreSQL's prepared statements go round Django's log.
    for module in (event_store, appending):
        monkeypatch.setattr(module, "execute", _logged)

    def statements_of_a_move():
        match = new_hunt(ana.player)
        with CaptureQueriesContext(connection) as statements:
            ana.move(match, "start f2")
        return len(statements)

    without = statements_of_a_move()
    receiver.register(ana).register(ana, "discord")

    assert statements_of_a_move() == without > 0


def test_a_match_with_no_webhook_is_not_read_for_this_channel(program, new_hunt, cy):
    new_hunt(cy.player)

    MAIL.follower.fetch_news()

    assert News.objects.exists() and not News.objects.filter(follower="notices.webhook").exists()
