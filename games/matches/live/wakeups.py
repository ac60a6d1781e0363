"""Waking listeners and workers. A background thread does it, so a dead broker slows no move."""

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

from games.common import doorbell
from games.common.redis_client import redis_client
from games.matches.live.listeners import RING_SECONDS, doorbell_folder, hub, redis_channel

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
_tasks: deque[str] = deque(maxlen=_BACKLOG)
_has_work = threading.Event()
_starting = threading.Lock()
_next_ring = 0.0


def publish(topics: list[str], bot_queue: str | None = None) -> None:
    """Wake the listeners to some topics in every process, and a worker of any queue named."""
    if bot_queue:
        _bot_queues.append(bot_queue)
    hub.touch(topics)
    if settings.REDIS_URL:
        _topics.extend(topics)
    else:
        _ring_doorbell()
    if _topics or _bot_queues:
        _wake_sender()


def nudge_task(task: str) -> None:
    """Ask for a task sooner than the sweep would, without waiting on the broker."""
    _tasks.append(task)
    _wake_sender()


def nudge_queue(queue: str) -> None:
    """Ask a worker to play the bot turns that are due in a queue."""
    current_app.send_task(
        "matches.play_bots", ["", queue], queue=queue, expires=NUDGE_LIFETIME_SECONDS
    )


def _ring_doorbell() -> None:
    global _next_ring
    if (now := time.monotonic()) >= _next_ring:
        _next_ring = now + RING_SECONDS
        doorbell.ring(doorbell_folder())


def _wake_sender() -> None:
    with _starting:
        _sender_thread()
    _has_work.set()


@cache
def _sender_thread() -> threading.Thread:
    thread = threading.Thread(target=_deliver_for_ever, name="wakeups", daemon=True)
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
    for task in _drain(_tasks):
        current_app.send_task(task, expires=NUDGE_LIFETIME_SECONDS)


def _drain(queue: deque[str]) -> Counter[str]:
    taken: Counter[str] = Counter()
    with contextlib.suppress(IndexError):
        while True:
            taken[queue.popleft()] += 1
    return taken
