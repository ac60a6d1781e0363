"""A follower of the test's own, which nothing in `matches` knows of."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.db.models import Q
from django.test.utils import CaptureQueriesContext

from games.matches.models import Match, News
from games.matches.store import appending, event_store, followers, write_path
from games.matches.store.followers import Follower
from games.tournaments.ratings.follower import RATINGS
from tests.factories import MatchFactory


@pytest.fixture
def new_follower(monkeypatch):
    monkeypatch.setattr(followers, "_followers", dict(followers._followers))

    def add(name="test", **settings):
        followers.register(follower := Follower(name, **settings))
        return follower

    return add


def handled_by(follower, *wanted):
    seen = []
    follower.catch_up(lambda stored: seen.append((stored.id, stored.state.version)), *wanted)
    return seen


def move(match):
    def act(stored, draft):
        draft.play(draft.waiting_on[0], draft.legal(draft.waiting_on[0])[0])

    return match.id, write_path.change(match.id, act).state.version


def in_another_connection(work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result(60)


def test_each_follower_gets_each_changed_match_once(db, new_follower):
    one, other = new_follower("one"), new_follower("other")
    match = MatchFactory()
    move(match)
    latest = move(match)

    assert (handled_by(one), handled_by(one)) == ([latest], [])
    latest = move(match)
    assert (handled_by(other), handled_by(one), handled_by(other)) == ([latest], [latest], [])


def test_a_follower_hears_only_of_the_matches_that_it_follows(db, new_follower):
    of_all, of_ended = new_follower(), new_follower("ended", follows=Q(status="finished"))
    MatchFactory()

    assert (len(handled_by(of_all)), handled_by(of_ended)) == (1, [])


def test_a_match_that_nobody_wants_yet_is_not_written_to_and_is_not_lost(db, new_follower):
    follower, match = new_follower(), MatchFactory()
    stamp = Match.objects.get().undispatched_since
    latest = move(match)

    assert handled_by(follower, lambda: Q(rated=True)) == []
    assert (Match.objects.get().undispatched_since, News.objects.count()) == (stamp, 0)
    assert handled_by(follower) == [latest]


@pytest.mark.parametrize(
    "fault",
    [lambda: 1 / 0, lambda: connection.cursor().execute("SELECT * FROM nowhere")],
    ids=["in Python", "in SQL"],
)
def test_a_match_that_fails_is_undone_logged_and_tried_again_and_holds_up_nothing(
    days, new_follower, caplog, fault
):
    failing, other = new_follower("failing"), new_follower("other")
    broken, sound = MatchFactory(), MatchFactory()

    def rename(stored):
        Match.objects.filter(id=stored.id).update(rematch_id="handled")
        if stored.id == broken.id:
            fault()

    failing.catch_up(rename)

    assert [one.id for one in Match.objects.filter(rematch_id="handled")] == [sound.id]
    assert [(broken.id in one.message, bool(one.exc_info)) for one in caplog.records] == [
        (True, True)
    ]
    assert (len(handled_by(other)), handled_by(failing)) == (2, [])
    days.skip(60)
    assert handled_by(failing) == [(broken.id, broken.state.version)]


def test_a_change_that_is_dispatched_while_its_match_is_being_handled_is_not_lost(db, new_follower):
    follower, other, match, moves = new_follower(), new_follower("other"), MatchFactory(), []

    follower.catch_up(lambda stored: (moves.append(move(match)), handled_by(other)))

    assert handled_by(follower) == moves


@pytest.mark.parametrize("is_stamped", [False, True])
def test_a_move_that_commits_after_a_later_one_is_not_missed(
    real_commits, new_follower, is_stamped
):
    follower, slow, quick = new_follower(), MatchFactory(), MatchFactory()
    handled_by(follower)
    if is_stamped:
        move(slow)
    # SQLite has one writer, so there the later move has to wait for its turn.
    can_overtake = connection.vendor == "postgresql"

    def overtake():
        assert [in_another_connection(lambda: move(quick))] == in_another_connection(
            lambda: [one for one in handled_by(follower) if one[0] == quick.id]
        )

    with transaction.atomic():
        late = move(slow)
        if can_overtake:
            overtake()

    assert handled_by(follower) == [late]


def test_a_move_runs_the_same_statements_however_many_follow(db, new_follower, monkeypatch):
    match, counts = MatchFactory(), []
    # PostgreSQL's prepared statements go round Django's log.
    for module in (event_store, appending):
        monkeypatch.setattr(module, "execute", _logged)
    for name in ("one", "two"):
        with CaptureQueriesContext(connection) as statements:
            move(match)
        counts.append(len(statements))
        handled_by(new_follower(name))

    assert counts == [2 if connection.vendor == "postgresql" else 3] * 2


def _logged(sql, values):
    cursor = connection.cursor()
    cursor.execute(sql, values)
    return cursor


def test_looking_for_ended_matches_reads_only_those_that_have_changed(db):
    MatchFactory()
    with CaptureQueriesContext(connection) as statements:
        RATINGS.fetch_news().exists()
    reads = [one["sql"] for one in statements if 'FROM "matches_match"' in one["sql"]]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")
        for sql in reads:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}")
            plan = str(cursor.fetchall())
            assert "match_undispatched" in plan and "match_by_status" not in plan
    assert len(reads) == 2
