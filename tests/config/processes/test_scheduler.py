"""A site at rest sends almost no tasks, and still acts on all that falls due."""

from collections import Counter
from types import SimpleNamespace

import pytest
from celery import current_app
from django.db import OperationalError, connection

from config.processes import scheduler
from games.analysis.analyses import analysis_of
from games.analysis.hints import request_hint
from games.analysis.playtests import request_playtests
from games.matches.clocks.tick import heartbeat
from games.matches.monitoring import check_clocks
from games.matches.store import event_store, service_time
from games.titles import TITLES
from tests.factories import MatchFactory
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.tournaments.conftest import Event, org, work  # noqa: F401
from tests.passing_time import DAY, HOUR


@pytest.fixture
def sent(days, monkeypatch):
    """Gives the tasks that the scheduler sends when they all fall due, but for the ungated."""
    beat, tasks = scheduler.Scheduler(current_app), set()
    monkeypatch.setattr(beat, "apply_async", lambda entry, **_: tasks.add(entry.task))

    def go_round():
        tasks.clear()
        for entry in beat.schedule.values():
            beat.apply_entry(entry)
        return tasks - {"matches.heartbeat", "housekeeping"}

    assert {"tick", "tournaments.sweep"} < go_round()
    return go_round


def timed_race(ana, ben):
    return ben.act(ana.create(["ana", "ben"], clock={"turn_seconds": 3 * DAY}), "join")


@pytest.mark.usefixtures("post")
def test_a_site_rests_until_a_deadline_is_near(ana, ben, org, days, sent):  # noqa: F811
    timed_race(ana, ben)
    Event(org, 4, game="free-willy", auto_advance=True).start()
    work()
    days.wait(HOUR)

    assert sent() == set()
    days.sleep(30 * DAY)
    heartbeat()
    assert sent() == set()
    days.skip(3 * DAY)
    assert "tick" in sent()


@pytest.mark.usefixtures("post")
def test_work_whose_nudge_is_lost_is_sent_for(ana, ben, days, sent):
    title = TITLES["white-whale"]
    hunt = MatchFactory(game=title.slug, players=[ana.player, "bot:casual", "bot:casual"])
    race = timed_race(ana, ben)
    ben.act(race, "resign")
    days.wait(HOUR)
    assert sent() == set()

    request_hint(hunt.id, ana.player.pk)
    analysis_of(event_store.read(race["id"]), ana.player.pk)
    request_playtests(title, {3: title.options.read({}, 3)}, ana.player.pk)
    MatchFactory(players=["bot:random"] * 2)

    analysis = {"analysis.hint", "analysis.analyse", "analysis.playtest"}
    assert sent() == {"tick", "matches.sweep", *analysis}


def test_every_task_is_sent_after_its_longest_rest(sent, monkeypatch):
    assert sent() == set()
    later = scheduler.time.monotonic() + scheduler.LONGEST_REST_SECONDS
    monkeypatch.setattr(scheduler, "time", SimpleNamespace(monotonic=lambda: later))

    assert {"tick", "matches.sweep", "tournaments.sweep"} < sent()
    assert sent() == set()


def test_each_task_comes_round_at_its_interval_and_only_once_after_a_stall(monkeypatch):
    now, applied = [0.0], Counter()
    monkeypatch.setattr(scheduler, "time", SimpleNamespace(monotonic=lambda: now[0]))
    beat = scheduler.Scheduler(current_app)
    beat.producer, beat.apply_entry = None, lambda entry, _: applied.update([entry.task])

    while now[0] <= 10:
        now[0] += beat.tick()
    now[0] += 100
    beat.tick()

    tasks = ("tick", "matches.heartbeat", "analysis.hint", "housekeeping")
    assert [applied[task] for task in tasks] == [11, 6, 3, 0]


def test_a_task_is_sent_if_the_scheduler_cannot_read_the_database(real_commits, sent):
    def refuse(*_):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        assert "tick" in sent()
    assert sent() == set()


def sync_level():
    sql = "PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit"
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()


def test_the_heartbeat_alone_keeps_the_clocks_running_and_the_site_ready(real_commits, days):
    began, usual = service_time.now(), sync_level()

    for _ in range(10):
        days.sleep(2)
        heartbeat()

    assert service_time.now() == (began.now + 20_000, began.lag)
    assert check_clocks() is None
    # Or a later write on this connection could be taken as done before it was on the disk.
    assert sync_level() == usual
