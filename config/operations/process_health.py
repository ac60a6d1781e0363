"""`/healthz` for a process that serves no pages."""

import contextlib
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler
from typing import Any

LONGEST_SILENCE_SECONDS = 10


class ProcessHealth:
    """Answers 200 on a socket for as long as `beat` keeps being called, and otherwise 503."""

    def __init__(self, listening: socket.socket | None) -> None:
        self._healthy_until = 0.0
        if listening:
            threading.Thread(target=self._serve, args=[listening], daemon=True).start()

    def beat(self) -> None:
        self._healthy_until = time.monotonic() + LONGEST_SILENCE_SECONDS

    def is_healthy(self) -> bool:
        return time.monotonic() < self._healthy_until

    def _serve(self, listening: socket.socket) -> None:
        server: Any = self
        while True:
            with contextlib.suppress(OSError):
                link, address = listening.accept()
                with link:
                    _HealthHandler(link, address, server)


class _HealthHandler(BaseHTTPRequestHandler):
    server: Any
    timeout = 2

    def do_GET(self) -> None:
        self.send_response(200 if self.server.is_healthy() else 503)
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass
