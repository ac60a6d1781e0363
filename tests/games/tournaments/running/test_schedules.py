"""Tournaments that start and repeat by themselves."""

from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from games.engine.refusals import Conflict
from games.notices.models import TournamentNotice
from games.tournaments.jobs import scheduling
from games.tournaments.models import Tournament
from games.tournaments.reading import selectors
from games.tournaments.running import editing, entries, lifecycle, recurrence, series
from games.tournaments.tasks import sweep
from tests.factories import PlayerFactory
from tests.games.tournaments.conftest import work
from tests.games.tournaments.desk.test_settings import told
from tests.games.tournaments.running.test_running import at_once
from tests.passing_time import DAY, HOUR

# The tests' clock begins on the Monday before.
FRIDAY = {"starts_at": "2027-01-08T19:00", "time_zone": "Berlin"}
WEEK = 7 * DAY


@pytest.fixture
def create(org, days):
    def create(**fields):
        body = {"name": "Cup", "game": "free-willy", "rounds": 1, "open_signups": True} | fields
        return f"tournaments/{org.post('tournaments/', body, 201)['id']}/"

    return create


@pytest.fixture
def later(days):
    def later(seconds):
        days.skip(seconds)
        work()

    return later


def listed():
    return list(selectors.existing().order_by("id").values_list("name", "status"))


def latest():
    return selectors.existing().latest("id")


def test_sign_ups_open_and_the_first_round_starts_at_their_times(create, later, ana, ben):
    cup = create(signups_open_at="2027-01-05T09:00Z", **FRIDAY)

    assert "5 January 2027 at 10:00 Berlin time" in ana.post(cup + "join/", status=409)["detail"]
    later(DAY)
    for player in (ana, ben):
        player.post(cup + "join/")
    later(3 * DAY + 6 * HOUR - 60)
    assert listed() == [("Cup", "open")]
    later(60)

    [[table]] = [one["tables"] for one in ana.get(cup + "rounds/")["results"]]
    assert sorted(table["names"]) == ["ana", "ben"] and table["match"]


def test_a_hidden_tournament_announces_itself_when_its_sign_ups_open(org, later):
    opens = datetime(2027, 1, 5, tzinfo=UTC)
    editing.create(org.player, {"name": "Cup", "game": "free-willy", "signups_open_at": opens})
    later(HOUR)
    assert not selectors.visible(None)
    later(DAY)
    assert selectors.visible(None)


def test_every_outlet_states_the_start_the_places_and_the_series(create, visitor, ana):
    cup = create(places=8, repeat="Weekly", entrants=["ana"], **FRIDAY)

    shown = visitor.get(cup)
    assert (shown["starts_at"][:16], shown["time_zone"]) == ("2027-01-08T18:00", "Europe/Berlin")
    assert (shown["places"], shown["repeat"]) == (8, "weekly")
    for text in (Client().get(f"/{cup}").text, TournamentNotice.objects.get().content):
        for words in ("Friday 8 January 2027 at 19:00 Berlin time", "8 places", "every week"):
            assert words in text
    for words in ("Fri 8 Jan, 18:00 UTC", "1 of 8 places", "every week"):
        assert words in Client().get("/tournaments/").text


def test_a_full_tournament_takes_nobody_else_until_someone_leaves(create, later, ana, ben, cy):
    cup = create(places=2, starts_when_full=False)
    for player in (ana, ben):
        player.post(cup + "join/")
    later(HOUR)

    assert cy.post(cup + "join/", status=409)["code"] == "full"
    ana.post(cup + "withdraw/")
    cy.post(cup + "join/")
    assert ana.post(cup + "join/", status=409)["code"] == "full"
    assert listed() == [("Cup", "open")]


def test_each_time_one_fills_it_starts_and_the_next_opens(create, later, org, ana):
    first = create(places=2, repeat="on-start", entrants=["bot:random"])
    for _ in range(2):
        entries.sign_up(latest(), ana.player)
        later(2)
        later(2)

    assert listed() == [("Cup", "running"), ("Cup #2", "running"), ("Cup #3", "open")]
    assert org.get(first)["latest_in_series"] == latest().pk
    assert [one.bot for one in latest().entrants.all()] == ["random"]

    series.stop(Tournament.objects.earliest("id"), org.player)
    entries.sign_up(latest(), ana.player)
    later(2)
    later(2)
    assert listed()[2:] == [("Cup #3", "running")]


def test_after_downtime_there_is_one_next_event_on_the_next_date(create, later, org, ana, ben):
    field = {"open_signups": False, "entrants": ["ana", "ben"], "holiday_days": 3}
    ana.post(create(repeat="weekly", **field, **FRIDAY) + "join/")

    later(12 * WEEK)
    later(2)

    assert listed() == [("Cup", "running"), ("Cup #2", "open")]
    # Summer time has begun.
    assert (latest().starts_at, latest().holiday_days) == (datetime(2027, 4, 2, 17, tzinfo=UTC), 3)
    assert [name for name, _ in told("entered")] == ["ana", "ben"] * 2


@pytest.mark.parametrize(
    ("first", "repeat", "following"),
    [
        ("2027-01-31 19:00", "monthly", ["02-28 19:00", "03-31 19:00", "04-30 19:00"]),
        ("2027-03-27 02:30", "daily", ["03-28 03:30", "03-29 02:30"]),
        ("2027-10-30 02:30", "daily", ["10-31 02:30", "11-01 02:30"]),
        ("2027-10-22 19:00", "fortnightly", ["11-05 19:00", "11-19 19:00"]),
    ],
)
def test_a_series_keeps_its_local_time_and_day(first, repeat, following):
    zone = ZoneInfo("Europe/Berlin")
    start = first = datetime.fromisoformat(first).replace(tzinfo=zone).astimezone(UTC)
    for expected in following:
        start = recurrence.next_start(first, repeat, zone.key, after=start)
        assert f"{start.astimezone(zone):%m-%d %H:%M}" == expected


def test_with_too_few_a_single_tournament_waits_and_everyone_is_told(create, later, ana):
    ana.post(create(**FRIDAY) + "join/")

    later(WEEK)
    later(WEEK)

    assert (listed(), latest().starts_at) == ([("Cup", "open")], None)
    [(organiser, why)], [(entrant, news)] = told("held-up"), told("terms")
    assert (organiser, entrant) == ("org", "ana")
    assert "1 entrant, and needs 2" in why and "Your entry stands" in news


def test_with_too_few_one_of_a_series_is_called_off_and_the_next_follows(create, later, ana):
    ana.post(create(repeat="weekly", signups_open_at="2027-01-04T09:00", **FRIDAY) + "join/")

    later(5 * DAY)

    assert listed() == [("Cup #2", "open")]
    assert latest().signups_open_at == datetime(2027, 1, 11, 8, tzinfo=UTC)
    [(entrant, news)] = told("called-off")
    assert entrant == "ana" and "1 entrant, and needs 2" in news


@pytest.mark.parametrize(
    "fields", [{"repeat": "weekly", **FRIDAY}, {"repeat": "on-start", "places": 2}]
)
def test_a_series_that_no_person_enters_stops(create, later, fields):
    create(entrants=["bot:random"] * 2, **fields)

    for _ in range(7):
        later(WEEK)

    assert [name for name, _ in listed()] == ["Cup", "Cup #2", "Cup #3"]
    [(_, why)] = told("held-up")
    assert "The series has stopped. Nobody entered" in why


def test_a_series_stops_when_its_organiser_loses_the_role(create, later, org, ana):
    ana.post(create(repeat="weekly", entrants=["bot:random"], **FRIDAY) + "join/")
    org.player.is_organiser = False
    org.player.save()

    later(WEEK)

    assert (listed(), latest().repeat) == ([("Cup", "running")], "")
    assert "org is no longer an organiser" in told("held-up")[0][1]


def test_the_organiser_hears_once_of_a_start_that_keeps_failing(create, later, monkeypatch):
    def refuse(*_):
        raise Conflict("no_account", "Bo is entered twice.")

    create(places=2, entrants=["bot:random"] * 2)
    with monkeypatch.context() as failing:
        failing.setattr(lifecycle, "publish", refuse)
        for _ in range(3):
            later(60)
    later(60)

    [(_, why)] = told("held-up")
    assert "Bo is entered twice." in why and listed() == [("Cup", "running")]


@pytest.mark.slow
def test_races_fill_the_places_once_and_make_one_next_event(real_commits, org):
    settings = {"name": "Cup", "game": "free-willy", "open_signups": True, "places": 3}
    cup = editing.create(org.player, settings | {"repeat": "on-start"})
    lifecycle.announce(cup, org.player)

    def sign_up(player):
        entries.sign_up(Tournament.objects.get(pk=cup.pk), player)

    at_once(*(partial(sign_up, PlayerFactory()) for _ in range(6)))
    assert cup.entrants.count() == 3
    at_once(*[scheduling.add_due_jobs] * 3)
    assert cup.jobs.filter(kind="start").count() == 1
    lifecycle.start(cup, org.player)
    at_once(*[scheduling.add_due_jobs] * 3, sweep)

    assert listed() == [("Cup", "running"), ("Cup #2", "open")]
