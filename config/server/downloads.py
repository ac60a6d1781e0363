"""Sending a long answer a chunk at a time.

The next chunk is made only when the reader has taken the last. In between, a download holds no
thread and no database connection.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial
from typing import Any

from django.conf import settings

from config.server.backends import hub
from config.server.request_pools import FairPool
from config.server.wsgi_bridge import WsgiResponse

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# Each holds a few chunks in memory (docs/limits.md).
MAX_DOWNLOADS_EACH, MAX_DOWNLOADS = 4, 64
STALLED_AFTER_SECONDS = 300
# It never changes, so only a stop or a caller who is shut out wakes its listener.
_NO_TOPIC = "download"


class Downloads:
    """The long answers that one web process is sending."""

    def __init__(self, pool: FairPool) -> None:
        self._pool = pool
        self._running: Counter[object] = Counter()

    def has_room_for(self, client: object) -> bool:
        return not settings.SPYHOP_RATE_LIMIT or (
            self._running[client] < MAX_DOWNLOADS_EACH and self._running.total() < MAX_DOWNLOADS
        )

    async def send(self, reply: WsgiResponse, chunks: Iterator[bytes], send: Send) -> None:
        """Send an answer. One that is cut short never gets its end, so the reader can tell."""
        is_cut = asyncio.Event()
        cut = partial(asyncio.get_running_loop().call_soon_threadsafe, is_cut.set)
        self._running[reply.client] += 1
        try:
            await send({"type": "http.response.start", "status": 200, "headers": reply.headers})
            with hub.listening(_NO_TOPIC, 0, cut, reply.client, reply.token):
                while chunk := await self._pool.run(reply.client, partial(next, chunks, b"")):
                    if is_cut.is_set():
                        raise ConnectionAbortedError
                    async with asyncio.timeout(STALLED_AFTER_SECONDS):
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        except TimeoutError as stall:
            raise ConnectionAbortedError from stall
        finally:
            self._running -= Counter([reply.client])
