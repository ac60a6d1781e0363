"""Running one ASGI request through a WSGI application."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.urls import is_valid_path
from django.utils import timezone

from config.server.backends import hub
from games.common.request_meta import (
    ARRIVED_AT,
    AUDIENCE,
    CLIENT,
    HOLD,
    IN_CHUNKS,
    TOKEN,
    Audience,
    Hold,
)

Environ = dict[str, Any]
WsgiApplication = Callable[[Environ, Any], Iterable[bytes]]


@dataclass
class WsgiResponse:
    """A response, and whether its view asked for the request to be held."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    hold: Hold | None = None
    client: object = None
    token: int | None = None
    # In place of the body, when that has yet to be made.
    chunks: Iterator[bytes] | None = None
    audience: Audience | None = None


def environ_of(scope: Mapping[str, Any]) -> Environ:
    """Describe an ASGI request as WSGI does (PEP 3333)."""
    host, port = scope.get("server") or ("localhost", 80)
    raw_path = scope.get("raw_path") or scope["path"].encode()
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": settings.SITE_PATH,
        "PATH_INFO": _within_site(unquote_to_bytes(raw_path).decode("latin-1")),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or ("",))[0],
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.errors": sys.stderr,
        ARRIVED_AT: timezone.now(),
    }
    for raw_name, raw_value in scope["headers"]:
        # Otherwise X_Forwarded_For could pass for X-Forwarded-For.
        if b"_" in raw_name:
            continue
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        key = name.upper().replace("-", "_")
        key = key if key == "CONTENT_TYPE" else f"HTTP_{key}"
        joiner = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + joiner + value if key in environ else value
    if "CONTENT_TYPE" in environ:
        # Django trusts a named charset, and fails on one such as rot13 before it can answer.
        kind, *parameters = environ["CONTENT_TYPE"].split(";")
        kept = [part for part in parameters if part.strip().lower().startswith("boundary=")]
        environ["CONTENT_TYPE"] = ";".join([kind, *kept])
    _see_through_proxies(environ)
    return environ


def _within_site(path: str) -> str:
    """A request's path less the site's own, which a proxy may have taken off already."""
    if not settings.SITE_PATH or not f"{path}/".startswith(f"{settings.SITE_PATH}/"):
        return path
    rest = path.removeprefix(settings.SITE_PATH) or "/"
    # Under /games, our own /games/free-willy/play/ only looks as if it still had the site's path.
    return rest if _is_served(rest) or not _is_served(path) else path


def _is_served(path: str) -> bool:
    return path.startswith(("/api/", "/static/")) or bool(is_valid_path(path))


def _see_through_proxies(environ: Environ) -> None:
    # Each proxy adds its own caller at the end. What stands before those, the client made up.
    if count := settings.SPYHOP_PROXIES:
        with contextlib.suppress(IndexError, ValueError):
            client = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")[-count]
            environ["REMOTE_ADDR"] = str(ip_address(client.strip()))
    # Unless told otherwise: a proxy that says nothing would be redirected for ever.
    if settings.SECURE_SSL_REDIRECT and environ.get("HTTP_X_FORWARDED_PROTO") != "http":
        environ["wsgi.url_scheme"] = "https"


def encode_headers(headers: Iterable[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    """Write an answer's headers as ASGI wants them."""
    return [
        (name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
    ]


def run(application: WsgiApplication, request: Environ, body: bytes) -> WsgiResponse:
    """Call the application, and gather its response."""
    environ: Environ = request | {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    reply = WsgiResponse(0, [], b"")

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        reply.status = int(status[:3])
        reply.headers = encode_headers(headers)

    chunks = application(environ, start_response)
    try:
        if not environ.get(IN_CHUNKS):
            reply.body = b"".join(chunks)
        elif environ["REQUEST_METHOD"] != "HEAD":
            reply.chunks = iter(chunks)
    finally:
        # Closing would end the chunks. Their pool closes the database connection itself.
        if not reply.chunks and (close := getattr(chunks, "close", None)):
            close()
    can_wait = reply.status in (200, 409) and not hub.is_closed
    reply.hold = environ.get(HOLD) if can_wait else None
    reply.client, reply.token = environ.get(CLIENT), environ.get(TOKEN)
    # An answer that sets a cookie is one browser's, as is any that holds a CSRF token.
    if AUDIENCE in environ and reply.status < 300 and b"set-cookie" not in dict(reply.headers):
        reply.audience = environ[AUDIENCE]
    return reply
