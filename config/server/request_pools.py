"""The thread pools for slow requests."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import connection

from games.common.routes import RequestPool

Result = TypeVar("Result")

# For each pool: its threads, and how many of them one caller may have.
# A whole club may sign up from one address, so that share is large.
SIZES = {
    RequestPool.ACCOUNTS: (16, 8),
    RequestPool.EXPORTS: (2, 1),
    RequestPool.TOURNAMENTS: (3, 2),
    RequestPool.ROUNDS: (2, 1),
    RequestPool.EDITOR: (2, 1),
    RequestPool.DOWNLOADS: (2, 1),
    RequestPool.WEBHOOK_TESTS: (4, 1),
}


class FairPool:
    """A thread pool of which one caller may use only a share.

    A request that waits for its turn holds no thread and no database connection.
    """

    def __init__(self, pool: RequestPool) -> None:
        threads, self._share = SIZES[pool]
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=pool.name.lower())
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


def _and_disconnect(work: Callable[[], Result]) -> Result:
    # These threads are many and mostly idle, and PostgreSQL has few connections to give.
    try:
        return work()
    finally:
        connection.close()
