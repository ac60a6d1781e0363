"""The end of a round is the deadline everywhere, when it comes before a seat's own."""

import importlib
import json
from datetime import time
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils.html import strip_tags

from accounts.models import Player
from games.matches.clocks import holidays
from games.matches.models import Match
from games.matches.store import event_store
from games.notices.push.messages import about_match
from games.notices.recipient import Recipient
from games.notices.waiting import waiting_matches
from games.tournaments.running import tables
from tests.games.mail.letters import fresh
from tests.games.tournaments.conftest import work
from tests.games.web.conftest import browser_of  # noqa: F401
from tests.passing_time import DAY, HOUR, MINUTE

THEN = "when the round ends and stand-ins finish the match"


@pytest.fixture
def begin(post, event):
    """Start a round of an hour at noon, and give the Whale, who has a day to move."""

    def start(count=3, preferences=None, **settings):
        cup = event(count, **{"turn_seconds": DAY, "round_seconds": HOUR} | settings)
        Player.objects.update(**preferences or {})
        table = cup.start().unfinished()[0]
        work()
        whale = cup.api_of(table.seats[0])

        def mail(seconds=0):
            """What the Whale is sent about the match."""
            sent = post.collect(seconds)
            return [one for one in sent if one.to == whale.player.email and one.choices]

        return SimpleNamespace(cup=cup, table=table, id=table.match_id, whale=whale, mail=mail)

    return start


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("case", ["a slower clock", "no clock", "a holiday"])
def test_every_outlet_gives_the_end_of_the_round(begin, post, browser_of, case):  # noqa: F811
    game = begin(**{"no clock": {"turn_seconds": None}}.get(case, {}))
    whale, browser = game.whale, browser_of(game.whale)
    if case == "a holiday":
        holidays.go_away(whale.player, 3)
    by_when = "Monday 4 January at 13:00 UTC"

    [notice] = game.mail()
    listing = post.send(fresh(whale.player.email, "matches"))[-1]
    push = about_match(Recipient.of(game.id, whale.player.email), is_reminder=False)
    page, lobby = (words(browser.get(path).text) for path in (f"/matches/{game.id}/", "/"))

    assert f"Reply by {by_when} (in 1 hour), {THEN}." in words(notice.text)
    assert "After your deadline" not in notice.text
    assert f"until {by_when}, {THEN}" in words(listing.text)
    assert push.body.endswith(f"Move by {by_when}, {THEN}.")
    assert "1h 0m</span> until stand-ins finish" in page
    assert "until Mon 4 Jan, 13:00 UTC, when the round ends" in strip_tags(page)
    assert "round ends on Mon 4 Jan, 13:00 UTC, whatever the clocks say" in strip_tags(page)
    assert f"Move by 4 Jan, 13:00 UTC, {THEN}" in lobby
    for match in (whale.read(game.table.match), *whale.get("inbox/")["results"]):
        assert match["deadline"] == match["round_ends_at"] == "2027-01-04T13:00:00.000Z"
        assert [clock["deadline"] for clock in match["clocks"]] == [match["deadline"], None, None]


def test_a_clock_that_runs_out_first_stays_the_deadline(begin):
    game = begin(round_seconds=3 * DAY)

    [notice] = game.mail()

    assert "Reply by Tuesday 5 January at 12:00 UTC (in 1 day)." in words(notice.text)
    assert "After your deadline, a stand-in plays for you." in notice.text
    assert game.whale.read(game.table.match)["round_ends_at"] == "2027-01-07T12:00:00.000Z"


@pytest.mark.parametrize("case", ["a slower clock", "no clock", "a holiday"])
def test_reminders_come_at_half_and_at_a_tenth_of_the_time_to_the_end(begin, case):
    game = begin(**{"no clock": {"turn_seconds": None}}.get(case, {}))
    if case == "a holiday":
        holidays.go_away(game.whale.player, 3)
    game.mail()

    sent = [len(game.mail(minutes * MINUTE)) for minutes in (29, 1, 23, 1, 6)]

    assert sent == [0, 1, 0, 1, 0]
    # The end of the round is no missed turn.
    assert game.whale.read(game.table.match)["clocks"][0]["misses"] == 0
    work()
    match = game.whale.read(game.table.match)
    assert (match["deadline"], match["round_ends_at"]) == (None, None)


def test_a_long_round_with_no_clock_keeps_the_usual_reminders(begin):
    game = begin(turn_seconds=None, round_seconds=20 * DAY)
    game.mail()

    assert [len(game.mail(days * DAY)) for days in (3, 4, 3, 7, 1)] == [1, 1, 1, 0, 1]


@pytest.mark.parametrize(
    "preferences", [{"notices": "digest"}, {"quiet_from": time(11), "quiet_until": time(8)}]
)
def test_nothing_holds_a_notice_past_half_of_the_time_to_the_end(begin, post, preferences):
    game = begin(preferences=preferences)

    assert post.collect() == post.collect(29 * MINUTE) == []
    sent = [one.text for one in post.collect(MINUTE) if one.to == game.whale.player.email]

    assert any(f"13:00 UTC (in 30 minutes), {THEN}" in words(text) for text in sent)
    assert any("Round 1 has begun" in text for text in sent)


def test_the_digest_gives_the_end_of_the_round_as_its_first_deadline(begin, post):
    game = begin(preferences={"notices": "digest"})
    game.whale.create([game.whale.player.username, "bot:random"], clock={"turn_seconds": 3 * DAY})
    post.collect()

    [digest] = [one for one in post.collect(30 * MINUTE) if "Your matches" in one["Subject"]]

    assert f"first deadline is Monday 4 January at 13:00 UTC, {THEN}." in words(digest.text)


def test_the_notice_delay_gives_way_to_a_round_of_minutes(begin, settings):
    settings.SPYHOP_NOTICE_DELAY = 120
    game = begin(round_seconds=3 * MINUTE)

    assert game.mail(1) == []
    assert [one.headline for one in game.mail(89)] == ["It is your turn."]


@pytest.mark.parametrize("entrants", [3, 6])
def test_an_extension_moves_the_deadline_the_reminders_and_an_open_page(
    begin,
    browser_of,  # noqa: F811
    entrants,
):
    game = begin(entrants)
    game.mail()
    assert len(game.mail(55 * MINUTE)) == 1
    browser, updates = browser_of(game.whale), f"/matches/{game.id}/updates/"
    seen = browser.get(updates).json()

    tables.extend(game.cup.row, game.cup.unfinished_ids(), 3 * HOUR, game.cup.by)
    work()

    update = browser.get(updates, {"version": seen["version"], "mark": seen["mark"]}).json()
    assert "until Mon 4 Jan, 16:00 UTC" in strip_tags(update["parts"]["standing"])
    assert game.whale.read(game.table.match)["deadline"] == "2027-01-04T16:00:00.000Z"
    assert [len(game.mail(minutes * MINUTE)) for minutes in (64, 1, 95, 1)] == [0, 1, 0, 1]


def test_the_match_whose_round_is_ending_is_the_next_to_play(begin):
    game = begin()
    other = game.whale.create(
        [game.whale.player.username, "bot:random"], clock={"turn_seconds": DAY}
    )

    game.mail(55 * MINUTE)

    assert waiting_matches(game.whale.player.pk) == [game.id, other["id"]]


def test_a_table_that_the_first_release_left_running_learns_of_its_round(begin):
    game = begin()
    game.mail()
    match = Match.objects.filter(id=game.id)
    timing = json.loads(match.get().timing)
    expected = event_store.read(game.id).timing
    del timing["round_ends"]
    timing["waits"] = [wait[:5] for wait in timing["waits"]]
    timing["due"] += 11 * HOUR * 1000
    match.update(timing=json.dumps(timing), clock_due=timing["due"])
    migration = importlib.import_module("games.tournaments.migrations.0008_round_ends_in_matches")

    migration.tell_running_matches(apps, SimpleNamespace(connection=connection))

    assert game.mail() == []
    assert event_store.read(game.id).timing == expected
    assert len(game.mail(30 * MINUTE)) == 1
