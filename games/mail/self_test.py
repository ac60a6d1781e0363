"""Trying a site's mail set-up from end to end, and saying what is wrong with it."""

import smtplib
import socket
import ssl
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from imap_tools.errors import MailboxFolderSelectError, MailboxLoginError

from accounts.players import owner_of
from games.mail.addresses import probe_token, reply_address, sender
from games.mail.composing.sample import sample_notice
from games.mail.inbound import bounces, imap_mailbox
from games.mail.models import Incoming, Letter
from games.mail.outbound import failures
from games.mail.outbound.send_errors import diagnose
from games.mail.parsing.automatic import read_bounces
from games.mail.parsing.mime import Mail, Unreadable
from games.mail.parsing.statuses import Fault

_LOOK_SECONDS = 1


@dataclass(frozen=True)
class CheckResult:
    level: Literal["ok", "note", "WRONG"]
    text: str


def check(*, to: str | None, wait_seconds: float) -> Iterator[CheckResult]:
    """Go through the settings, the mailbox, sending, and receiving what was sent."""
    yield from _settings()
    can_fetch = True
    if settings.SPYHOP_IMAP_URL:
        yield (found := _mailbox())
        can_fetch = found.level != "WRONG"
    if settings.EMAIL_BACKEND.endswith("OutboxBackend"):
        where = settings.SPYHOP_HOME / "outbox"
        yield CheckResult("WRONG", f"EMAIL_URL is not set, so mail is only written to {where}.")
        return
    newest = Incoming.objects.order_by("-id").values_list("id", flat=True).first() or 0
    notices = [sample_notice(one) for one in (reply_address(probe_token()), to) if one]
    yield (sent := _send(notices[0]))
    if sent.level == "ok" and to:
        yield _send(notices[1])
    if sent.level == "ok" and can_fetch:
        yield _round_trip(notices, newest, wait_seconds)
    if stuck := Letter.objects.filter(due_at__isnull=False).exclude(error="").count():
        yield CheckResult("note", f"Mails that failed, and will be tried again: {stuck}.")
    if refusals := failures.sender_refusals():
        yield CheckResult("note", refusals)


def _settings() -> Iterator[CheckResult]:
    if urlsplit(settings.PUBLIC_URL).hostname in ("localhost", "127.0.0.1", "::1"):
        yield CheckResult(
            "note",
            f"Links in mail point at {settings.PUBLIC_URL}, which only this machine can open. "
            "Replies work all the same. Set SPYHOP_URL to change that.",
        )
    for name, address in (
        ("SPYHOP_MAIL_FROM", sender()),
        ("SPYHOP_REPLY_TO", settings.SPYHOP_REPLY_TO),
    ):
        if address.endswith("@localhost"):
            yield CheckResult("note", f"{name} is {address}, which no other machine can write to.")
    for address in dict.fromkeys((sender(), settings.SPYHOP_REPLY_TO)):
        if player := owner_of(address):
            yield CheckResult(
                "WRONG",
                f"{player} plays from {address}, but mail from the service's own address is "
                "ignored. Give the service a mailbox of its own.",
            )


def _mailbox() -> CheckResult:
    try:
        imap_mailbox.poll()
    except imap_mailbox.MailWithheld as error:
        return CheckResult(
            "note", f"{error} It may hold a move, and is tried again at each reading."
        )
    except imap_mailbox.FAULTS as error:
        return CheckResult(
            "WRONG", f"The mailbox of SPYHOP_IMAP_URL cannot be read. {_explain(error)}"
        )
    return CheckResult("ok", "The mailbox can be read.")


def _send(notice: EmailMessage) -> CheckResult:
    try:
        notice.send()
    # Anymail's errors have no base in common with smtplib's.
    except Exception as error:
        return CheckResult("WRONG", f"Mail cannot be sent through EMAIL_URL. {_explain(error)}")
    return CheckResult("ok", f"The server took a test notice for {notice.to[0]}.")


def _round_trip(notices: Sequence[EmailMessage], after_id: int, wait_seconds: float) -> CheckResult:
    until = time.monotonic() + wait_seconds
    while True:
        for incoming in Incoming.objects.filter(id__gt=after_id).order_by("id"):
            after_id = incoming.pk
            if found := _result_from(incoming, notices):
                return found
        if time.monotonic() >= until:
            break
        time.sleep(_LOOK_SECONDS)
        if settings.SPYHOP_IMAP_URL and (found := _mailbox()).level == "WRONG":
            return found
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
    return CheckResult("WRONG", f"The test mail did not come back in {wait_seconds:g} s. {advice}")


def _result_from(incoming: Incoming, notices: Sequence[EmailMessage]) -> CheckResult | None:
    """The result of the test, if an incoming mail is a test notice or its bounce."""
    try:
        mail = Mail(bytes(incoming.raw))
    except Unreadable:
        return None
    for bounce in read_bounces(mail):
        for notice in notices:
            if notice.to[0].lower() in bounce.recipients:
                is_ours = bounces.failure_in(bounce.reply).fault == Fault.SENDER
                advice = f" Check the SPF, DKIM and DMARC records of {sender()}." * is_ours
                why = f"The test notice for {notice.to[0]} bounced: {bounce.reply[:200]}{advice}"
                return CheckResult("WRONG", why)
    # By its subject, since a provider may have given it an id of its own.
    if str(notices[0].subject) not in mail.words("Subject"):
        return None
    if notices[0].reply_to[0] not in mail.first("Reply-To").lower():
        why = "It came back without its Reply-To, so the server or provider would lose replies."
        return CheckResult("WRONG", why)
    return CheckResult("ok", f"It came back by {incoming.way}, so replies will too.")


def _explain(error: Exception) -> str:
    failure = diagnose(error, is_connected=True)
    said = " ".join(failure.words.split())[:400]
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
            return (
                f"The server's certificate cannot be trusted: {error.verify_message}. "
                "To trust a self-signed one, name its file in SSL_CERT_FILE."
            )
        case smtplib.SMTPSenderRefused() if failure.fault == Fault.SENDER:
            return (
                f"The server will not send as {sender()}: {said} Set SPYHOP_MAIL_FROM to the "
                "mailbox's own address, and give its name and password."
            )
        case smtplib.SMTPRecipientsRefused():
            address = next(iter(error.recipients))
            whom = f"mail from {sender()} to " if failure.fault == Fault.SENDER else ""
            return f"The server refuses {whom}{address}: {said}"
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
    heading = failures.summary(failure) if said else type(error).__name__
    return f"{heading}: {said or ' '.join(str(error).split())[:400]}"
