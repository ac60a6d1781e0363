"""Long polls and streams: requests that wait, with no thread, for their `Hold` to end."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

from django.conf import settings

from config.server.backends import hub
from config.server.downloads import Send
from config.server.wsgi_bridge import Environ, WsgiApplication, WsgiResponse, run
from games.common.request_meta import Hold

Answer = TypeVar("Answer")

# How many requests may be held open, for one caller and in all (docs/limits.md).
MAX_WAITING_EACH, MAX_WAITING = 200, 8000
# Proxies close a stream that stays silent for long.
KEEP_ALIVE_SECONDS = 15
_SHARING_KEY_FIELDS = (
    *("PATH_INFO", "QUERY_STRING", "HTTP_LAST_EVENT_ID", "HTTP_AUTHORIZATION", "HTTP_COOKIE"),
    *("HTTP_HOST", "HTTP_ACCEPT_ENCODING", "HTTP_ORIGIN"),
)


class Holds:
    """The requests that one web process is keeping open."""

    def __init__(self, django: WsgiApplication, threads: Executor) -> None:
        self._django, self._threads = django, threads
        self._waiting: Counter[object] = Counter()
        self._running: dict[tuple[object, ...], asyncio.Task[Any]] = {}

    async def serve(self, environ: Environ, reply: WsgiResponse, send: Send) -> None:
        """Answer a GET whose view has left a hold."""
        is_stream = reply.hold and reply.hold.resume_after is not None
        await (self._stream if is_stream else self._long_poll)(environ, reply, send)

    @contextlib.contextmanager
    def counted(self, client: object) -> Iterator[None]:
        self._waiting[client] += 1
        try:
            yield
        finally:
            self._waiting[client] -= 1
            if not self._waiting[client]:
                del self._waiting[client]

    def has_too_many_waiting(self, client: object) -> bool:
        return settings.SPYHOP_RATE_LIMIT and (
            self._waiting[client] >= MAX_WAITING_EACH or self._waiting.total() >= MAX_WAITING
        )

    def _shared(
        self, environ: Environ, work: Callable[[Environ], Coroutine[Any, Any, Answer]]
    ) -> Awaitable[Answer]:
        """Run `work` once for all the waiting requests with the same address and credentials."""
        asked = tuple(map(environ.get, _SHARING_KEY_FIELDS))
        if (running := self._running.get(asked)) is None:
            running = self._running[asked] = asyncio.create_task(work(environ))
            running.add_done_callback(lambda _: self._running.pop(asked))
        return asyncio.shield(running)

    async def _run_on_change(
        self, hold: Hold, reply: WsgiResponse, environ: Environ
    ) -> WsgiResponse | None:
        has_changed = await changes(hold, KEEP_ALIVE_SECONDS, reply)
        return await self._run(environ) if has_changed else None

    async def _run(self, environ: Environ) -> WsgiResponse:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, run, self._django, environ, b"")

    async def _long_poll(self, environ: Environ, reply: WsgiResponse, send: Send) -> None:
        began = time.monotonic()
        while (hold := reply.hold) and await changes(
            hold, began + hold.seconds - time.monotonic(), reply
        ):
            reply = await self._shared(environ, self._run)
        await send_whole(send, reply)

    async def _stream(self, environ: Environ, reply: WsgiResponse, send: Send) -> None:
        async def write(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        await send({"type": "http.response.start", "status": 200, "headers": reply.headers})
        while reply.status == 200:
            await write(reply.body)
            if not (hold := reply.hold):
                break
            # They share the wait too, so a crowd at one match costs little more than the writing.
            environ["HTTP_LAST_EVENT_ID"] = str(hold.resume_after)
            wait = partial(self._run_on_change, hold, reply)
            while not (news := await self._shared(environ, wait)):
                await write(b": still here\n\n")
            reply = news
        await send({"type": "http.response.body", "body": b""})


async def changes(hold: Hold, seconds: float, reply: WsgiResponse) -> bool:
    """Wait until the hold's topic changes or its caller is shut out. False if time ran out."""
    changed = asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    with hub.listening(hold.topic, hold.etag, wake, reply.client, reply.token):
        try:
            return await asyncio.wait_for(changed.wait(), seconds)
        except TimeoutError:
            return False


async def send_whole(send: Send, reply: WsgiResponse) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    await send({"type": "http.response.body", "body": reply.body})
