"""The IMAP mailbox, the listener's database, and `spyhop mailcheck`."""

import imaplib
import smtplib
import socket
from email.message import EmailMessage

import pytest
from django.db import connection
from django.test import override_settings

from accounts.models import Player
from games.engine.contract.events import Clock
from games.mail import periodic
from games.mail.inbound import imap_mailbox, smtp_listener
from games.mail.models import Incoming, Thread
from games.mail.self_test import check
from games.matches.models import Match
from tests.games.mail.letters import Received, bounce
from tests.games.mail.servers import Dovecot, send
from tests.service import Service, free_port

pytestmark = pytest.mark.any_database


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

    assert [imap_mailbox.poll(), imap_mailbox.poll(), dovecot.unread()] == [4, 0, 0]

    dovecot.put(good[0])
    periodic.fetch()
    assert (first.played(), second.played()) == (["move f5"], ["move f5"])
    assert len(post.collect()) == 3


def test_a_reply_that_someone_opened_first_counts_and_old_mail_is_left(hunt, dovecot):
    dovecot.put(hunt.notice.reply("move f7").as_bytes(), r"(\Seen)")
    periodic.fetch()
    dovecot.put(hunt.notice.reply("move f5").as_bytes(), r"(\Seen)")

    periodic.fetch()

    assert hunt.played() == ["move f5"]


def test_a_mail_that_could_not_be_stored_stays_unread(hunt, dovecot, monkeypatch):
    dovecot.put(hunt.notice.reply("end").as_bytes())
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(imap_mailbox, "receive", lambda *_: 1 / 0)
        imap_mailbox.poll()

    assert dovecot.unread() == 1
    periodic.fetch()
    assert hunt.played() == ["end"]


def hang_up():
    raise imaplib.IMAP4.abort("socket error: EOF")


FAILED_FETCHES = {
    "NO": lambda: ("NO", [b"[UNAVAILABLE] Try again later"]),
    "NO, after a part": lambda: ("NO", [(b"1 (UID 1 BODY[]<0> {6}", b"From: "), b")"]),
    "nothing": lambda: ("OK", [None]),
    "NIL": lambda: ("OK", [b"1 (UID 1 BODY[]<0> NIL)"]),
    "empty": lambda: ("OK", [(b"1 (UID 1 BODY[]<0> {0}", b""), b")"]),
    "hang-up": hang_up,
}


def test_a_mail_that_the_server_withholds_is_played_later_and_holds_up_no_other(
    hunt, dovecot, monkeypatch, caplog
):
    imap_mailbox.poll()
    # Someone has opened it, so only our own record can bring us back to it.
    dovecot.put(hunt.notice.reply("move f5").as_bytes(), r"(\Seen)")
    dovecot.put(hunt.notice.reply("say Hello").as_bytes())
    uid = imaplib.IMAP4.uid
    for count, failed in enumerate(FAILED_FETCHES.values(), start=1):

        def withholding(client, command, *words, failed=failed):
            is_withheld = command == "fetch" and words[0] in ("1", "2")
            return failed() if is_withheld else uid(client, command, *words)

        dovecot.put(f"Subject: {count}\r\n\r\nAnother".encode())
        with monkeypatch.context() as patch:
            patch.setattr(imaplib.IMAP4, "uid", withholding)
            # On waking, the clocks wait only for a mailbox that cannot be read at all.
            assert periodic.fetch() == (failed is not hang_up)
        assert (Incoming.objects.count(), dovecot.unread()) == (count, 1)

    assert "would not hand over" in caplog.text
    assert periodic.fetch()
    assert (hunt.played(), dovecot.unread(), imap_mailbox.poll()) == (["move f5"], 0, 0)


def test_on_waking_the_mailbox_is_read_before_any_clock(post, days, new_hunt, dovecot):
    hunt = new_hunt(clock=Clock(3600, 0))
    days.skip(3600)
    dovecot.put(hunt.notice.reply("end").as_bytes())
    days.sleep(86_400)

    days.run()

    assert hunt.played() == ["end"]
    assert "turn.timed-out" not in str(hunt.ana.events(hunt.match))


def test_with_the_database_down_the_sender_is_told_to_try_again(real_commits, monkeypatch):
    monkeypatch.setattr("games.mail.inbound.receiving.nudge_task", lambda task: None)
    listening = socket.create_server(("127.0.0.1", 0))
    smtp_listener.listen(listening)
    message = EmailMessage()
    message["From"], message["To"] = "gran@example.org", "turn@localhost"
    with monkeypatch.context() as patch, pytest.raises(smtplib.SMTPDataError) as refused:
        patch.setitem(connection.settings_dict, "NAME", "/no/such/database")
        send(listening.getsockname()[1], message)

    send(listening.getsockname()[1], message)

    assert (refused.value.smtp_code, Incoming.objects.count()) == (451, 1)
    assert b"database" not in refused.value.smtp_error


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
    assert "EMAIL_URL is not set" in wrong(
        EMAIL_BACKEND="games.mail.outbound.outbox_backend.OutboxBackend"
    )
    assert "did not come back" in wrong()
    for command in ("MAIL", "RCPT", "DATA"):
        relay.refusals = {command: "550 5.7.1 The domain is not verified"}
        assert "The domain is not verified" in wrong()


def test_mailcheck_sends_a_real_notice_and_keeps_nothing_of_its_match(db, relay):
    for _ in range(4):
        list(check(to="host@example.org", wait_seconds=0))

    assert {one.headline for one in relay.taken} == {"It is your turn."}
    notice = relay.taken[1]
    assert notice.to == "host@example.org"
    assert notice.choices and notice.token and notice["List-Unsubscribe"] and notice["References"]
    assert "cid:" in notice.html and b"image/png" in notice.raw
    assert [model.objects.count() for model in (Match, Player, Thread)] == [0, 0, 0]


def test_mailcheck_reports_what_became_of_its_notice(db, dovecot, relay):
    def verdict(returned):
        relay.forward = lambda raw: dovecot.put(returned(raw))
        return list(check(to=None, wait_seconds=60))[-1]

    refused = verdict(lambda raw: bounce(Received(raw), status="5.7.26"))
    stripped = verdict(lambda raw: raw.replace(b"Reply-To: turn", b"X-Was: turn"))

    assert (refused.level, stripped.level) == ("WRONG", "WRONG")
    assert "5.7.26" in refused.text and "DKIM" in refused.text
    assert "without its Reply-To" in stripped.text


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


def test_a_providers_serial_number_for_a_mail_leads_to_no_seat(
    settings, new_hunt, post, monkeypatch
):
    settings.EMAIL_BACKEND = "anymail.backends.test.EmailBackend"
    monkeypatch.setattr("anymail.backends.test.EmailBackend.get_esp_message_id", lambda *_: "17")
    hunt = new_hunt()

    post.send(hunt.notice.reply("end", To="turn@localhost", In_Reply_To="<17@esp.test>"))

    assert hunt.played() == []


def test_a_player_is_told_when_their_reply_cannot_be_read(post, hunt, monkeypatch, caplog):
    crowded = hunt.notice.reply("end").as_bytes() + b"--b\r\n" * 3000
    [first] = post.send(crowded)
    monkeypatch.setattr("games.mail.inbound.handling.apply_reply", lambda *_: 1 / 0)

    second = post.answer(hunt.notice, "end")

    assert all("Please send it again" in answer.text for answer in (first, second))
    assert caplog.records[-1].exc_info[0] is ZeroDivisionError
