"""Listening on a port, with a clear error if that cannot be done."""

import socket
from ipaddress import ip_address

from django.conf import settings

from games.engine.refusals import BadInput


def listen_on(host: str, port: int, flag: str = "--port") -> socket.socket:
    """Return a listening socket. Raises `BadInput`, which names `flag` as the thing to change."""
    if not 0 <= port <= 65535:
        raise BadInput(f"The port must be from 0 to 65535, not {port}.")
    is_debugging = settings.DEBUG
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        if is_debugging and not ip_address(address[0]).is_loopback:
            raise BadInput(f"The development settings are for 127.0.0.1 only, not {host}.")
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise BadInput(
            f"Cannot listen on {host}:{port}: {why}. Try another {flag} or --host."
        ) from error
