"""The IMAP mailbox, the listener's database, and `spyhop mailcheck`."""

import contextlib
import smtplib
import socket
from email.message import EmailMessage

import pytest
from django.db import connection
from django.test import override_settings

from games.engine.events import Clock
from games.mail import chores
from games.mail.checking import check
from games.mail.inbound import listener, mailbox
from games.mail.models import Incoming
from tests.games.mail.servers import Dovecot, Relay, send
from tests.service import Service, free_port


@pytest.fixture
def dovecot(settings):
    with Dovecot() as server:
        settings.SPYHOP_IMAP_URL = server.url
        yield server


def test_each_good_mail_in_a_mailbox_plays_once_whatever_lies_between(post, new_hunt, dovecot):
    first, second = new_hunt(), new_hunt()
    odd = first.notice.reply("say hello").as_bytes().replace(b"utf-8", b"x-unknown")
    broken = b"From: a@\r\nMessage-ID: <[a]@x>\r\n\r\n\xff"
    good = [hunt.notice.reply("move f5").as_bytes() for hunt in (first, second)]
    for raw in (good[0], odd, broken, good[1]):
        dovecot.put(raw)

    assert [mailbox.poll(), mailbox.poll(), dovecot.unread()] == [4, 0, 0]

    dovecot.put(good[0])
    chores.fetch()
    assert (first.played(), second.played()) == (["move f5"], ["move f5"])
    assert len(post.collect()) == 3


def test_a_reply_that_someone_opened_first_counts_and_old_mail_is_left(hunt, dovecot):
    dovecot.put(hunt.notice.reply("move f7").as_bytes(), r"(\Seen)")
    chores.fetch()
    dovecot.put(hunt.notice.reply("move f5").as_bytes(), r"(\Seen)")

    chores.fetch()

    assert hunt.played() == ["move f5"]


def test_a_mail_that_could_not_be_stored_stays_unread(hunt, dovecot, monkeypatch):
    dovecot.put(hunt.notice.reply("end").as_bytes())
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(mailbox, "receive", lambda *_: 1 / 0)
        mailbox.poll()

    assert dovecot.unread() == 1
    chores.fetch()
    assert hunt.played() == ["end"]


def test_on_waking_the_mailbox_is_read_before_any_clock(post, days, new_hunt, dovecot):
    hunt = new_hunt(clock=Clock(3600, 0))
    days.skip(3600)
    dovecot.put(hunt.notice.reply("end").as_bytes())
    days.sleep(86_400)

    days.run()

    assert hunt.played() == ["end"]
    assert "turn.timed-out" not in str(hunt.ana.events(hunt.match))


def test_with_the_database_down_the_sender_is_told_to_try_again(real_commits, monkeypatch):
    monkeypatch.setattr("games.mail.inbound.receiving.nudge_chore", lambda task: None)
    listening = socket.create_server(("127.0.0.1", 0))
    listener.listen(listening)
    message = EmailMessage()
    message["From"], message["To"] = "gran@example.org", "turn@localhost"
    with monkeypatch.context() as patch, pytest.raises(smtplib.SMTPDataError) as refused:
        patch.setitem(connection.settings_dict, "NAME", "/no/such/database")
        send(listening.getsockname()[1], message)

    send(listening.getsockname()[1], message)

    assert (refused.value.smtp_code, Incoming.objects.count()) == (451, 1)
    assert b"database" not in refused.value.smtp_error


@pytest.fixture
def relay(settings):
    with contextlib.closing(Relay().start()) as running:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", running.port
        yield running


def test_mailcheck_follows_a_mail_round_an_ordinary_mailbox(tmp_path, dovecot, relay):
    relay.forward = dovecot.put
    mailbox_settings = {"SPYHOP_MAIL_FROM": "games@club.test", "SPYHOP_IMAP_URL": dovecot.url}
    with Service(tmp_path, is_migrated=True, EMAIL_URL=relay.url, **mailbox_settings) as site:
        done = site.run("mailcheck")

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("It came back by imap, so replies will too.\nMail works.\n")


def test_mailcheck_says_what_is_wrong(db, settings, dovecot, relay):
    def wrong(**changes):
        with override_settings(**changes):
            [text] = [f.text for f in check(to=None, wait_seconds=0) if f.level == "WRONG"]
        return text

    assert "password was refused" in wrong(SPYHOP_IMAP_URL=dovecot.url.replace("word", "code"))
    assert "no folder of that name" in wrong(SPYHOP_IMAP_URL=f"{dovecot.url}/Nowhere")
    assert "suits the scheme" in wrong(SPYHOP_IMAP_URL=dovecot.url.replace("imap:", "imaps:"))
    assert "Nothing listens" in wrong(EMAIL_PORT=free_port())
    assert "suits the scheme" in wrong(EMAIL_USE_TLS=True)
    assert "EMAIL_URL is not set" in wrong(EMAIL_BACKEND="accounts.outbox.OutboxBackend")
    assert "did not come back" in wrong()


def test_a_providers_own_id_for_a_mail_leads_back_to_its_seat(
    settings, new_hunt, post, monkeypatch
):
    settings.EMAIL_BACKEND = "anymail.backends.test.EmailBackend"
    monkeypatch.setattr(
        "anymail.backends.test.EmailBackend.get_esp_message_id", lambda *_: "<theirs@esp.test>"
    )
    hunt = new_hunt()

    post.send(hunt.notice.reply("end", To="turn@localhost", In_Reply_To="<theirs@esp.test>"))

    assert hunt.played() == ["end"]
