"""Receivers that are down, slow, gone or not what they seemed. All are mocks on loopback."""

import socket

import pytest
from django.core import mail

from games.common.housekeeping import run_housekeeping
from games.notices.webhooks import managing
from games.notices.webhooks.models import Delivery, Webhook
from games.notices.webhooks.outcomes import RETRY_SECONDS
from games.notices.webhooks.sending import DELIVERIES
from tests.factories import PlayerFactory
from tests.games.common.test_guarded_http import name_server  # noqa: F401
from tests.games.mail.conftest import post  # noqa: F401
from tests.games.notices.webhooks.conftest import PATH, Receiver
from tests.games.web.double_submit.forms import Browser
from tests.passing_time import DAY, HOUR
from tests.service import eventually


def ids(requests):
    return [one.headers["webhook-id"] for one in requests]


def words_to_the_owner():
    return [one for one in mail.outbox if "switched off" in one.subject]


def test_what_is_still_wanted_arrives_under_one_id_after_an_outage(
    program, new_hunt, ana, monkeypatch
):
    def refuse(*_):
        raise ConnectionRefusedError(111, "Connection refused")

    wanted, played = new_hunt(ana.player), new_hunt(ana.player)
    with monkeypatch.context() as down:
        down.setattr(socket, "create_connection", refuse)
        assert program.requests() == []
    ana.move(played, "start f2")
    program.status = 500
    [refused] = program.requests(5)
    program.status = 204

    [], [taken], [] = program.requests(14), program.requests(1), program.requests(DAY)

    assert (ids([taken]), taken.body) == (ids([refused]), refused.body)
    assert taken.headers["webhook-timestamp"] != refused.headers["webhook-timestamp"]
    shown = {one["match"]: one for one in ana.get(f"{program.route}deliveries/")["results"]}
    assert [shown[wanted.id][name] for name in ("id", "status", "tries", "http_status")] == [
        *(taken.headers["webhook-id"], "sent", 3, 204)
    ]
    assert shown[played.id]["status"] == "dropped"
    assert "Connection refused" in shown[played.id]["detail"]
    assert set(Delivery.objects.values_list("content", flat=True)) == {""}


def test_a_delivery_whose_worker_died_is_sent_again_under_its_id(program, new_hunt, ana, days):
    new_hunt(ana.player)
    program.may_answer.clear()
    days.run()
    [attempt] = DELIVERIES.attempts
    program.may_answer.set()
    attempt.answer.result()
    DELIVERIES.attempts.clear()
    first = program.take()

    assert (ids(program.requests(59)), ids(program.requests(1))) == ([], ids(first))
    assert len(first) == 1


def test_a_silent_receiver_holds_up_neither_mail_nor_another(program, new_hunt, ana, cy, days):
    program.may_answer.clear()
    by_mail = PlayerFactory()
    with Receiver(days) as other:
        other.register(cy)
        for player in (*[ana.player] * 4, cy.player, by_mail):
            new_hunt(player)

        days.wait(120)
        eventually(lambda: other.received and len(program.received) == 3)

    assert [by_mail.email] in [one.to for one in mail.outbox]
    program.may_answer.set()
    assert len(set(ids(program.requests()))) == 4


def test_retry_after_holds_back_all_of_a_webhooks_deliveries(program, new_hunt, ana):
    program.status, program.headers = 429, {"Retry-After": "90"}
    new_hunt(ana.player)
    program.requests()
    program.status = 200
    new_hunt(ana.player)

    assert (program.types(89), program.types(1)) == ([], ["turn", "turn"])


def test_a_whole_schedule_of_failures_switches_it_off(program, new_hunt, ana):
    program.status = 404
    new_hunt(ana.player)

    tries = [one for seconds in (0, *RETRY_SECONDS) for one in program.requests(seconds)]

    assert (len(tries), len(set(ids(tries))), program.requests(DAY)) == (13, 1, [])
    [shown] = ana.get("me/webhooks/")["results"]
    assert not shown["is_on"] and shown["error"].startswith("Nothing has got through for 3 days")
    assert len(words_to_the_owner()) == 1


def test_two_failures_far_apart_do_not(program, new_hunt, ana):
    program.status = 500
    for _ in range(2):
        match = new_hunt(ana.player)
        assert program.types() == ["turn"]
        ana.move(match, "start f2")
        program.requests(4 * DAY)

    assert Webhook.objects.get().is_on


@pytest.mark.parametrize(("format", "status"), [("json", 410), ("discord", 404), ("slack", 403)])
def test_a_dead_address_is_switched_off_with_one_word_and_can_be_switched_on(
    receiver, new_hunt, ana, caplog, format, status
):
    receiver.register(ana, format).status = status
    new_hunt(ana.player), new_hunt(ana.player)
    assert (len(receiver.requests(120)), receiver.requests(HOUR)) == (2, [])

    [word] = words_to_the_owner()
    assert f"HTTP {status}" in word.body and "/settings/webhooks/" in word.body
    assert "tournament" not in word.body
    assert f"HTTP {status}" in caplog.text and PATH not in caplog.text + word.body
    browser = Browser(ana.player)
    assert "1 of your webhooks is switched off" in browser.get("/settings/").text

    receiver.status = 200
    browser.press("/settings/webhooks/", "Switch on again")
    assert len(receiver.requests()) == 2


def test_a_reply_to_that_word_is_answered(program, new_hunt, ana, post):  # noqa: F811
    program.status = 410
    new_hunt(ana.player)
    program.requests()

    word = next(one for one in post.collect() if "stopped posting" in one.text)

    assert "only reply that this mail takes" in post.answer(word, "yes").text


def test_a_chat_message_that_is_refused_is_not_tried_again(receiver, new_hunt, ana):
    receiver.register(ana, "slack").status = 400
    new_hunt(ana.player)

    assert (len(receiver.requests(120)), receiver.requests(HOUR)) == (1, [])
    assert (Delivery.objects.get().status, Webhook.objects.get().is_on) == ("failed", True)


def test_a_redirect_is_a_failure_and_is_not_followed(program, new_hunt, ana, days):
    with Receiver(days) as elsewhere:
        program.status, program.headers = 307, {"Location": elsewhere.url}
        new_hunt(ana.player)

        assert (program.types(), elsewhere.take()) == (["turn"], [])
    assert "redirected (HTTP 307)" in Webhook.objects.get().error


def test_a_name_that_turns_private_on_a_later_look_up_is_not_called(
    receiver,
    new_hunt,
    ana,
    name_server,  # noqa: F811
    monkeypatch,
):
    dialled, connect = [], socket.create_connection

    def connect_to_the_mock_alone(address, *more):
        dialled.append(address)
        assert address == receiver.server_address
        return connect(address, *more)

    monkeypatch.setattr(socket, "create_connection", connect_to_the_mock_alone)
    # For the check on saving, and for two tries. The host does not allow the last.
    name_server += [["127.0.0.1"], ["127.0.0.1"], ["127.0.0.2"]]
    managing.add(ana.player, f"http://bot.test:{receiver.server_port}{PATH}")
    receiver.status = 500
    new_hunt(ana.player)

    assert (len(receiver.requests()), receiver.requests(5)) == (1, [])
    assert (dialled, name_server) == ([receiver.server_address], [])
    assert "private network" in Webhook.objects.get(is_on=False).error


def test_only_the_deliveries_that_are_shown_or_waiting_are_kept(program, days):
    webhook = Webhook.objects.get()
    waiting = webhook.deliveries.create(due_at=webhook.created_at)
    ended = Delivery.objects.bulk_create(Delivery(webhook=webhook) for _ in range(25))

    run_housekeeping()
    assert list(Delivery.objects.order_by("id")) == [waiting, *ended[5:]]

    days.skip(31 * DAY)
    run_housekeeping()
    assert not Delivery.objects.exists()
