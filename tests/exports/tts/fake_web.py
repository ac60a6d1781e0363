"""The game's `WebRequest`. It reaches one site, the test's own, and refuses every other address."""

import contextlib
import socket
from concurrent.futures import Future
from http.client import HTTPConnection, HTTPException
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from django.test import Client


class Reply(NamedTuple):
    status: int
    text: str = ""
    headers: tuple = ()


# What a mishap can give in place of a reply: an error at once, or nothing ever.
BROKEN, SILENT = "broken", "silent"


class Call:
    def __init__(self, url, method, body, headers):
        self.url, self.method, self.body, self.headers = url, method, body, headers
        parts = urlsplit(url)
        self.path, self.target = parts.path, f"{parts.path}?{parts.query}".removesuffix("?")
        self.hold = int(parse_qs(parts.query).get("wait", [0])[0])
        self.outcome, self.link = Future(), None

    def hang_up(self):
        with contextlib.suppress(AttributeError, OSError):
            self.link.sock.shutdown(socket.SHUT_RDWR)


class Network:
    """`mishap(call, send)` may spoil a call, before or after it has reached the site."""

    def __init__(self, site):
        self.site, self.calls = site, []
        self.mishap = lambda call, send: send()

    def start(self, call):
        assert call.url.startswith(f"{self.site}/api/v1/"), f"{call.url} is not the test's site"
        self.calls.append(call)
        self.run(call)

    def run(self, call):
        call.outcome.set_result(self.mishap(call, lambda: self.send(call)))

    @property
    def replies(self):
        ended = (call.outcome.result() for call in self.calls if call.outcome.done())
        return [reply for reply in ended if isinstance(reply, Reply)]


class InProcess(Network):
    """Django's test client, which holds no request."""

    def __init__(self):
        super().__init__("http://testserver")

    def send(self, call):
        answer = Client().generic(
            call.method, call.target, call.body, call.headers["Content-Type"], headers=call.headers
        )
        return Reply(answer.status_code, answer.text, tuple(answer.headers.items()))


class OverHttp(Network):
    """Real requests to a served site. A long poll waits on a thread, while the game goes on."""

    def run(self, call):
        if call.hold:
            Thread(target=super().run, args=[call], daemon=True).start()
        else:
            super().run(call)

    def send(self, call):
        with contextlib.closing(HTTPConnection(urlsplit(self.site).netloc, timeout=60)) as link:
            call.link = link
            try:
                link.request(call.method, call.target, call.body.encode() or None, call.headers)
                answer = link.getresponse()
                return Reply(answer.status, answer.read().decode(), tuple(answer.getheaders()))
            except (OSError, HTTPException):
                return BROKEN


class NoNetwork:
    """For a table that is played by hand."""

    def start(self, call):
        raise AssertionError(f"The script asked for {call.url}")
