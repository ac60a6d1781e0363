"""Sending the pushes that are due, without ever waiting for a push service.

Each request runs on a thread of its own, which does not use the database. A pass starts requests,
and a later pass records how they ended.
"""

import threading
from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from games.common.failures import isolated
from games.common.guarded_http import Answer
from games.common.pacing import paced
from games.matches.store import event_store
from games.notices import timing
from games.notices.audience import audience
from games.notices.channels import Contact, Person
from games.notices.push import messages, outcomes, presence, protocol
from games.notices.push.channel import PUSH, TEST_TOPIC
from games.notices.push.devices import signed_in_devices
from games.notices.push.messages import Message
from games.notices.push.models import Push
from games.notices.recipient import Recipient
from games.notices.waiting import waiting_matches

# Requests in progress. One slow service, or one player's devices, cannot take them all.
MAX_AT_ONCE, MAX_TO_ONE_SERVICE, MAX_FOR_ONE_PLAYER = 64, 24, 3
LEASE = timedelta(minutes=1)
_PUSHES_A_PASS = 100


@dataclass
class _Request:
    push: Push
    started_at: datetime
    answer: Future[Answer] = field(default_factory=Future)


_requests: list[_Request] = []
_passing = threading.Lock()


def send_due() -> None:
    """Record the requests that have ended, and start new ones. It returns without waiting."""
    if not _passing.acquire(blocking=False):
        return
    try:
        for request in paced([one for one in _requests if one.answer.done()]):
            _requests.remove(request)
            with isolated("Recording a push"):
                outcomes.record(request.push, request.started_at, request.answer)
        for push in paced(_next_pushes()):
            if _has_room_for(push) and _claim(push):
                with isolated("Sending a push"):
                    _process(push)
    finally:
        _passing.release()


def _next_pushes() -> list[Push]:
    """The due pushes, first tries first, less those that would only wait for a full service."""
    due = Push.objects.filter(due_at__lte=timezone.now())
    if not due.exists():
        return []
    services, players = _load()
    due = due.exclude(
        device__service__in=[one for one, count in services.items() if count >= MAX_TO_ONE_SERVICE]
    ).exclude(
        device__player__in=[one for one, count in players.items() if count >= MAX_FOR_ONE_PLAYER]
    )
    in_order = due.select_related("device__player").order_by("failures", "due_at", "id")
    return list(in_order[:_PUSHES_A_PASS])


def _load() -> tuple[Counter[str], Counter[int]]:
    devices = [request.push.device for request in _requests]
    return Counter(one.service for one in devices), Counter(one.player_id for one in devices)


def _has_room_for(push: Push) -> bool:
    services, players = _load()
    # Half of the room is kept for pushes that are likely to be taken.
    is_doubtful = push.failures or push.device.error
    return (
        len(_requests) < (MAX_AT_ONCE // 2 if is_doubtful else MAX_AT_ONCE)
        and services[push.device.service] < MAX_TO_ONE_SERVICE
        and players[push.device.player_id] < MAX_FOR_ONE_PLAYER
    )


def _claim(push: Push) -> bool:
    unchanged = _row(push).filter(due_at=push.due_at)
    return bool(unchanged.update(due_at=timezone.now() + LEASE, is_claimed=True))


def _process(push: Push) -> None:
    """Drop, postpone or start a push. Each try asks again whether it is still true and wanted."""
    player = push.device.player
    if not signed_in_devices(player).filter(pk=push.device_id).exists():
        _row(push).delete()
    elif push.match_id:
        _process_match_push(push, push.match_id)
    elif push.topic == TEST_TOPIC:
        _start(push, msgspec.json.decode(push.content, type=Message), is_urgent=True)
    elif (contact := PUSH.contact(Person(player), None)) is None:
        _row(push).delete()
    elif not _postpone(push, push.created_at, contact):
        _start(push, msgspec.json.decode(push.content, type=Message), is_urgent=False)


def _process_match_push(push: Push, match_id: str) -> None:
    for recipient, contact in audience(PUSH, event_store.read(match_id)):
        if (recipient.player_id, recipient.key) != (push.device.player_id, push.key):
            continue
        if _is_old_news(recipient):
            # It counts as sent and opened, which saves the mail too.
            _row(push).update(due_at=None, is_claimed=False, sent_at=recipient.stored.changed_at)
        elif not _postpone(push, presence.away_from(push, recipient), contact):
            message = messages.about_match(recipient, is_reminder=push.is_reminder)
            _start(push, message, is_urgent=recipient.is_awaited)
        return
    _row(push).delete()


def _is_old_news(recipient: Recipient) -> bool:
    """Say whether a player has seen on the page something that asks for no move."""
    stored = recipient.stored
    return not recipient.is_awaited and presence.has_seen(
        recipient.player_id, stored.id, since=stored.changed_at
    )


def _postpone(push: Push, ready_at: datetime, contact: Contact) -> bool:
    """Put a push off until it is ready and quiet hours are over. Say whether that was needed."""
    after_quiet = timing.release_time(ready_at, push.latest_at, push.device.player, contact)
    if is_early := (when := max(ready_at, after_quiet)) > timezone.now():
        _row(push).update(due_at=when, is_claimed=False)
    return is_early


def _start(push: Push, message: Message, *, is_urgent: bool) -> None:
    message = msgspec.structs.replace(message, count=len(waiting_matches(push.device.player_id)))
    request = _Request(push, timezone.now())

    def send() -> None:
        try:
            request.answer.set_result(protocol.send(push.device, message, is_urgent=is_urgent))
        except Exception as error:
            request.answer.set_exception(error)

    # A daemon, so that the process can end while a service is silent.
    threading.Thread(target=send, name="push", daemon=True).start()
    _requests.append(request)


def _row(push: Push) -> QuerySet[Push]:
    return Push.objects.filter(pk=push.pk)
