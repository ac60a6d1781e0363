"""The SMTP listener. It takes mail for us alone, and relays none."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from aiosmtpd.smtp import SMTP, Envelope, Session
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.mail.addresses import is_ours, probe_token, token_in
from games.mail.inbound.receiving import receive
from games.mail.models import ReplyToken

log = logging.getLogger(__name__)

Result = TypeVar("Result")
MAX_CONNECTIONS, MAX_RECIPIENTS = 50, 20
_IDLE_SECONDS = 120


def listen(listening: socket.socket) -> threading.Thread:
    """Serve SMTP on a socket, from a thread that ends with the process."""
    # aiosmtpd logs addresses, and so tokens.
    logging.getLogger("mail.log").disabled = True
    loop, sessions = asyncio.new_event_loop(), set[SMTP]()
    loop.run_until_complete(loop.create_server(lambda: _Session(sessions, loop), sock=listening))
    thread = threading.Thread(target=loop.run_forever, name="smtp", daemon=True)
    thread.start()
    return thread


class _Session(SMTP):
    # Some apps send their HTML as one line, whatever the standard says.
    line_length_limit = 1_000_000

    def __init__(self, sessions: set[SMTP], loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(
            _Handler(),
            hostname=settings.SPYHOP_REPLY_TO.rpartition("@")[2],
            ident="Spyhop",
            data_size_limit=settings.MAX_MAIL_BYTES,
            enable_SMTPUTF8=True,
            timeout=_IDLE_SECONDS,
            loop=loop,
        )
        self._sessions = sessions

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._sessions.add(self)
        if len(self._sessions) > MAX_CONNECTIONS:
            transport.write(b"421 4.3.2 Too many connections. Try again later.\r\n")
            transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        self._sessions.discard(self)
        super().connection_lost(error)


class _Handler:
    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients."
        if not await _in_thread(lambda: _is_known(address)):
            return "550 5.1.1 There is no such address here."
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:  # noqa: N802
        def store() -> None:
            for recipient in envelope.rcpt_tos:
                raw = envelope.original_content or b""
                receive(raw, "smtp", sender=envelope.mail_from, recipient=recipient)

        await _in_thread(store)
        return "250 2.0.0 Stored."

    async def handle_exception(self, error: Exception) -> str:
        """A temporary failure, so that the sender keeps the mail and tries again."""
        if isinstance(error, OperationalError | InterfaceError):
            log.warning("A mail must wait, since the database cannot be used.")
        else:
            log.error("A mail cannot be stored.", exc_info=error)
        return "451 4.3.0 The mail cannot be stored just now. Try again later."


def _is_known(address: str) -> bool:
    domain = settings.SPYHOP_REPLY_TO.rpartition("@")[2]
    if address.lower() in ("postmaster", f"postmaster@{domain}"):
        return True
    token = token_in(address)
    return is_ours(address) and (
        token in ("", probe_token()) or ReplyToken.objects.filter(token=token).exists()
    )


async def _in_thread(work: Callable[[], Result]) -> Result:
    def on_a_fresh_connection() -> Result:
        # Hours can pass between mails, and a kept connection would have gone stale.
        try:
            return work()
        finally:
            connection.close()

    return await asyncio.to_thread(on_a_fresh_connection)
