"""Telling waiting requests that something has changed.

One thread in each web process compares etags with the database while anyone listens. A write in
this process, or a message through Redis, only makes it look at once, so none is needed.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection
from django.utils import timezone

from accounts.credentials import ended_among
from accounts.models import Player
from games.common.redis_client import redis_client
from games.matches.live.topics import etags

log = logging.getLogger(__name__)

_POLL_SECONDS, _POLL_SECONDS_WITH_REDIS = 0.05, 1.0
_CALLER_CHECK_SECONDS = 0.5


def redis_channel() -> str:
    return f"{settings.REDIS_PREFIX}changes"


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
            if self.is_closed:
                wake()
        try:
            yield
        finally:
            with self._lock:
                del self._listeners[topic][wake], self._callers[wake]
                if not self._listeners[topic]:
                    del self._listeners[topic]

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
            for listeners in self._listeners.values():
                for wake in listeners:
                    wake()

    def _start(self) -> None:
        if not self._is_running:
            self._is_running = True
            threading.Thread(target=self._poll, name="poller", daemon=True).start()
            if settings.REDIS_URL:
                threading.Thread(target=self._subscribe, name="subscriber", daemon=True).start()

    def _poll(self) -> None:
        next_round = 0.0
        while True:
            with self._lock:
                pause = max(0.0, next_round - time.monotonic()) if self._listeners else None
                self._lock.wait_for(lambda: self._touched, pause)
                topics, self._touched = self._touched, set()
                if time.monotonic() >= next_round:
                    topics = set(self._listeners)
                    gap = _POLL_SECONDS_WITH_REDIS if self._hears_redis else _POLL_SECONDS
                    next_round = time.monotonic() + gap
                waiting = {topic: dict(self._listeners.get(topic, {})) for topic in topics}
            self._wake_changed(waiting)

    def _wake_changed(self, waiting: dict[str, dict[Callable[[], object], int]]) -> None:
        try:
            now = etags(waiting)
            self._wake_shut_out()
        except DatabaseFault as error:
            log.warning("Live updates cannot read the database: %s", type(error).__name__)
            connection.close()
            time.sleep(1)
            return
        for topic, listeners in waiting.items():
            for wake, etag in listeners.items():
                if etag != now[topic]:
                    wake()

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
