"""What reaches a push service, and what follows from each of its answers."""

import json
from datetime import time, timedelta

import pytest
from django.core import mail
from django.utils import timezone
from django.utils.http import http_date

from accounts.players import update
from games.notices import sender
from games.notices.announcements import announce, withdraw
from games.notices.channels import Person
from games.notices.kinds import NoticeKind
from games.notices.models import Announcement, TournamentNotice
from games.notices.push import protocol
from games.notices.push.models import Device, Push
from games.notices.push.sending import PUSHES
from tests.factories import PlayerFactory
from tests.games.matches.scripted import dealt
from tests.games.notices.push.conftest import Phone
from tests.games.notices.push.mock_service import PushService
from tests.passing_time import DAY, HOUR
from tests.service import eventually

TURN = "Your turn in White Whale"


def test_a_push_is_encrypted_for_its_browser_and_signed_for_its_service(phone, new_hunt, ana, days):
    with PushService() as other_service:
        Phone(ana.player, other_service, days)
        match = new_hunt(ana.player, clock={"turn_seconds": DAY})

        [push], [other] = phone.pushes(5), other_service.take()

    assert push.message == {
        "title": TURN,
        "body": "With ben and Random bot. Move by Tuesday 5 January at 12:00 UTC.",
        "url": f"/matches/{match.id}/",
        "tag": match.id,
        "count": 1,
    }
    assert other.message == push.message and b"White Whale" not in push.body
    assert push.claims(protocol.public_key()) == {
        "aud": phone.service.origin,
        "sub": "mailto:spyhop@localhost",
        "exp": timezone.now().timestamp() + 12 * HOUR,
    }
    assert other.claims(protocol.public_key())["aud"] == other_service.origin
    wanted = {"Content-Encoding": "aes128gcm", "TTL": str(7 * DAY), "Urgency": "high"}
    assert wanted.items() <= push.headers.items()
    assert len(push.headers["Topic"]) == 32 and match.id not in str(push.headers)
    assert phone.pushes(HOUR) == []


def test_a_site_with_no_sender_of_its_own_names_its_address_and_keeps_its_path(
    phone, new_hunt, ana, settings
):
    settings.SPYHOP_URL, settings.SITE_PATH = "https://club.example:8443/games", "/games"
    match = new_hunt(ana.player)

    [push] = phone.pushes(5)

    assert push.claims(protocol.public_key())["sub"] == "https://club.example"
    assert push.message["url"] == f"/games/matches/{match.id}/"


def test_matches_that_differ_only_in_secrets_push_the_same(phone, ana, ben, cy):
    def pushed_with(*hands):
        match = dealt([ben.player, ana.player, cy.player], *hands)
        ben.act(match, "talk", 201, text="A secret")
        ben.move(match, "start f2")
        [push] = phone.pushes(5)
        ana.act(match, "resign")
        phone.pushes()
        return push.text.replace(match.id, "ID")

    one = pushed_with("smash smash dive dive", "harpoon rope sprint", "harpoon rope rope")
    two = pushed_with("charge dive dive dive", "keen-eye first-aid harpoon", "sprint rope rope")

    assert one == two
    assert json.loads(one)["body"] == "With ben and cy."


def test_an_invitation_a_reminder_and_a_result_are_each_pushed_once(phone, ana, ben):
    match = ben.create(["ana", "ben", "bot:random"], "white-whale", clock={"turn_seconds": DAY})
    [invitation] = phone.pushes(5)
    assert (invitation.message["body"], invitation.message["count"]) == (
        "ben invites you to play.",
        1,
    )
    ana.act(match, "join")
    assert phone.titles(5) == [TURN]
    assert phone.titles(12 * HOUR) == ["Still your turn in White Whale"]

    race = ben.create(["ana", "ben"])
    ana.act(race, "join")
    phone.pushes(HOUR)
    ben.act(race, "resign")
    [result] = phone.pushes(5)
    assert (result.message["title"], result.headers["Urgency"]) == (
        "Free Willy: You won!",
        "normal",
    )


def test_a_tournaments_notice_is_pushed_and_the_longest_still_fits(phone, ana, ben):
    long = Announcement(NoticeKind.ROUND, "🐳🐳 " * 900, "🐋🐋 " * 900, path="/tournaments/7/")
    announce("tournament 7", dict.fromkeys([Person(ana.player), Person(ben.player)], long))
    assert TournamentNotice.objects.filter(channel="push").count() == 1

    [push] = phone.pushes()

    assert push.message["url"] == "/tournaments/7/" and push.message["title"].startswith("🐳")
    assert Push.objects.get().sent_at is not None


def test_a_tournaments_unsent_push_is_withdrawn(phone, ana):
    phone.service.status = 503
    update(ana.player, notices="none")
    announce("tournament 7", {Person(ana.player): Announcement(NoticeKind.ENTERED, "Cup", "Hi.")})
    assert phone.titles() == ["Cup"]

    assert withdraw("tournament 7", [Person(ana.player)]) == set()
    assert phone.titles(HOUR) == []


@pytest.mark.parametrize("status", [404, 410])
def test_an_ended_subscription_is_deleted(phone, new_hunt, ana, status):
    phone.service.status = status
    new_hunt(ana.player)

    assert (len(phone.pushes(5)), Device.objects.count(), Push.objects.count()) == (1, 0, 0)


@pytest.mark.parametrize("status", [307, 400, 401, 403, 413])
def test_a_refusal_is_logged_and_shown_and_not_tried_again(phone, new_hunt, ana, caplog, status):
    phone.service.status, phone.service.headers = status, {"Location": "/send/0"}
    new_hunt(ana.player)

    assert (len(phone.pushes(5)), phone.pushes(DAY)) == (1, [])
    assert f"HTTP {status}" in caplog.text and "/send/" not in caplog.text
    assert f"refused the push (HTTP {status})" in phone.browser.get("/settings/").text

    phone.service.status = 201
    new_hunt(ana.player)
    assert (len(phone.pushes(5)), Device.objects.get().error) == (1, "")


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_failing_service_is_tried_five_more_times(phone, new_hunt, ana, status):
    phone.service.status = status
    new_hunt(ana.player)
    assert len(phone.pushes(5)) == 1

    for seconds in (10, 60, 300, 1800, 7200):
        assert (len(phone.pushes(seconds - 1)), len(phone.pushes(1))) == (0, 1)
    assert (phone.pushes(DAY), Device.objects.count()) == ([], 1)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(phone, new_hunt, ana, as_date):
    date = http_date((timezone.now() + timedelta(seconds=95)).timestamp())
    phone.service.status, phone.service.headers = 429, {"Retry-After": date if as_date else "90"}
    new_hunt(ana.player)
    phone.pushes(5)
    phone.service.status = 201

    assert (phone.titles(89), phone.titles(1), phone.titles(HOUR)) == ([], [TURN], [])


def test_a_retry_is_dropped_once_the_move_has_been_made(phone, new_hunt, ana):
    phone.service.status = 503
    match = new_hunt(ana.player)
    phone.pushes(5)
    ana.move(match, "start f2")

    assert (phone.pushes(HOUR), Push.objects.count()) == ([], 0)


def test_quiet_hours_hold_a_push_until_they_end_or_are_lifted(phone, new_hunt, ana):
    update(ana.player, quiet_from=time(11), quiet_until=time(13))
    new_hunt(ana.player)
    assert (phone.titles(HOUR - 1), phone.titles(1)) == ([], [TURN])

    update(ana.player, quiet_from=time(13), quiet_until=time(18))
    new_hunt(ana.player)
    assert phone.titles(HOUR) == []
    update(ana.player, quiet_from=None, quiet_until=None)
    assert phone.titles() == [TURN]


def test_a_network_that_is_no_longer_allowed_is_not_called(phone, new_hunt, ana, settings):
    settings.SPYHOP_WEBHOOK_NETWORKS = []
    new_hunt(ana.player)

    assert phone.pushes(5) == []
    assert Device.objects.get().error.startswith("Spyhop may not call its push service.")


def test_a_silent_service_holds_up_neither_mail_nor_another_service(
    phone, new_hunt, days, ana, cy, monkeypatch
):
    monkeypatch.setattr(sender, "MAX_TO_ONE_SERVICE", 2)
    monkeypatch.setattr(sender, "_ROWS_A_PASS", 3)
    phone.service.may_answer.clear()
    by_mail = PlayerFactory()
    with PushService() as other_service:
        Phone(cy.player, other_service, days)
        for player in (*[ana.player] * 5, cy.player, by_mail):
            new_hunt(player)

        days.wait(120)
        eventually(lambda: other_service.received and len(phone.service.received) == 2)

    assert [by_mail.email] in [one.to for one in mail.outbox]
    assert sum(not request.answer.done() for request in PUSHES.attempts) >= 2
    phone.service.may_answer.set()
    assert len(phone.pushes()) == 5


def test_a_push_whose_worker_died_is_sent_again(phone, new_hunt, ana, days):
    new_hunt(ana.player)
    phone.service.may_answer.clear()
    days.wait(5)
    [request] = PUSHES.attempts
    phone.service.may_answer.set()
    request.answer.result()
    PUSHES.attempts.clear()
    [first] = phone.service.take()

    [], [second] = phone.pushes(59), phone.pushes(1)

    assert second.headers["Topic"] == first.headers["Topic"]
