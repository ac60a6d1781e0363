"""After a commit: wake listeners and bots. It is done aside, so a dead broker slows no move."""

import contextlib
import logging
import threading
import time
from collections import Counter, deque
from functools import cache
from typing import TYPE_CHECKING

from celery import current_app
from django.conf import settings
from kombu.exceptions import OperationalError as BrokerFault

from games.common.redis_client import redis_client
from games.engine.contract.statuses import SeatStatus
from games.engine.match.state import waiting_on
from games.matches.live.listeners import hub, redis_channel
from games.matches.live.topics import inbox_topic, match_topic, table_topic
from games.matches.store.stored_match import StoredMatch, queue_due

if TYPE_CHECKING:
    from redis import Redis

log = logging.getLogger(__name__)

NUDGE_LIFETIME_SECONDS = 60
_BACKLOG = 10_000
_PAUSE_AFTER_FAILURE_SECONDS = 2
# Under load, this lets one message carry many changes.
_GATHER_SECONDS = 0.01
# A nudge sets one thread working through all that is due, so a few are as good as many.
_MOST_NUDGES_AT_ONCE = 4

_topics: deque[str] = deque(maxlen=_BACKLOG)
_bot_queues: deque[str] = deque(maxlen=_BACKLOG)
_chores: deque[str] = deque(maxlen=_BACKLOG)
_has_work = threading.Event()
_starting = threading.Lock()


def announce(stored: StoredMatch, *, nudge_bots: bool) -> None:
    """Say that a match has changed."""
    state, awaited = stored.state, waiting_on(stored.title, stored.state)
    wanted = [
        s.player
        for n, s in enumerate(state.seats)
        if n in awaited or s.status == SeatStatus.INVITED
    ]
    if nudge_bots and (queue := queue_due(stored.title, state)):
        _bot_queues.append(queue)
    inboxes = (inbox_topic(player) for player in (*wanted, *stored.offers) if player)
    publish([match_topic(stored.id), table_topic(stored.id), *inboxes])


def publish(topics: list[str]) -> None:
    """Wake the listeners to some topics, in every process."""
    hub.touch(topics)
    if settings.REDIS_URL:
        _topics.extend(topics)
    if _topics or _bot_queues:
        _call_courier()


def nudge_chore(task: str) -> None:
    """Ask for a task sooner than the sweep would, without waiting on the broker."""
    _chores.append(task)
    _call_courier()


def nudge_queue(queue: str) -> None:
    """Ask a worker to play the bot turns that are due in a queue."""
    current_app.send_task(
        "matches.play_bots", ["", queue], queue=queue, expires=NUDGE_LIFETIME_SECONDS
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
    client = None
    outages: list[type[Exception]] = [OSError, BrokerFault]
    if settings.REDIS_URL:
        from redis import RedisError

        client = redis_client()
        outages.append(RedisError)
    while _has_work.wait():
        _has_work.clear()
        # What is dropped here is found again by the pollers and the sweep.
        try:
            _deliver(client)
            time.sleep(_GATHER_SECONDS)
        except tuple(outages) as error:
            log.warning("The broker cannot be reached: %s", type(error).__name__)
            time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)
        except Exception:
            log.exception("Nudges cannot be sent.")
            time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)


def _deliver(client: "Redis | None") -> None:
    topics, bot_queues = _drain(_topics), _drain(_bot_queues)
    if client and topics:
        client.publish(redis_channel(), " ".join(topics))
    for queue, turns in bot_queues.items():
        for _ in range(min(turns, _MOST_NUDGES_AT_ONCE)):
            nudge_queue(queue)
    for task in _drain(_chores):
        current_app.send_task(task, expires=NUDGE_LIFETIME_SECONDS)


def _drain(queue: deque[str]) -> Counter[str]:
    taken: Counter[str] = Counter()
    with contextlib.suppress(IndexError):
        while True:
            taken[queue.popleft()] += 1
    return taken
