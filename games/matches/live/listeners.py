"""Telling waiting requests that something has changed.

One thread in each web process compares etags with the database while anyone listens. A write in
this process, or a message through Redis, only makes it look at once, so none is needed. With no
Redis, a doorbell tells it that matches are changing, and it looks often for as long as they are.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection
from django.utils import timezone

from accounts.credentials import ended_among
from accounts.models import Player
from games.common.doorbell import Doorbell
from games.common.redis_client import redis_client
from games.matches.live.topics import etags

log = logging.getLogger(__name__)

# A process that keeps writing rings this often, which is well within the time that a ring lasts.
RING_SECONDS = 0.5
_BUSY_SECONDS = 1.0
_POLL_SECONDS, _SLOW_POLL_SECONDS = 0.05, 1.0
_CALLER_CHECK_SECONDS = 0.5


def redis_channel() -> str:
    return f"{settings.REDIS_PREFIX}changes"


def doorbell_folder() -> Path:
    return Path(settings.SPYHOP_HOME, "broker", "changes")


class Hub:
    """The listeners of one process."""

    def __init__(self) -> None:
        self._lock = threading.Condition()
        self._listeners: dict[str, dict[Callable[[], object], int]] = {}
        self._callers: dict[Callable[[], object], tuple[object, int | None]] = {}
        self._touched: set[str] = set()
        self._next_caller_check = 0.0
        self._is_running = False
        self._hears_redis = False
        self._busy_until = 0.0
        self._doorbell: Doorbell | None = None
        self.is_closed = False

    @contextmanager
    def listening(
        self,
        topic: str,
        etag: int,
        wake: Callable[[], object],
        client: object = None,
        token: int | None = None,
    ) -> Iterator[None]:
        """Call `wake`, from another thread, when the topic's etag is no longer this one.

        It is called too if `client` is the id of a player who has been suspended, or if the
        API token whose id is `token` stops working.
        """
        with self._lock:
            self._start()
            self._listeners.setdefault(topic, {})[wake] = etag
            self._callers[wake] = client, token
            # It may have changed since the view read it.
            self.touch([topic])
            # Nothing rings at the end of a request, for which its repeat may be waiting.
            self._look_often(_BUSY_SECONDS)
            if self.is_closed:
                wake()
        try:
            yield
        finally:
            with self._lock:
                del self._listeners[topic][wake], self._callers[wake]
                if not self._listeners[topic]:
                    del self._listeners[topic]

    @contextmanager
    def watching(
        self, wake: Callable[[], object], client: object, token: int | None
    ) -> Iterator[None]:
        """Call `wake` if this caller is shut out, as `listening` does, while anyone listens."""
        with self._lock:
            self._callers[wake] = client, token
        try:
            yield
        finally:
            with self._lock:
                del self._callers[wake]

    def touch(self, topics: Iterable[str]) -> None:
        """Have these topics looked at now."""
        with self._lock:
            self._touched.update(topic for topic in topics if topic in self._listeners)
            if self._touched:
                self._lock.notify()

    def close(self) -> None:
        """Wake every listener, now and from now on: the process is stopping."""
        with self._lock:
            self.is_closed = True
            # Some tools refuse to copy a folder that holds a pipe.
            if self._doorbell:
                self._doorbell.remove_pipe()
            for listeners in self._listeners.values():
                for wake in listeners:
                    wake()

    def _start(self) -> None:
        if not self._is_running:
            self._is_running = True
            threading.Thread(target=self._poll, name="poller", daemon=True).start()
            hear = self._subscribe if settings.REDIS_URL else self._answer_doorbell
            threading.Thread(target=hear, name="subscriber", daemon=True).start()

    def _look_often(self, seconds: float) -> None:
        with self._lock:
            self._busy_until = max(self._busy_until, time.monotonic() + seconds)
            self._lock.notify()

    def _poll_seconds(self) -> float:
        is_busy = settings.REDIS_URL or time.monotonic() < self._busy_until
        return _POLL_SECONDS if is_busy and not self._hears_redis else _SLOW_POLL_SECONDS

    def _poll(self) -> None:
        last_round = -math.inf
        while True:
            with self._lock:
                next_round = last_round + self._poll_seconds()
                if not self._touched:
                    self._lock.wait(next_round - time.monotonic() if self._listeners else None)
                topics, self._touched = self._touched, set()
                if time.monotonic() >= next_round:
                    topics, last_round = set(self._listeners), time.monotonic()
                waiting = {topic: dict(self._listeners.get(topic, {})) for topic in topics}
            if waiting:
                self._wake_changed(waiting)

    def _wake_changed(self, waiting: dict[str, dict[Callable[[], object], int]]) -> None:
        try:
            now = etags(waiting)
            for topic, listeners in waiting.items():
                for wake, etag in listeners.items():
                    if etag != now[topic]:
                        wake()
            self._wake_shut_out()
        except DatabaseFault as error:
            log.warning("Live updates cannot read the database: %s", type(error).__name__)
            connection.close()
            time.sleep(1)

    def _wake_shut_out(self) -> None:
        """Have the requests of suspended players and ended tokens run again, to be refused."""
        if time.monotonic() < self._next_caller_check:
            return
        self._next_caller_check = time.monotonic() + _CALLER_CHECK_SECONDS
        players = Player.objects.filter(suspended_until__gt=timezone.now())
        suspended = set(players.values_list("pk", flat=True))
        with self._lock:
            callers = dict(self._callers)
        ended = ended_among({token for _, token in callers.values() if token})
        for wake, (client, token) in callers.items():
            if client in suspended or token in ended:
                wake()

    def _answer_doorbell(self) -> None:
        try:
            doorbell = self._doorbell = Doorbell(doorbell_folder())
        except OSError:
            self._look_often(math.inf)
            return
        while True:
            doorbell.wait()
            self._look_often(_BUSY_SECONDS)

    def _subscribe(self) -> None:
        from redis import RedisError

        while True:
            try:
                with redis_client().pubsub() as messages:
                    messages.subscribe(redis_channel())
                    while True:
                        message = messages.get_message(timeout=30)
                        self._hears_redis = True
                        if message and message["type"] == "message":
                            self.touch(message["data"].split())
            except RedisError:
                self._hears_redis = False
                time.sleep(1)


hub = Hub()
