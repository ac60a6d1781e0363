"""Refusals and bounces: only a dead address is suspended, and every other letter goes again."""

import pytest
from django.test import Client

from games.mail.models import Incoming, Letter
from games.mail.parsing.statuses import fault_in
from games.mail.retention import purge
from games.mail.self_test import check
from tests.factories import PlayerFactory
from tests.games.mail.letters import bounce
from tests.passing_time import DAY, HOUR, MINUTE

REPLIES = {
    "address": [
        *(f"550 {status} Refused" for status in ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10")),
        "550 5.2.1 This account is disabled",
        "550 No such user here",
        "550 5.1.1 <spam.sender@x.test>: User unknown in relay recipient table",
        "550 5.1.1 No mailbox, see https://mx.test/policy",
        "5.0.0 smtp; 550 5.1.1 Gone",
        "5.4.4 X-Postfix; Host or domain name not found.",
    ],
    "mailbox": [
        "552 5.2.2 Refused",
        "550 Mailbox is full",
        "550 User is over quota",
        "550 5.2.1 This user gets mail at too high a rate",
        "450 4.1.1 User unknown",
        "450 User unknown",
        "451 4.7.1 Greylisted",
        "4.4.7 Expired in the queue",
        "554 5.4.6 Routing loop",
        "550 5.4.1 Access denied",
    ],
    "size": ["552 5.3.4 Refused", "552 5.2.3 Refused", "552 Message too large"],
    "sender": [
        *(f"550 {status} Refused" for status in ("5.7.1", "5.7.26", "5.7.515", "5.1.7", "5.1.8")),
        "550 5.7.1 User unknown",
        "550 5.1.1 <games@club.test>: Sender address rejected: User unknown",
        "550 Sender verify failed",
        "550 Relay not permitted",
        "5.1.1 smtp; 550 Your address is on a blocklist",
        "550 Message looks like spam",
    ],
    None: ["550 Refused", "550 Mailbox unavailable", "554 No mail from 5.1.1.20 or 10.5.1.1", ""],
}


def test_a_reply_is_put_down_to_the_right_party():
    expected = {reply: fault for fault, replies in REPLIES.items() for reply in replies}

    assert {reply: fault_in(reply) for reply in expected} == expected


def suspension(player):
    return player.get("me/mail/")["suspended"]


def test_no_refusal_at_any_stage_but_a_dead_address_suspends_or_loses_anything(
    relay, days, new_hunt, ben
):
    relay.refusals = {"MAIL": "451 4.3.0 Later"}
    new_hunt()
    for command, reply, fault in [
        ("MAIL", "550 5.1.1 No such user", "sender"),
        ("MAIL", "552 5.3.4 Too much", "size"),
        ("RCPT", "552 5.2.2 Full", "mailbox"),
        ("RCPT", "550 Mailbox full", "mailbox"),
        ("RCPT", "550 5.7.1 No", "sender"),
        ("RCPT", "550 No", "sender"),
        ("RCPT", "421 4.3.2 Closing", "server"),
        ("DATA", "554 5.7.0 No", "sender"),
        ("DATA", "452 4.2.2 Full", "mailbox"),
    ]:
        relay.refusals = {command: reply}
        days.wait(5 * MINUTE)
        assert (reply, Letter.objects.get().fault, suspension(ben)) == (reply, fault, None)

    relay.refusals = {}
    days.wait(5 * MINUTE)

    assert [one.headline for one in relay.taken] == ["It is your turn."]


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_a_dead_address_is_suspended_whenever_the_server_says_so(relay, new_hunt, ben, command):
    relay.refusals = {command: "550 5.1.1 No such user"}

    new_hunt()

    assert "5.1.1" in suspension(ben)


def test_a_notice_that_is_too_large_goes_without_its_picture(relay, days, new_hunt):
    relay.refusals = {"DATA": "552 5.3.4 Message size exceeds the limit"}
    new_hunt()
    relay.refusals = {}

    days.wait(MINUTE)

    assert relay.taken[0].choices and b"image/png" not in relay.taken[0].raw


def test_the_host_hears_once_of_a_refused_sender_in_the_log_the_admin_and_mailcheck(
    relay, days, new_hunt, caplog
):
    secret = "ab" * 12
    relay.refusals = {"DATA": f"550 5.7.1 Verify club.test first (turn+{secret}@localhost)"}
    new_hunt()
    days.wait(MINUTE)
    staff = Client()
    staff.force_login(PlayerFactory(is_staff=True, is_superuser=True))
    relay.refusals = {}

    [logged] = [one.getMessage() for one in caplog.records if one.levelname == "ERROR"]
    page = staff.get("/admin/mail/letter/?fault__exact=sender").text
    checked = " ".join(finding.text for finding in check(to=None, wait_seconds=0))

    for outlet in (logged, page, checked):
        assert "Our sender is refused (5.7.1): Verify club.test first" in outlet
        assert secret not in outlet
    assert "1 mail did not arrive" in page


def test_a_bounce_that_is_not_of_a_dead_address_brings_the_notice_again(post, hunt, ben, caplog):
    for status, wait in [("5.2.2", HOUR), ("5.7.26", 4 * HOUR), ("5.3.4", 16 * HOUR)]:
        for _ in range(2):
            assert post.send(bounce(hunt.notice, status=status)) == []
        assert (post.collect(wait - 1), suspension(ben)) == ([], None)
        again = post.one(1)
        assert (again.reply_to, again["In-Reply-To"]) == (hunt.notice.reply_to, None)

    assert caplog.text.count("Our sender is refused (5.7.26)") == 1
    assert set(Incoming.objects.values_list("outcome", flat=True)) == {"returned"}
    assert post.collect(2 * DAY) == []


def test_an_answer_that_bounces_goes_again_and_holds_up_no_notice(post, days, hunt, ana, cy):
    answer = post.answer(hunt.notice, "end")
    post.send(bounce(answer, status="5.2.2"))
    cy.move(hunt.match, "end")
    ana.move(hunt.match, "move f2")
    ana.move(hunt.match, "end")

    assert [one.headline for one in post.collect() if one.to == answer.to] == ["It is your turn."]
    assert "You played: end" in post.one(HOUR).text
    days.skip(7 * DAY + 1)
    purge()
    assert not Letter.objects.exclude(answer="")


def test_a_mail_that_keeps_bouncing_is_given_up_after_two_weeks(post, days, hunt):
    days.wait(14 * DAY)

    post.send(bounce(hunt.notice, status="5.2.2"))

    assert Letter.objects.get(bounces=1).due_at is None


def test_a_report_is_read_for_its_recipient_and_its_words(post, hunt, ben):
    post.send(bounce(hunt.notice, recipient="forwarded@elsewhere.test"))
    post.send(bounce(hunt.notice, status="5.0.0", said="550 Mailbox full"))
    assert suspension(ben) is None

    report = bounce(hunt.notice, status="5.0.0", said="550 5.1.1 Empfänger\n unbekannt")
    post.send(report.replace(b"message/delivery", b"message/global-delivery"))

    assert "(5.1.1)" in suspension(ben)


def test_a_repeated_bounce_does_not_suspend_an_address_that_was_resumed(post, hunt, ben):
    post.send(bounce(hunt.notice))
    ben.patch("me/mail/", {"suspended": None})

    post.send(bounce(hunt.notice))

    assert suspension(ben) is None
