"""A channel of the test's own, which nothing in `notices` knows of, beside mail."""

from datetime import time

import pytest
from django.db.models import Q

from accounts.players import update
from games.engine.contract.events import Clock
from games.matches.store import followers
from games.notices import channels, creating
from games.notices.channels import Channel, Contact
from games.notices.models import MatchNotice, TournamentNotice
from games.tournaments.running import lifecycle, rulings
from games.web import personal_data
from tests.factories import MatchFactory, PlayerFactory
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.tournaments.conftest import event, org, work  # noqa: F401
from tests.passing_time import DAY, HOUR


class Pager(Channel):
    name = "pager"

    def __init__(self):
        self.rules, self.pages = {}, []

    def contact(self, person, stored):
        return person.player and Contact(f"pager of {person.player}", **self.rules)

    def matches_without_delay(self):
        is_prompt = self.rules.get("waits_for_delay") is False
        return Q(pk__isnull=False) if is_prompt else super().matches_without_delay()

    def deliver(self, notices):
        self.pages.append((str(notices[0].player), *(notice.kind for notice in notices)))

    def announce(self, notice, contact):
        self.pages.append((str(notice.player), notice.announcement.kind))

    def after(self, days, seconds):
        days.wait(seconds)
        pages, self.pages = self.pages, []
        return pages


@pytest.fixture
def pager(monkeypatch):
    monkeypatch.setattr(followers, "_followers", dict(followers._followers))
    monkeypatch.setattr(channels, "_channels", dict(channels._channels))
    channels.register(channel := Pager())
    return channel


def hunt_of(whale, **settings):
    """A match that waits for one person."""
    return MatchFactory(game="white-whale", players=[whale, "bot:random", "bot:random"], **settings)


def test_a_new_channel_gets_each_kind_of_notice_once_and_after_the_delay(pager, days, ana, ben):
    seats = ["ben", "ana", "bot:random"]
    match = ana.create(seats, "white-whale", clock={"turn_seconds": 8 * HOUR})
    assert (pager.after(days, 119), pager.after(days, 1)) == ([], [("ben", "invitation")])

    ben.act(match, "join")
    assert (pager.after(days, 120), pager.after(days, HOUR)) == ([("ben", "turn")], [])
    assert pager.after(days, 3 * HOUR) == [("ben", "reminder")]

    ben.act(match, "resign")
    assert pager.after(days, 120) == [("ana", "result")]


def test_it_gets_a_tournaments_notices(pager, days, event):  # noqa: F811
    cup = event(3, round_count=1).start()
    rulings.penalise(cup.entrants[0], 1, "Late", cup.by)
    cup.settle()
    lifecycle.finish(cup.row, cup.by)
    work()

    pages = pager.after(days, 0)

    kinds = [kind for name, kind in pages if name == str(cup.players[0])]
    assert kinds == ["result", "entered", "round", "ruling", "rank"]


def test_it_reaches_those_whom_mail_does_not(pager, post):  # noqa: F811
    hunt_of(PlayerFactory(username="unproved", address__verified=False))
    hunt_of(PlayerFactory(username="silent", notices="none"))

    assert post.collect() == []
    assert sorted(pager.pages) == [("silent", "turn"), ("unproved", "turn")]


def test_it_can_skip_the_delay_and_quiet_hours_while_mail_keeps_them(
    pager,
    post,  # noqa: F811
    settings,
    ana,
):
    settings.SPYHOP_NOTICE_DELAY = 120
    update(ana.player, quiet_from=time(11), quiet_until=time(13))
    pager.rules = {"waits_for_delay": False, "keeps_quiet_hours": False}
    hunt_of(ana.player)

    assert (post.collect(), pager.pages) == ([], [("ana", "turn")])
    assert (post.collect(HOUR - 1), len(post.collect(1)), len(pager.pages)) == ([], 1, 1)


def test_a_held_notice_stands_for_its_reminder_and_is_dropped_if_out_of_date(pager, days, ana):
    update(ana.player, quiet_from=time(11), quiet_until=time(13))
    reminded, answered = hunt_of(ana.player), hunt_of(ana.player)
    assert pager.after(days, 120) == []

    assert creating.remind(reminded.id) == 1
    ana.act(answered, "resign")

    assert (pager.after(days, 1), pager.after(days, HOUR)) == ([], [("ana", "turn")])


def test_a_digest_comes_whole_and_no_later_than_half_of_a_turn(pager, days, ana):
    pager.rules = {"wants_digest": True}
    hunt_of(ana.player)
    hunt_of(ana.player, clock=Clock(6 * HOUR, DAY))

    assert pager.after(days, 3 * HOUR - 1) == []
    assert pager.after(days, 1) == [("ana", "turn", "turn")]


@pytest.mark.parametrize("method", ["contact", "deliver"])
def test_a_channel_that_fails_is_logged_and_tried_again_and_holds_up_nothing(
    pager,
    post,  # noqa: F811
    ana,
    ben,
    monkeypatch,
    caplog,
    method,
):
    hunt_of(ana.player)
    hunt_of(ben.player)
    real = getattr(pager, method)

    def fails_for_ana(subject, *more):
        about = subject[0] if method == "deliver" else subject
        return 1 / 0 if about.player == ana.player else real(subject, *more)

    with monkeypatch.context() as patch:
        patch.setattr(pager, method, fails_for_ana)
        assert (len(post.collect()), pager.after(post.days, 0)) == (2, [("ben", "turn")])

    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    assert (post.collect(60), pager.pages) == ([], [("ana", "turn")])


def test_notices_go_with_their_owners_account_or_90_days_after_the_match(pager, days, event):  # noqa: F811
    cup = event(3).start()
    for player in cup.players:
        update(player, notices="digest")
    cup.settle()
    days.wait(120)
    gone = cup.players[0]
    theirs = [model.objects.filter(player=gone) for model in (MatchNotice, TournamentNotice)]
    assert [rows.exists() for rows in theirs] == [True, True]

    personal_data.delete(gone)

    assert [rows.exists() for rows in theirs] == [False, False]
    for days_asleep, is_kept in ((89, True), (2, False)):
        days.sleep(days_asleep * DAY)
        days.run()
        assert MatchNotice.objects.exists() == is_kept
