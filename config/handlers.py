"""Django's WSGI handler, and a shorter way through it for programs."""

from collections.abc import Iterable
from typing import Any

from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, reset_queries
from django.middleware.security import SecurityMiddleware


class _BareHandler(WSGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware: list[Any] = []
        self._template_response_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        inner: Any = self
        view: Any = convert_exception_to_response(inner._get_response)
        self._middleware_chain = convert_exception_to_response(SecurityMiddleware(view))


class Handlers:
    """The API has no use for sessions, and compressing would break its streams."""

    def __init__(self) -> None:
        # A connection is looked at when a request ends, so doing it before the next is waste.
        for receiver in (reset_queries, close_old_connections):
            request_started.disconnect(receiver)
        self._whole, self._bare = WSGIHandler(), _BareHandler()

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        is_api = environ["PATH_INFO"].startswith("/api/")
        return (self._bare if is_api else self._whole)(environ, start_response)
