import pytest
from django.db import connection

from games.matches import triggers
from games.matches.models import Event, Match, Seat
from games.matches.store import event_store
from games.matches.store.rebuild import rebuild_all
from tests.api import play_out
from tests.factories import MatchFactory


def findings(check_only=True):
    return [finding for _, finding in rebuild_all(check_only=check_only) if finding]


@pytest.fixture
def match(ana, ben, cy):
    match = MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])
    play_out(match, ana, ben, cy, limit=6)
    return event_store.read(match.id)


def test_matches_in_every_status_agree_with_their_streams(match, ana, ben):
    play_out(MatchFactory(players=[ana.player, ben.player]), ana, ben)
    ana.create(["ben", "open"])
    ana.create(["bot:random", "bot:random"])
    ana.act(ana.create(["ana", "open"]), "cancel")

    assert findings() == []


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda: Match.objects.update(snapshot="{}"), "snapshot"),
        (lambda: Match.objects.update(waiting=0, status="finished"), "status and waiting"),
        (lambda: Match.objects.update(version=3), "version"),
        (lambda: Match.objects.update(version=9999), "version"),
        (lambda: Match.objects.update(visibility="private"), "visibility"),
        (lambda: Seat.objects.filter(number=1).delete(), "seats"),
    ],
)
def test_a_check_finds_a_damaged_cache_and_only_a_rebuild_mends_it(match, damage, named):
    damage()

    assert [(named in f.detail, f.is_mended) for f in findings()] == [(True, False)]
    assert len(findings()) == 1
    assert [finding.is_mended for finding in findings(check_only=False)] == [True]
    assert findings() == []
    assert event_store.read(match.id).state == match.state


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda last: Event.objects.filter(seq=5).update(data="{}"), "event 5 is false"),
        (lambda last: Event.objects.filter(seq=5).update(data="{"), "cannot be read"),
        (lambda last: Event.objects.filter(seq=5).delete(), "event 5 is false: it is missing"),
        (lambda last: Event.objects.filter(seq=last).delete(), "its stream stops"),
    ],
)
def test_a_damaged_stream_is_reported_and_never_built_on(match, damage, why):
    connection.check_constraints()
    triggers.EVENTS.lift(connection)
    damage(match.state.version)

    assert [(why in f.detail, f.is_mended) for f in findings(check_only=False)] == [(True, False)]
    assert event_store.read(match.id).state == match.state
