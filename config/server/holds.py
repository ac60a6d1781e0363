"""Long polls and streams: requests that wait, with no thread, for their `Hold` to end."""

import asyncio
import contextlib
import random
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Hashable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, cast

from django.conf import settings
from django.middleware.gzip import re_accepts_gzip

from config.server.backends import hub
from config.server.crowds import Crowds, Listener
from config.server.downloads import Send
from config.server.wsgi_bridge import Environ, WsgiApplication, WsgiResponse
from games.common.api.rate_headers import with_own_rate
from games.common.limits import count_shared_request, requests_left
from games.common.request_meta import Caller, Hold

# How many requests may be held open, for one caller and in all (docs/limits.md).
MAX_WAITING_EACH, MAX_WAITING = 200, 8000
# Proxies close a stream that stays silent for long.
KEEP_ALIVE_SECONDS = 15
# Now and then a spectator's poll is run by itself, which notes that its token is in use.
_KNOWN_FOR_SECONDS = 150, 300
_QUESTION_FIELDS = (
    *("PATH_INFO", "QUERY_STRING", "wsgi.url_scheme"),
    *("HTTP_HOST", "HTTP_ORIGIN", "HTTP_ACCEPT"),
)
_SENDER_FIELDS = ("PATH_INFO", "HTTP_AUTHORIZATION", "HTTP_COOKIE", "REMOTE_ADDR")


class _KnownCaller(NamedTuple):
    caller: Caller
    until: float


@dataclass
class _Wait:
    """The listeners of one crowd that wait for the same change, and so count as one to the hub."""

    listeners: dict[Listener, None] = field(default_factory=dict)
    listening: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)


class Holds:
    """The requests that one web process is keeping open."""

    def __init__(self, django: WsgiApplication, threads: Executor) -> None:
        self._crowds = Crowds(django, threads)
        self._waits: dict[Hashable, _Wait] = {}
        self._wait_keys: dict[Listener, Hashable] = {}
        self._known: OrderedDict[Hashable, _KnownCaller] = OrderedDict()
        self._open: Counter[object] = Counter()
        self._open_in_all = 0

    @contextlib.contextmanager
    def counted(self, client: object) -> Iterator[None]:
        self._open[client] += 1
        self._open_in_all += 1
        try:
            yield
        finally:
            self._open_in_all -= 1
            self._open[client] -= 1
            if not self._open[client]:
                del self._open[client]

    def has_too_many_waiting(self, client: object) -> bool:
        return settings.SPYHOP_RATE_LIMIT and (
            self._open[client] >= MAX_WAITING_EACH or self._open_in_all >= MAX_WAITING
        )

    def answer_with_crowd(self, environ: Environ) -> Awaitable[WsgiResponse] | None:
        """Begin a spectator's next long poll, which comes with all the others. Otherwise None."""
        known = environ["REQUEST_METHOD"] == "GET" and self._known.get(_sender_of(environ))
        if not known or known.until < time.monotonic() or not requests_left(known.caller.client):
            return None
        return self._ask(Listener(environ, known.caller, _question_of(environ)))

    async def serve(self, environ: Environ, reply: WsgiResponse, send: Send) -> None:
        """Answer a GET whose view has left a hold."""
        listener = Listener(environ, reply.audience and reply.audience.caller, None)
        is_stream = reply.hold and reply.hold.resume_after is not None
        shut_out = partial(
            asyncio.get_running_loop().call_soon_threadsafe, self._shut_out, listener
        )
        with hub.watching(shut_out, reply.client, reply.token):
            await (self._stream if is_stream else self._long_poll)(listener, reply, send)

    async def _ask(self, listener: Listener) -> WsgiResponse:
        listener.answer = asyncio.get_running_loop().create_future()
        self._crowds.answer(listener.crowd, [listener])
        reply = cast(WsgiResponse, await listener.answer)
        self._remember(listener)
        if listener.caller and reply.audience and listener.caller is not reply.audience.caller:
            count_shared_request(listener.caller.client)
        return _addressed_to(listener.caller, reply)

    async def _long_poll(self, listener: Listener, reply: WsgiResponse, send: Send) -> None:
        began, listener.question = time.monotonic(), _question_of(listener.environ)
        self._remember(listener)
        while (hold := reply.hold) and (
            news := await self._news(listener, hold, began + hold.seconds - time.monotonic())
        ):
            reply = news
        await send_whole(send, _addressed_to(listener.caller, reply))

    async def _stream(self, listener: Listener, reply: WsgiResponse, send: Send) -> None:
        def write(body: bytes) -> Awaitable[None]:
            return send({"type": "http.response.body", "body": body, "more_body": True})

        environ = listener.environ
        await send({"type": "http.response.start", "status": 200, "headers": reply.headers})
        while reply.status == 200:
            await write(reply.body)
            if not (hold := reply.hold):
                break
            environ["HTTP_LAST_EVENT_ID"] = str(hold.resume_after)
            # The headers have been sent, and where the stream began no longer matters.
            listener.question = environ["PATH_INFO"], hold.resume_after
            while not (news := await self._news(listener, hold, KEEP_ALIVE_SECONDS)):
                await write(b": still here\n\n")
            reply = news
        await send({"type": "http.response.body", "body": b""})

    async def _news(self, listener: Listener, hold: Hold, seconds: float) -> WsgiResponse | None:
        """The answer once the topic has changed or the caller is shut out. None if time ran out."""
        loop, crowd = asyncio.get_running_loop(), listener.crowd
        key = self._wait_keys[listener] = crowd, hold.topic, hold.etag
        if (wait := self._waits.get(key)) is None:
            wait = self._waits[key] = _Wait()
            wake = partial(loop.call_soon_threadsafe, self._wake, crowd, key)
            wait.listening.enter_context(hub.listening(hold.topic, hold.etag, wake))
        wait.listeners[listener] = None
        listener.answer = loop.create_future()
        timer = loop.call_later(seconds, self._time_out, listener)
        try:
            return await listener.answer
        finally:
            timer.cancel()
            self._leave(listener)

    def _wake(self, crowd: Hashable, key: Hashable) -> None:
        if wait := self._waits.pop(key, None):
            wait.listening.close()
            for listener in wait.listeners:
                del self._wait_keys[listener]
            self._crowds.answer(crowd, wait.listeners)

    def _shut_out(self, listener: Listener) -> None:
        if self._leave(listener):
            self._crowds.answer(listener, [listener])

    def _time_out(self, listener: Listener) -> None:
        if self._leave(listener) and not listener.answer.done():
            listener.answer.set_result(None)

    def _leave(self, listener: Listener) -> bool:
        """End a listener's wait for a change. False if it had ended already."""
        if (key := self._wait_keys.pop(listener, None)) is None:
            return False
        del self._waits[key].listeners[listener]
        if not self._waits[key].listeners:
            self._waits.pop(key).listening.close()
        return True

    def _remember(self, listener: Listener) -> None:
        sender, now = _sender_of(listener.environ), time.monotonic()
        known = self._known.get(sender)
        if listener.caller is None:
            self._known.pop(sender, None)
        elif not known or known.until < now or known.caller is not listener.caller:
            until = now + random.uniform(*_KNOWN_FOR_SECONDS)
            self._known[sender] = _KnownCaller(listener.caller, until)
            self._known.move_to_end(sender)
            if len(self._known) > MAX_WAITING:
                self._known.popitem(last=False)


def _sender_of(environ: Environ) -> Hashable:
    return tuple(map(environ.get, _SENDER_FIELDS))


def _question_of(environ: Environ) -> Hashable:
    takes_gzip = bool(re_accepts_gzip.search(environ.get("HTTP_ACCEPT_ENCODING", "")))
    return takes_gzip, *map(environ.get, _QUESTION_FIELDS)


def _addressed_to(caller: Caller | None, reply: WsgiResponse) -> WsgiResponse:
    """An answer that may have been made for someone else, with this caller in their place."""
    if not (caller and reply.audience) or caller is reply.audience.caller:
        return reply
    headers = with_own_rate(reply.headers, requests_left(caller.client))
    audience = reply.audience._replace(caller=caller)
    return WsgiResponse(
        reply.status, headers, reply.body, reply.hold, caller.client, caller.token, None, audience
    )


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
