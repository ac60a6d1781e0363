"""The hybrid server: Django runs on a few threads, and only waiting is done in async code.

A view that has nothing to say yet answers anyway and leaves a `Hold`. The gateway waits, holding
no thread and no database connection, and then runs the same request again.
"""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.conf import settings

from config.wsgi_bridge import Environ, Reply, WsgiApplication, environ_of, run
from games.matches.live import Hold, hub
from games.tournaments.roster.files import MAX_BYTES as MAX_ROSTER_BYTES

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

THREADS = 4
# Proxies close a stream that stays silent for long.
KEEP_ALIVE_SECONDS = 15


class Gateway:
    """An ASGI application in front of Django's WSGI handler."""

    def __init__(self, django: WsgiApplication) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ = environ_of(scope)
        try:
            body = await _read_body(environ, receive)
        except ConnectionAbortedError:
            return
        reply = _too_large(environ) if body is None else await self._run(environ, body)
        if reply.hold is None or scope["method"] != "GET":
            await _send_whole(send, reply)
            return
        serve = self._long_poll if reply.hold.resume_after is None else self._stream
        serving = asyncio.create_task(serve(environ, reply, send))
        hung_up = asyncio.create_task(_until_disconnect(receive))
        await asyncio.wait([serving, hung_up], return_when=asyncio.FIRST_COMPLETED)
        hung_up.cancel()
        if not serving.cancel():
            serving.result()

    async def _run(self, environ: Environ, body: bytes = b"") -> Reply:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, run, self._django, environ, body)

    async def _long_poll(self, environ: Environ, reply: Reply, send: Send) -> None:
        began = time.monotonic()
        while (hold := reply.hold) and await _changes(
            hold, began + hold.seconds - time.monotonic()
        ):
            reply = await self._run(environ)
        await _send_whole(send, reply)

    async def _stream(self, environ: Environ, reply: Reply, send: Send) -> None:
        async def write(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        await send({"type": "http.response.start", "status": 200, "headers": reply.headers})
        while reply.status == 200:
            await write(reply.body)
            if not (hold := reply.hold):
                break
            while not await _changes(hold, KEEP_ALIVE_SECONDS):
                await write(b": still here\n\n")
            reply = await self._run(environ | {"HTTP_LAST_EVENT_ID": str(hold.resume_after)})
        await send({"type": "http.response.body", "body": b""})


async def _changes(hold: Hold, seconds: float) -> bool:
    """Wait until the hold's topic changes, or say that it did not in time."""
    changed = asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    with hub.listening(hold.topic, hold.pulse, wake):
        try:
            return await asyncio.wait_for(changed.wait(), seconds)
        except TimeoutError:
            return False


async def _read_body(environ: Environ, receive: Receive) -> bytes | None:
    """The request's body, or None as soon as it is known to be too large."""
    limit = _body_limit(environ)
    declared = environ.get("HTTP_CONTENT_LENGTH", "")
    if declared.isdecimal() and int(declared) > limit:
        return None
    body = bytearray()
    while len(body) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= limit:
            return bytes(body)
    return None


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _body_limit(environ: Environ) -> int:
    is_webhook = (
        environ["PATH_INFO"].startswith("/anymail/") and "WEBHOOK_SECRET" in settings.ANYMAIL
    )
    if re.fullmatch(r"/admin/tournaments/tournament/\d+/import/", environ["PATH_INFO"]):
        return 2 * MAX_ROSTER_BYTES
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_webhook else settings.MAX_BODY_BYTES)


def _too_large(environ: Environ) -> Reply:
    detail = f"A request's body may hold at most {_body_limit(environ)} bytes."
    body = json.dumps({"code": "too_large", "detail": detail}).encode()
    return Reply(413, [(b"content-type", b"application/json")], body)


async def _send_whole(send: Send, reply: Reply) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    await send({"type": "http.response.body", "body": reply.body})
