"""After a commit: wake listeners and bots. It is done aside, so a dead broker slows no move."""

import contextlib
import logging
import threading
import time
from collections import deque
from functools import cache
from typing import TYPE_CHECKING

from celery import current_app
from django.conf import settings

from games.engine.state import waiting_on
from games.matches.live import hub, redis_channel, redis_client
from games.matches.stored import Stored, due_bot
from games.matches.topics import inbox_topic, match_topic, table_topic

if TYPE_CHECKING:
    from redis import Redis

log = logging.getLogger(__name__)

NUDGE_LIFETIME_SECONDS = 60
_BACKLOG = 10_000
_PAUSE_AFTER_FAILURE_SECONDS = 2
# Under load, this lets one message carry many changes.
_GATHER_SECONDS = 0.01

_topics: deque[str] = deque(maxlen=_BACKLOG)
_due_matches: deque[str] = deque(maxlen=_BACKLOG)
_chores: deque[str] = deque(maxlen=_BACKLOG)
_has_work = threading.Event()
_starting = threading.Lock()


def announce(stored: Stored, *, nudge_bots: bool) -> None:
    """Say that a match has changed."""
    state, awaited = stored.state, waiting_on(stored.title, stored.state)
    wanted = [s.player for n, s in enumerate(state.seats) if n in awaited or s.status == "invited"]
    if nudge_bots and due_bot(stored.title, state) is not None:
        _due_matches.append(stored.id)
    inboxes = (inbox_topic(player) for player in (*wanted, *stored.offers) if player)
    publish([match_topic(stored.id), table_topic(stored.id), *inboxes])


def publish(topics: list[str]) -> None:
    """Wake the listeners to some topics, in every process."""
    hub.touch(topics)
    if settings.REDIS_URL:
        _topics.extend(topics)
    if _topics or _due_matches:
        _call_courier()


def nudge_chore(task: str) -> None:
    """Ask for a task sooner than the sweep would, without waiting on the broker."""
    _chores.append(task)
    _call_courier()


def nudge(match_id: str, queue: str = "bots", version: int | None = None) -> None:
    """Ask a worker to look at a match's bots; given a version, only if it is still at that one."""
    current_app.send_task(
        "matches.play_bots", [match_id, queue, version], queue=queue, expires=NUDGE_LIFETIME_SECONDS
    )


def _call_courier() -> None:
    with _starting:
        _courier()
    _has_work.set()


@cache
def _courier() -> threading.Thread:
    thread = threading.Thread(target=_deliver_for_ever, name="courier", daemon=True)
    thread.start()
    return thread


def _deliver_for_ever() -> None:
    client = redis_client() if settings.REDIS_URL else None
    while _has_work.wait():
        _has_work.clear()
        try:
            _deliver(client)
            time.sleep(_GATHER_SECONDS)
        # What is dropped here is found again by the pollers and the sweep.
        except Exception as error:
            log.warning("The broker cannot be reached: %s", type(error).__name__)
            time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)


def _deliver(client: "Redis | None") -> None:
    topics, due_matches = _drain(_topics), _drain(_due_matches)
    if client and topics:
        client.publish(redis_channel(), " ".join(topics))
    for match_id in due_matches:
        nudge(match_id)
    for task in _drain(_chores):
        current_app.send_task(task, expires=NUDGE_LIFETIME_SECONDS)


def _drain(queue: deque[str]) -> set[str]:
    taken = set()
    with contextlib.suppress(IndexError):
        while True:
            taken.add(queue.popleft())
    return taken
