"""Responders, bounces and failing servers: no move, no loop, and nothing lost."""

import smtplib

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from games.mail.models import Incoming, Letter, ReplyToken
from games.mail.retention import purge
from tests.factories import PlayerFactory
from tests.games.mail.letters import Received, bounce
from tests.passing_time import DAY, HOUR, MINUTE

MARKS = [
    *({"Auto-Submitted": how} for how in ("auto-replied", "Auto-Generated; type=vacation")),
    *({"Precedence": how} for how in ("bulk", "Junk", "list", "auto_reply")),
    *({name: "yes"} for name in ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients")),
    {"X-Apple-Action": "VACATION"},
    *({"Subject": s} for s in ("Automatic reply: x", "Auto reply", "Out of Office", "Abwesend")),
    {"Return-Path": "<>"},
    *({"From": f"{n}@example.org"} for n in ("MAILER-DAEMON", "postmaster", "no_reply", "noreply")),
    {"From": "spyhop@localhost"},
]


def test_no_automatic_mail_is_played_or_answered(post, hunt):
    reaction, report = hunt.notice.reply("end"), hunt.notice.reply("end", Subject="Read")
    reaction.add_alternative("{}", "vnd.google.email-reaction+json")
    report.make_mixed()
    report.set_type("multipart/report")
    for message in [reaction, report, *(hunt.notice.reply("end", **mark) for mark in MARKS)]:
        post.deliver(message)
    post.deliver(hunt.notice.reply("end"), sender="<>")

    assert (post.collect(), hunt.played()) == ([], [])
    assert set(Incoming.objects.values_list("outcome", flat=True)) == {"automatic"}


@pytest.mark.parametrize("mark", [{"X-Auto-Response-Suppress": "All"}, {"Auto-Submitted": "No"}])
def test_a_persons_mail_is_not_taken_for_a_machines(post, hunt, mark):
    post.answer(hunt.notice, "end", **mark)

    assert hunt.played() == ["end"]


def test_answers_to_an_unmarked_responder_stop_and_a_move_is_still_played(post, hunt):
    answers = [got for _ in range(50) for got in post.send(hunt.notice.reply("I am at sea."))]

    assert len(answers) == 5 and "we will not answer" in answers[-1].text
    assert "You played: move f5" in post.answer(hunt.notice, "move f5").text


def test_a_responder_that_answers_every_answer_is_stopped_each_day(post, days, hunt):
    for _ in range(8):
        for _ in range(6):
            post.deliver(hunt.notice.reply("I am at sea."))
        days.wait(HOUR)

    assert Letter.objects.filter(kind="correction").count() == 20


def test_a_bounce_for_good_suspends_the_address_and_its_owner_sees_why(post, hunt, ben):
    assert post.send(bounce(hunt.notice), sender="<>") == post.collect(3 * DAY) == []

    ben.client.force_login(ben.player)
    assert "turned our mail away for good (5.1.1)" in ben.get("me/mail/")["suspended"]
    assert "turned our mail away for good (5.1.1)" in ben.client.get("/").text
    assert ben.patch("me/mail/", {"suspended": None})["suspended"] is None
    assert (post.one().to, hunt.played()) == (ben.player.email, [])


@pytest.mark.parametrize(
    "report", [{"action": "delayed"}, {"status": "4.2.2"}, {"message_id": "<not-ours@localhost>"}]
)
def test_any_other_report_suspends_nothing(post, hunt, ben, report):
    assert post.send(bounce(hunt.notice, **report)) == []

    assert ben.get("me/mail/")["suspended"] is None


def test_a_reply_shows_that_a_suspended_address_works_again(post, hunt, ben):
    post.send(bounce(hunt.notice))

    assert post.answer(hunt.notice, "board").headline == "It is your turn."
    assert ben.get("me/mail/")["suspended"] is None


@pytest.fixture
def server(monkeypatch):
    """Raises `server.error` while there is one, and keeps what it refused."""

    def send_messages(backend, messages):
        if server.error:
            server.refused += [Received(message.message().as_bytes()) for message in messages]
            raise server.error
        return working(backend, messages)

    server, working = type("Server", (), {"error": None, "refused": []}), EmailBackend.send_messages
    monkeypatch.setattr(EmailBackend, "send_messages", send_messages)
    return server


@pytest.mark.parametrize(
    "error",
    [
        ConnectionRefusedError(),
        smtplib.SMTPDataError(451, b"Later"),
        smtplib.SMTPRecipientsRefused({"x": (550, b"5.7.1 Relaying denied")}),
    ],
)
def test_a_notice_that_fails_stays_due_and_keeps_its_id(post, new_hunt, server, ben, error):
    server.error = error
    assert new_hunt().notices == post.collect(MINUTE) == post.collect(DAY) == []

    server.error = None

    assert {post.one(5 * MINUTE)["Message-ID"]} == {one["Message-ID"] for one in server.refused}
    assert (post.collect(HOUR), ben.get("me/mail/")["suspended"]) == ([], None)


def test_a_mailbox_that_the_server_does_not_know_is_suspended(post, new_hunt, server, ben):
    server.error = smtplib.SMTPRecipientsRefused({"x": (550, b"5.1.1 No such user")})
    new_hunt()
    post.collect(HOUR)

    assert len(server.refused) == 1
    assert "5.1.1" in ben.get("me/mail/")["suspended"]


def test_the_admin_shows_no_body_and_no_token(post, hunt):
    post.answer(hunt.notice, "say the secret word")
    staff = Client()
    staff.force_login(PlayerFactory(is_staff=True, is_superuser=True))
    pages = [
        staff.get(f"/admin/mail/{model._meta.model_name}/{tail}")
        for model in (Incoming, Letter)
        for tail in ("", f"{model.objects.last().pk}/change/")
    ]

    assert all(hunt.notice.to in page.text for page in pages)
    for secret in (
        "secret word",
        "Rope Harpoon",
        *ReplyToken.objects.values_list("token", flat=True),
    ):
        assert not any(secret in page.text for page in pages)
    assert hunt.notice["Message-ID"].strip("<>") not in pages[-1].text
    assert staff.get("/admin/mail/incoming/?token__startswith=a").status_code == 400


def test_a_body_is_purged_after_a_week_and_its_mail_is_still_known(post, days, hunt):
    reply = hunt.notice.reply("say hello")
    post.send(reply)
    days.skip(7 * DAY)
    purge()
    assert b"say hello" in bytes(Incoming.objects.get().raw)

    days.skip(1)
    purge()

    post.deliver(reply)
    kept = Incoming.objects.get()
    assert (bytes(kept.raw), kept.token, kept.outcome) == (b"", "", "read")
