"""Classifying the errors of smtplib and Anymail by whose fault they are."""

import re
import smtplib
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from games.mail.parsing.statuses import Fault, fault_in, status_in

# How providers say that an address is on their own list of dead ones.
_KNOWN_DEAD = re.compile(r"hard[-_]bounce|permanent_unavailable")
_UNVERIFIED_SENDER = re.compile(r"unsigned|invalid-sender")


@dataclass(eq=False)
class NotSent(Exception):
    """Why a mail did not arrive."""

    fault: Fault
    # A status, or the kind of error.
    code: str
    # What the server said, which may repeat a part of the mail.
    words: str = ""
    # No other mail would fare better just now.
    is_general: bool = False
    # The server may have taken it, though it never said so.
    may_have_gone: bool = False


def diagnose(error: Exception, *, is_connected: bool) -> NotSent:
    """Read an error from sending. `is_connected` is false if it came from opening the back end."""
    kind = type(error).__name__
    match error:
        case smtplib.SMTPRecipientsRefused():
            return _from_reply(*next(iter(error.recipients.values())))
        case smtplib.SMTPDataError():
            return _from_reply(error.smtp_code, error.smtp_error)
        case smtplib.SMTPResponseException():
            # From the greeting, signing in or MAIL FROM: no recipient has been named yet.
            refusal = _from_reply(error.smtp_code, error.smtp_error)
            if refusal.fault != Fault.SIZE:
                refusal.fault = Fault.SENDER if error.smtp_code >= 500 else Fault.SERVER
                refusal.is_general = True
            return refusal
        case ImproperlyConfigured():
            setting = re.search(r"ANYMAIL_\w+", str(error))
            words = f"{setting[0]} is not set." if setting else str(error)
            return NotSent(Fault.SENDER, "a wrong setting", words, is_general=True)
    if type(error).__module__.startswith("anymail."):
        return _from_provider(error)
    is_cut_off = is_connected and isinstance(error, smtplib.SMTPServerDisconnected)
    # A ValueError, say, comes of one mail's address.
    is_general = not is_connected or isinstance(error, OSError)
    return NotSent(Fault.SERVER, kind, is_general=is_general, may_have_gone=is_cut_off)


def _from_reply(code: int, text: bytes | str) -> NotSent:
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    status = status_in(words) or str(code)
    if code == 421:
        return NotSent(Fault.SERVER, status, words, is_general=True)
    # It is our own server that refuses, so a reason that we cannot read is for the host.
    return NotSent(fault_in(f"{code} {words}") or Fault.SENDER, status, words)


def _from_provider(error: Any) -> NotSent:
    from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused

    if not isinstance(error, AnymailAPIError | AnymailRecipientsRefused):
        return NotSent(Fault.MAILBOX, type(error).__name__)
    if error.response is None:
        cause = type(error.__cause__ or error).__name__
        is_cut_off = "ReadTimeout" in cause or "ConnectionClosed" in cause
        is_cut_off |= "Connection aborted" in str(error.__cause__)
        fault = Fault.SENDER if "Credentials" in cause else Fault.SERVER
        return NotSent(fault, cause, is_general=True, may_have_gone=is_cut_off)
    status, words = _status_and_words(error.response)
    code = f"HTTP {status}"
    if isinstance(error, AnymailRecipientsRefused):
        if error.email_message.anymail_status.status == {"invalid"}:
            return NotSent(Fault.ADDRESS, "an invalid address", words)
        if _KNOWN_DEAD.search(words):
            return NotSent(Fault.ADDRESS, "an earlier bounce", words)
        # Mailjet reports a refused sender as a failed recipient.
        if not (_UNVERIFIED_SENDER.search(words) or '"Errors"' in words):
            return NotSent(Fault.MAILBOX, "the provider has blocked the address", words)
    if status in (408, 429) or status >= 500:
        return NotSent(Fault.SERVER, code, words, is_general=True, may_have_gone=status == 504)
    if status == 413:
        return NotSent(Fault.SIZE, code, words)
    return NotSent(Fault.SENDER, code, words, is_general=status in (401, 402, 403))


def _status_and_words(response: Any) -> tuple[int, str]:
    # boto3 gives a dictionary.
    if isinstance(response, dict):
        words = " ".join(map(str, response.get("Error", {}).values()))
        return response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0), words
    return response.status_code, response.text
