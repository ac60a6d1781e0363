"""The gateway: an ASGI application that runs Django on a few threads, and does the waiting itself.

It is ours because Django's ASGI handler gives every open request a thread, and with it a database
connection, so thousands of long polls and streams would not fit.

A view that has nothing to say yet answers anyway and leaves a `Hold`. The gateway waits, holding
no thread and no database connection, and then runs the same request again. A route that may be
slow is run on the threads of its `RequestPool`, so that it never holds up a move.
"""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

from config.operations import metrics
from config.server.backends import identify_caller
from config.server.batches import Batcher
from config.server.cross_origin import cross_origin_headers, is_preflight
from config.server.downloads import MAX_DOWNLOADS, MAX_DOWNLOADS_EACH, Downloads, Send
from config.server.holds import MAX_WAITING_EACH, Holds, changes, send_whole
from config.server.request_pools import FairPool
from config.server.wsgi_bridge import Environ, WsgiApplication, WsgiResponse, environ_of, run
from games.common.batching import BatchSteps, RawRequest
from games.common.routes import RequestPool, RouteOptions, options_of

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Answer = TypeVar("Answer")

THREADS = 4

log = logging.getLogger("spyhop.requests")


class Gateway:
    """An ASGI application in front of Django's WSGI handler."""

    def __init__(self, django: WsgiApplication) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._pools = {pool: FairPool(pool) for pool in RequestPool}
        self._batchers: dict[object, Batcher] = {}
        self._downloads = Downloads(self._pools[RequestPool.DOWNLOADS])
        self._holds = Holds(django, self._threads)

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ, began = environ_of(scope), time.perf_counter()
        route, arguments = _route_of(environ["PATH_INFO"])
        limit = route.max_body_bytes or settings.MAX_BODY_BYTES
        with contextlib.suppress(ConnectionAbortedError):
            if (body := await _read_body(environ, receive, limit)) is None:
                reply = _too_large(environ, limit)
            elif route.batch_steps and scope["method"] == "POST":
                request = RawRequest(environ, arguments, body)
                reply = await self._batcher_for(route.batch_steps).answer(request)
            else:
                reply = await self._answer(environ, route, body, receive)
            if reply.hold and self._holds.has_too_many_waiting(reply.client):
                reply = _too_many_waiting(environ)
            if reply.chunks and not self._downloads.has_room_for(reply.client):
                reply = _too_many_downloads(environ)
            _measure_and_log(environ, route, reply, time.perf_counter() - began)
            if reply.chunks:
                await _while_connected(self._downloads.send(reply, reply.chunks, send), receive)
                return
            if reply.hold and scope["method"] == "POST":
                reply = await self._answer_after_hold(environ, route, body or b"", reply, receive)
            if reply.hold is None or scope["method"] != "GET":
                await send_whole(send, reply)
                return
            with self._holds.counted(reply.client):
                await _while_connected(self._holds.serve(environ, reply, send), receive)

    async def _answer(
        self, environ: Environ, route: RouteOptions, body: bytes, receive: Receive
    ) -> WsgiResponse:
        if route.pool is None or is_preflight(environ):
            return await (self._holds.answer_with_crowd(environ) or self._run(environ, body))
        loop = asyncio.get_running_loop()
        # Counted apart from the same client's long polls.
        caller = route.pool, await loop.run_in_executor(self._threads, identify_caller, environ)
        if self._holds.has_too_many_waiting(caller):
            return _too_many_waiting(environ)
        answering = self._pools[route.pool].run(caller, partial(run, self._django, environ, body))
        with self._holds.counted(caller):
            # A change is made even if its sender has gone on to another page.
            is_reading = environ["REQUEST_METHOD"] in ("GET", "HEAD")
            return await (_while_connected(answering, receive) if is_reading else answering)

    async def _answer_after_hold(
        self,
        environ: Environ,
        route: RouteOptions,
        body: bytes,
        reply: WsgiResponse,
        receive: Receive,
    ) -> WsgiResponse:
        """Hold a form that was submitted twice until the first submission has been answered."""
        began = time.monotonic()
        with self._holds.counted(reply.client):
            while hold := reply.hold:
                changing = changes(hold, began + hold.seconds - time.monotonic(), reply)
                if not await _while_connected(changing, receive):
                    break
                reply = await self._answer(environ, route, body, receive)
        return reply

    def _batcher_for(self, steps: BatchSteps[Any, Any]) -> Batcher:
        if steps not in self._batchers:
            self._batchers[steps] = Batcher(steps, self._django, self._threads)
        return self._batchers[steps]

    async def _run(self, environ: Environ, body: bytes = b"") -> WsgiResponse:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, run, self._django, environ, body)


async def _read_body(environ: Environ, receive: Receive, limit: int) -> bytes | None:
    """The request's body, or None as soon as it is known to be too large."""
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


async def _while_connected(work: Coroutine[Any, Any, Answer], receive: Receive) -> Answer:
    """Await some work. If the client hangs up, cancel it and raise `ConnectionAbortedError`."""
    working, hung_up = asyncio.create_task(work), asyncio.create_task(_until_disconnect(receive))
    await asyncio.wait([working, hung_up], return_when=asyncio.FIRST_COMPLETED)
    hung_up.cancel()
    if working.cancel():
        raise ConnectionAbortedError
    return working.result()


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


@lru_cache(maxsize=256)
def _route_of(path: str) -> tuple[RouteOptions, dict[str, Any]]:
    """The options of a request's route, and the arguments in its path."""
    try:
        found = resolve(path)
    except Resolver404:
        return RouteOptions(), {}
    return options_of(found.func), found.kwargs


def _too_large(environ: Environ, limit: int) -> WsgiResponse:
    detail = f"A request's body may hold at most {limit} bytes."
    # The rest of the body is never read, so the connection can carry no further request.
    return _refusal(environ, 413, "too_large", detail, (b"connection", b"close"))


def _too_many_waiting(environ: Environ) -> WsgiResponse:
    detail = f"Too many requests are held open: the limit is {MAX_WAITING_EACH} for each caller."
    return _refusal(environ, 429, "over_quota", detail, (b"retry-after", b"10"))


def _too_many_downloads(environ: Environ) -> WsgiResponse:
    limits = f"{MAX_DOWNLOADS_EACH} for each caller, and {MAX_DOWNLOADS} in all"
    detail = f"Too many downloads are running: the limit is {limits}."
    return _refusal(environ, 429, "over_quota", detail, (b"retry-after", b"10"))


def _refusal(
    environ: Environ, status: int, code: str, detail: str, header: tuple[bytes, bytes]
) -> WsgiResponse:
    body = json.dumps({"code": code, "detail": detail}).encode()
    headers = [(b"content-type", b"application/json"), header, *cross_origin_headers(environ)]
    return WsgiResponse(status, headers, body)


def _measure_and_log(
    environ: Environ, route: RouteOptions, reply: WsgiResponse, seconds: float
) -> None:
    path, method = environ["PATH_INFO"], environ["REQUEST_METHOD"]
    if route.is_move and method == "POST" and reply.status == 200:
        metrics.record_move(seconds)
    if log.isEnabledFor(logging.INFO):
        fields = {"method": method, "path": path, "status": reply.status}
        fields |= {"ms": round(seconds * 1000, 1), "address": environ["REMOTE_ADDR"]}
        log.info("Request", extra={"fields": fields})
