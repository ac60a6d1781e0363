"""A tournament's posts to its club's channel, which is a mock on loopback."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from accounts.models import Player
from games.common.housekeeping import run_housekeeping
from games.notices.webhooks import queueing
from games.notices.webhooks.models import Webhook
from games.tournaments.models import Entrant, Tournament
from games.tournaments.running import club_channel, deleting, editing, lifecycle, rulings
from tests.games.notices.webhooks.conftest import PATH, receiver  # noqa: F401
from tests.games.tournaments.conftest import work
from tests.games.web.double_submit.forms import Browser
from tests.passing_time import DAY

ADMIN = "/admin/tournaments/tournament/"


@pytest.fixture
def club(receiver):  # noqa: F811
    return receiver


@pytest.fixture
def cup(event, club):
    """Ann and Bo race for one round, and it is posted to ntfy."""
    cup = event(2, game="free-willy", round_count=1)
    for entrant, name in zip(cup.entrants, ("Ann", "Bo"), strict=True):
        Entrant.objects.filter(pk=entrant.pk).update(name=name)
    page = f"{ADMIN}{cup.row.pk}/channel/"
    shown = Browser(cup.by).press(page, "set-channel", url=club.url, format="ntfy").text
    assert "on ntfy" in shown and PATH not in shown
    cup.row.refresh_from_db()
    return cup


def posts(club, seconds=20):
    work()
    return [body["message"].split("\n") for body in club.bodies(seconds)]


def test_rounds_results_rulings_and_standings_are_each_posted_once(cup, club):
    [table] = cup.start().unfinished()
    first, second = (cup.results.name_of(seat) for seat in table.seats)
    assert posts(club) == [
        [
            "Round 1 has begun. Play until Wednesday 3 February at 12:00 UTC.",
            f"Round 1, table 1: {first} and {second}",
        ]
    ]

    cup.api_of(table.seats[0]).act(table.match, "resign")
    assert (posts(club), posts(club)) == ([[f"Round 1, table 1: 1st {second}, 2nd {first}"]], [])

    rulings.rule_result(table, [1, 1], "A private reason", cup.by)
    rulings.undo(cup.row.rulings.get(), "A private reason", cup.by)
    rulings.penalise(cup.results.entrants[table.seats[0]], 1, "A private reason", cup.by)
    cup.advance()
    assert posts(club) == [
        [
            f"Round 1, table 1 (by a ruling): a draw between {first} and {second}",
            f"Round 1, table 1 (a ruling is undone): 1st {second}, 2nd {first}",
            f"A ruling: {first} loses 1 point.",
        ],
        [
            "The tournament is over.",
            f"1st: {second}, with 6 points",
            f"2nd: {first}, with -1 points",
        ],
    ]


def test_a_program_is_labelled_in_posts_and_has_a_field_of_its_own_over_rest(cup, club, visitor):
    Player.objects.filter(pk=cup.row.entrants.get(name="Bo").player_id).update(
        program_since=timezone.now()
    )
    cup.start()
    [[_, seating]] = posts(club)
    cup.settle()
    [[result]] = posts(club)
    rulings.penalise(cup.row.entrants.get(name="Bo"), 1, "Late", cup.by)

    assert "Bo [program]" in seating and "Bo [program]" in result
    assert posts(club) == [["A ruling: Bo [program] loses 1 point."]]
    rows = visitor.get(f"tournaments/{cup.row.pk}/standings/")["results"]
    assert {row["name"]: row["is_program"] for row in rows} == {"Ann": False, "Bo": True}


def test_a_rounds_last_result_comes_before_the_next_round_even_after_a_failure(cup, club):
    editing.edit(cup.row, {"round_count": 2}, cup.by)
    [table] = cup.start().unfinished()
    posts(club)
    cup.api_of(table.seats[0]).act(table.match, "resign")
    cup.advance()
    club.status = 502
    [failed] = posts(club)
    club.status = 200

    result, next_round = posts(club)

    assert result == failed and "1st" in result[0] and next_round[0].startswith("Round 2 has")


def test_a_channel_that_is_set_late_gets_no_old_results(event, club):
    cup = event(2, game="free-willy").start()
    cup.settle()

    club_channel.set_channel(cup.row, club.url, "slack", cup.by)
    work()

    assert club.bodies(20) == []


@pytest.mark.parametrize(("tables", "is_cut"), [(100, False), (2000, True)])
def test_a_large_round_is_split_in_order_and_a_huge_one_is_cut_short(cup, club, tables, is_cut):
    lines = [f"Round 1, table {n}: {'Ann ' * 5}and Bo" for n in range(tables)]

    queueing.post(cup.row.webhook, "Cup", lines, cup.row.path)

    messages = posts(club)
    told = [line for message in messages for line in message]
    if is_cut:
        assert len(messages) == 10
        assert told.pop() == f"{tables - len(told):,} more are on the tournament's page."
    assert len(messages) > 1 and told == lines[: len(told) if is_cut else None]


def test_a_copy_and_the_next_of_a_series_keep_the_channel(cup, club, days):
    Browser(cup.by).press(f"{ADMIN}add/?copy={cup.row.pk}", "Save")
    start = timezone.now() + timedelta(hours=1)
    editing.edit(cup.row, {"starts_at": start, "repeat": "weekly"}, cup.by)
    lifecycle.announce(cup.row, cup.by)
    days.skip(DAY)
    work()

    webhook = Webhook.objects.get()
    assert [one.webhook for one in Tournament.objects.all()] == [webhook] * 3

    club_channel.remove_channel(cup.row, cup.by)
    assert webhook.tournaments.count() == 2
    for unstarted in webhook.tournaments.all():
        deleting.delete(unstarted)
    work()
    run_housekeeping()
    assert not Webhook.objects.exists()


def test_a_dead_channel_is_switched_off_and_its_organiser_can_test_it_and_switch_it_on(cup, club):
    club.status = 404
    cup.start()
    assert (len(posts(club)), posts(club)) == (1, [])
    [word] = [one for one in mail.outbox if "club's channel is switched off" in one.subject]
    assert word.to == [cup.by.email]

    club.status, browser, page = 200, Browser(cup.by), f"{ADMIN}{cup.row.pk}/channel/"
    assert "You can switch it on again" in browser.press(page, "Send a test").text
    browser.press(page, "Switch on again")
    cup.settle()

    [test], [result] = posts(club)
    assert test == "Rounds and results will be posted here." and "by a ruling" in result


def test_it_gets_none_of_its_organisers_own_notices(cup, club, ben):
    ben.create(["ben", "org"])

    assert (posts(club, 120), cup.org.get("me/webhooks/")["results"]) == ([], [])
