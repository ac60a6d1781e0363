"""Taking a port, with a clear refusal."""

import socket

from games.engine.refusals import BadInput


def listen_on(host: str, port: int, flag: str = "--port") -> socket.socket:
    if not 0 <= port <= 65535:
        raise BadInput(f"The port must be from 0 to 65535, not {port}.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise BadInput(
            f"Cannot listen on {host}:{port}: {why}. Try another {flag} or --host."
        ) from error
