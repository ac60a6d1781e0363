"""Trying a site's mail set-up from end to end, and saying what is wrong with it."""

import smtplib
import socket
import ssl
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from imap_tools.errors import MailboxFolderSelectError, MailboxLoginError

from accounts.players import owner_of
from games.mail.addresses import new_message_id, probe_token, reply_address, sender
from games.mail.inbound import mailbox
from games.mail.inbound.receiving import key_of
from games.mail.models import Incoming, Letter

_LOOK_SECONDS = 1


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "WRONG"]
    text: str


def check(*, to: str | None, wait_seconds: float) -> Iterator[Finding]:
    """Go through the settings, the mailbox, sending, and a mail's way back to us."""
    yield from _settings()
    can_fetch = True
    if settings.SPYHOP_IMAP_URL:
        yield (found := _mailbox())
        can_fetch = found.level == "ok"
    if settings.EMAIL_BACKEND.endswith("OutboxBackend"):
        where = settings.SPYHOP_HOME / "outbox"
        yield Finding("WRONG", f"EMAIL_URL is not set, so mail is only written to {where}.")
        return
    message_id = new_message_id()
    yield (sent := _send(reply_address(probe_token()), message_id))
    if sent.level == "ok" and to:
        yield _send(to, new_message_id())
    if sent.level == "ok" and can_fetch:
        yield _way_back(message_id, wait_seconds)
    if stuck := Letter.objects.filter(due_at__isnull=False).exclude(error="").count():
        yield Finding("note", f"Mails that failed, and will be tried again: {stuck}.")


def _settings() -> Iterator[Finding]:
    if urlsplit(settings.PUBLIC_URL).hostname in ("localhost", "127.0.0.1", "::1"):
        yield Finding(
            "note",
            f"Links in mail point at {settings.PUBLIC_URL}, which only this machine can open. "
            "Replies work all the same. Set SPYHOP_URL to change that.",
        )
    for name, address in (
        ("SPYHOP_MAIL_FROM", sender()),
        ("SPYHOP_REPLY_TO", settings.SPYHOP_REPLY_TO),
    ):
        if address.endswith("@localhost"):
            yield Finding("note", f"{name} is {address}, which no other machine can write to.")
    for address in dict.fromkeys((sender(), settings.SPYHOP_REPLY_TO)):
        if player := owner_of(address):
            yield Finding(
                "WRONG",
                f"{player} plays from {address}, but mail from the service's own address is "
                "ignored. Give the service a mailbox of its own.",
            )


def _mailbox() -> Finding:
    try:
        mailbox.poll()
    except mailbox.FAULTS as error:
        return Finding("WRONG", f"The mailbox of SPYHOP_IMAP_URL cannot be read. {_why(error)}")
    return Finding("ok", "The mailbox can be read.")


def _send(to: str, message_id: str) -> Finding:
    headers = {"Message-ID": f"<{message_id}>", "Auto-Submitted": "auto-generated"}
    body = "This is a test from `spyhop mailcheck`. It needs no answer."
    try:
        EmailMessage("[Spyhop] Test", body, to=[to], headers=headers).send()
    # Anymail's errors have no base in common with smtplib's.
    except Exception as error:
        return Finding("WRONG", f"Mail cannot be sent through EMAIL_URL. {_why(error)}")
    return Finding("ok", f"The server took a test mail for {to}.")


def _way_back(message_id: str, wait_seconds: float) -> Finding:
    token = probe_token() if settings.SPYHOP_PLUS_ADDRESSING else ""
    copies = Incoming.objects.filter(key__in=[key_of(token, message_id), key_of("", message_id)])
    # A provider may have given the mail an id of its own.
    newest = Incoming.objects.order_by("-id").values_list("id", flat=True).first() or 0
    copies |= Incoming.objects.filter(id__gt=newest, token=probe_token())
    until = time.monotonic() + wait_seconds
    while not (came := copies.first()) and time.monotonic() < until:
        time.sleep(_LOOK_SECONDS)
        if settings.SPYHOP_IMAP_URL and (found := _mailbox()).level != "ok":
            return found
    if came:
        return Finding("ok", f"It came back by {came.way}, so replies will too.")
    if settings.SPYHOP_IMAP_URL:
        advice = (
            "Check that SPYHOP_REPLY_TO is this mailbox's address, and look in its spam folder."
        )
    else:
        advice = (
            "Set SPYHOP_IMAP_URL, or keep `spyhop serve` running with --smtp-port or a webhook."
        )
    if settings.SPYHOP_PLUS_ADDRESSING:
        advice += " If it takes no name+tag@ addresses, set SPYHOP_PLUS_ADDRESSING=off."
    return Finding("WRONG", f"The test mail did not come back in {wait_seconds:g} s. {advice}")


def _why(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError() | MailboxLoginError() | UnicodeError():
            return (
                "The name or password was refused. Many providers want an app password. "
                "In the URL, write @ as %40, : as %3A, / as %2F and # as %23."
            )
        case MailboxFolderSelectError():
            return "It has no folder of that name."
        case socket.gaierror():
            return "There is no host of that name."
        case ssl.SSLCertVerificationError():
            return f"The server's certificate cannot be trusted: {error.verify_message}."
        case smtplib.SMTPSenderRefused():
            return (
                f"The server will not send as {sender()}. Set SPYHOP_MAIL_FROM to the mailbox's "
                "own address, and give its name and password."
            )
        case smtplib.SMTPRecipientsRefused():
            address, (code, words) = next(iter(error.recipients.items()))
            return f"The server refuses {address}: {code} {words.decode(errors='replace')}"
        case ConnectionRefusedError():
            return "Nothing listens on that host and port."
        case (
            ssl.SSLError()
            | TimeoutError()
            | smtplib.SMTPServerDisconnected()
            | smtplib.SMTPNotSupportedError()
        ):
            return (
                "The server did not answer as expected. Check that the port suits the scheme: "
                "smtp+tls is usually 587, smtp+ssl 465, imaps 993 and imap 143."
            )
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
