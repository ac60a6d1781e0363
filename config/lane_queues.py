"""The threads of each lane of slow requests, and the queue in which callers take turns at them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import connection

from games.common.lanes import Lane

Result = TypeVar("Result")

# For each lane: its threads, and how many of them one caller may have.
SIZES = {Lane.ACCOUNTS: (16, 2), Lane.EXPORTS: (2, 1), Lane.TOURNAMENTS: (3, 2)}


class LaneQueue:
    """A request that waits here holds no thread and no database connection."""

    def __init__(self, lane: Lane) -> None:
        threads, self._share = SIZES[lane]
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=lane.name.lower())
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, caller: str, work: Callable[[], Result]) -> Result:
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
