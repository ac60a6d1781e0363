"""Posting to a URL that a player supplied, without letting them reach the host's own network.

The name is looked up once, and the connection is made to an address that was checked, so a second
answer from its name server changes nothing. No redirect is followed, and no proxy is used.
"""

import contextlib
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.http import parse_http_date_safe

from games.common.failures import cause_of
from games.engine.refusals import BadInput

MAX_URL_LENGTH = 2000
# For all of one request but its look-up, however slowly the answer trickles in.
TIMEOUT_SECONDS = 15.0
_CONNECT_SECONDS = 4
_PORTS = {"https": 443, "http": 80}
_GLOBAL_UNICAST = ip_network("2000::/3")
# Relays, tunnels and reserved blocks that some releases of Python take for public.
_SPECIAL = [
    ip_network(block)
    for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]
_NEEDS_HTTPS = "The address must begin with https://."


class ForbiddenUrl(BadInput):
    """The URL is malformed, or leads where the host has not allowed. Retrying will not help."""


class Unreachable(Exception):
    """No answer came. The message holds no part of the URL, which may be a secret."""


@dataclass(frozen=True)
class Answer:
    """A server's status, and the seconds that its `Retry-After` asks for. The body is not read."""

    status: int
    retry_after: float = 0


class _Target(NamedTuple):
    scheme: str
    host: str
    port: int
    path: str

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"


def check_url(url: str) -> None:
    """Raise `ForbiddenUrl` if that is plain without a look-up. Call it before saving a URL."""
    target = _parse(url)
    # The system also reads forms such as 2130706433 and 0x7f.1 as addresses.
    with contextlib.suppress(socket.gaierror):
        _allowed_addresses(target, socket.AI_NUMERICHOST)


def origin_of(url: str) -> str:
    """A URL's scheme and host, with its port if that is not the usual one."""
    target = _parse(url)
    return f"{target.scheme}://{target.authority}"


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """Send one request. Raises `ForbiddenUrl` before any connection, or else `Unreachable`."""
    target = _parse(url)
    try:
        addresses = _allowed_addresses(target)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        with (
            _connect(addresses, target.port) as plain,
            _cut_off_at(deadline, plain),
            contextlib.closing(HTTPConnection(target.host, target.port)) as link,
        ):
            plain.settimeout(TIMEOUT_SECONDS)
            is_tls = target.scheme == "https"
            link.sock = _tls().wrap_socket(plain, server_hostname=target.host) if is_tls else plain
            ours = {"Host": target.authority, "User-Agent": "Spyhop"}
            link.request("POST", target.path, body, {**ours, **headers})
            with link.getresponse() as response:
                # Headers that were cut off look complete.
                if time.monotonic() >= deadline:
                    raise TimeoutError
                return Answer(response.status, _seconds(response.getheader("Retry-After", "")))
    except (OSError, HTTPException) as error:
        is_tls_error = isinstance(error, ssl.SSLError)
        raise Unreachable(type(error).__name__ if is_tls_error else cause_of(error)) from error


def _parse(url: str) -> _Target:
    if len(url) > MAX_URL_LENGTH:
        raise ForbiddenUrl(f"The address may have at most {MAX_URL_LENGTH:,} characters.")
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise ForbiddenUrl("The address is not a valid URL.") from error
    if parts.scheme not in (_PORTS if settings.SPYHOP_WEBHOOK_NETWORKS else ["https"]):
        raise ForbiddenUrl(_NEEDS_HTTPS)
    if not host or port == 0 or not all("!" <= character <= "~" for character in url):
        raise ForbiddenUrl("The address is not a valid URL.")
    if "@" in parts.netloc:
        raise ForbiddenUrl("The address must not hold a user name or a password.")
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return _Target(parts.scheme, host, port or _PORTS[parts.scheme], path)


def _allowed_addresses(target: _Target, flags: int = 0) -> list[str]:
    found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM, flags=flags)
    addresses = [ip_address(entry[4][0]) for entry in found]
    addresses = [getattr(address, "ipv4_mapped", None) or address for address in addresses]
    allowed = [
        str(address)
        for address in addresses
        if any(address in network for network in settings.SPYHOP_WEBHOOK_NETWORKS)
        or (target.scheme == "https" and _is_public(address))
    ]
    if not allowed:
        is_private = not all(map(_is_public, addresses))
        raise ForbiddenUrl("The address is on a private network." if is_private else _NEEDS_HTTPS)
    return allowed


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    return (
        address.is_global
        and not address.is_multicast
        and (address.version == 4 or address in _GLOBAL_UNICAST)
        and not any(address in block for block in _SPECIAL)
    )


def _connect(addresses: list[str], port: int) -> socket.socket:
    """Try the first address and then the last, which is often of the other IP version."""
    if len(addresses) > 1:
        with contextlib.suppress(OSError):
            return socket.create_connection((addresses[0], port), _CONNECT_SECONDS)
    return socket.create_connection((addresses[-1], port), _CONNECT_SECONDS)


@contextlib.contextmanager
def _cut_off_at(deadline: float, connection: socket.socket) -> Iterator[None]:
    """Shut a connection down at a deadline. A socket's own time-out is only for each read."""

    def cut_off() -> None:
        with contextlib.suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    # TLS takes the original over.
    with connection.dup() as handle:
        timer = threading.Timer(deadline - time.monotonic(), cut_off)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _seconds(retry_after: str) -> float:
    if retry_after.isascii() and retry_after.isdecimal():
        return float(retry_after)
    return max(0, (parse_http_date_safe(retry_after) or 0) - time.time())
