"""The threads of each lane of slow requests, and the queue in which callers take turns at them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseFault
from django.db import connection
from django.http import parse_cookie

from accounts.credentials import player_with_token
from accounts.limits import network_of
from config.server.wsgi_bridge import Environ
from games.common.lanes import Lane

Result = TypeVar("Result")

# For each lane: its threads, and how many of them one caller may have.
# A whole club may sign up from one address, so that share is large.
SIZES = {
    Lane.ACCOUNTS: (16, 8),
    Lane.EXPORTS: (2, 1),
    Lane.TOURNAMENTS: (3, 2),
    Lane.ROUNDS: (2, 1),
}


class LaneQueue:
    """A request that waits here holds no thread and no database connection."""

    def __init__(self, lane: Lane) -> None:
        threads, self._share = SIZES[lane]
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=lane.name.lower())
        self._shares: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, caller: object, work: Callable[[], Result]) -> Result:
        """Do a caller's work in its turn. If this is cancelled before then, it is never done."""
        share = self._shares.setdefault(caller, asyncio.Semaphore(self._share))
        await share.acquire()
        loop = asyncio.get_running_loop()
        queued = self._threads.submit(_and_disconnect, work)
        # A caller who hangs up keeps their place taken until the work that has begun is over.
        queued.add_done_callback(lambda _: loop.call_soon_threadsafe(share.release))
        return await asyncio.wrap_future(queued)


def client_behind(environ: Environ) -> object:
    """Whose share a request uses: its player's, by any token or browser, or else its address's."""
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")
    try:
        if scheme.lower() == "bearer" and (player := player_with_token(token.strip())):
            return player.pk
        if session.isalnum() and (number := SessionStore(session).get(SESSION_KEY)):
            return int(number)
    # The request itself will report it.
    except DatabaseFault:
        connection.close()
    return network_of(environ["REMOTE_ADDR"])


def _and_disconnect(work: Callable[[], Result]) -> Result:
    # These threads are many and mostly idle, and PostgreSQL has few connections to give.
    try:
        return work()
    finally:
        connection.close()
