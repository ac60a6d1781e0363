"""Slow servers and long queues: one copy of each mail, and nobody waits behind a crowd."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.mail import EmailMessage, send_mail
from django.db import connection, connections
from django.utils import timezone

from games.mail import periodic
from games.mail.channel import MAIL
from games.mail.composing import match_text
from games.mail.models import Letter, Thread
from games.mail.outbound import sending, transport
from games.mail.outbound.send_errors import NotSent
from games.mail.self_test import check
from games.notices.sweeping import sweep
from tests.factories import MatchFactory, PlayerFactory
from tests.games.tournaments.conftest import event, org  # noqa: F401
from tests.passing_time import MINUTE
from tests.service import eventually


def post_announcements(count):
    for number in range(count):
        thread = Thread.objects.create(topic="tournament 0", address=f"{number}@cup.test")
        thread.letters.create(kind="announcement", answer='{"headline": "News.", "sections": []}')


@pytest.fixture
def acknowledgement(relay, monkeypatch):
    """The relay takes each mail, and says so only once this is set."""
    given = threading.Event()
    relay.before_acknowledging = given.wait
    monkeypatch.setattr(transport, "_LOOK_SECONDS", 0.02)
    yield given
    given.set()


def in_another_worker(work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    return ThreadPoolExecutor(1).submit(run)


def test_a_server_that_is_slow_to_acknowledge_gets_one_copy(relay, settings, days):
    relay.before_acknowledging = lambda: threading.Event().wait(1.5)
    settings.EMAIL_TIMEOUT = 1
    post_announcements(1)

    days.wait(0)
    days.wait(MINUTE)

    assert (len(relay.taken), send_mail("A code", "123", None, ["ana@example.org"])) == (1, 1)


def test_a_server_that_never_greets_us_is_given_up_on_as_soon_as_any_connection(relay, settings):
    mail = EmailMessage("A notice", "Your turn.", None, ["ana@example.org"])
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(NotSent) as failure:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.1
        transport.Transport().send(mail, meanwhile=lambda: None)

    assert not failure.value.may_have_gone


def test_no_second_worker_sends_a_letter_while_the_server_is_silent(
    real_commits, days, relay, acknowledgement
):
    post_announcements(1)
    first = in_another_worker(sending.send_due)
    eventually(lambda: relay.taken)

    for _ in range(40):
        days.skip(15)
        eventually(lambda: Letter.objects.get().due_at == timezone.now() + sending.LEASE)
        sending.send_due()

    acknowledgement.set()
    first.result(60)
    assert (len(relay.taken), Letter.objects.get().due_at) == (1, None)


def test_a_worker_that_is_told_to_stop_leaves_a_silent_server_and_keeps_the_letters(
    real_commits, relay, acknowledgement, monkeypatch
):
    monkeypatch.setattr(transport, "_STOP_SECONDS", 0)
    post_announcements(2)
    worker = in_another_worker(periodic.deliver)
    eventually(lambda: relay.taken)

    monkeypatch.setattr("celery.worker.state.should_stop", 0)

    worker.result(60)
    assert (len(relay.taken), Letter.objects.exclude(due_at=None).count()) == (1, 2)


def test_a_server_that_takes_mail_and_hangs_up_gets_few_copies(relay, days):
    relay.before_acknowledging = lambda: "drop"
    post_announcements(1)

    for _ in range(40):
        days.wait(15)

    assert len(relay.taken) == 5
    assert len({one["Message-ID"] for one in relay.taken}) == 1


def test_a_letter_that_falls_due_during_a_slow_batch_goes_next(
    real_commits, post, relay, acknowledgement, monkeypatch, ana, ben
):
    monkeypatch.setattr(sending, "_REORDER_SECONDS", 0)
    post_announcements(5)
    worker = in_another_worker(periodic.deliver)
    eventually(lambda: relay.taken)

    MatchFactory(game="white-whale", players=[ana.player, ben.player, PlayerFactory()])
    periodic.deliver()
    acknowledgement.set()

    worker.result(60)
    assert [one.to for one in relay.taken][:2] == ["0@cup.test", ana.player.email]


def test_a_tournaments_mail_holds_up_no_notice_answer_or_invitation(post, hunt, event, ana, cy):  # noqa: F811
    event(32, game="free-willy").start()
    post_announcements(60)
    sweep(MAIL)
    assert Letter.objects.filter(notice_key__startswith="turn", sent_at=None).count() == 8
    post.days.skip(1)
    MatchFactory(game="white-whale", players=[cy.player, ana.player, PlayerFactory()])
    cy.create(["cy", "gran@example.org"])

    sent = [one.to for one in post.send(hunt.notice.reply("board"))]

    assert {hunt.notice.to, cy.player.email} <= set(sent[:3])
    assert "gran@example.org" in sent[:7]


def test_no_transaction_is_open_while_a_picture_is_drawn_or_a_server_is_busy(
    real_commits, post, relay, monkeypatch, new_hunt
):
    worker, seen = connections["default"], []
    relay.before_acknowledging = lambda: seen.append(("sent", worker.in_atomic_block))
    monkeypatch.setattr(
        match_text, "_drawn", lambda art: seen.append(("drawn", worker.in_atomic_block)) or b"png"
    )

    new_hunt()
    post.send(relay.taken[0].reply("move f5"))
    list(check(to=None, wait_seconds=0))

    assert seen == [("drawn", False), ("sent", False)] * 3
