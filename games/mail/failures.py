"""What becomes of a letter that the server did not take."""

import logging
import re
import smtplib
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.mail import blocks
from games.mail.models import Letter

log = logging.getLogger(__name__)

_LONGEST_RETRY = timedelta(minutes=5)
_GIVE_UP_AFTER = timedelta(days=14)


class ServerDown(Exception):
    """No other letter would fare better just now."""


def note(letters: Sequence[Letter], error: Exception) -> None:
    """Suspend the address or try again later. Raises `ServerDown` if the fault is general."""
    if status := _no_such_mailbox(error):
        blocks.suspend(letters[0].thread.address, status)
        Letter.rows(letters).update(due_at=timezone.now(), error=f"Refused for good: {status}.")
        return
    # The server's own words may repeat the mail, and so a token.
    code = getattr(error, "smtp_code", None) or getattr(error, "status_code", None) or ""
    problem = f"{type(error).__name__} {code}".strip()
    log.warning("Mail cannot be sent (%s). It is kept; `spyhop mailcheck` says more.", problem)
    retry_later(letters, problem)
    if not isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError):
        raise ServerDown from error


def _no_such_mailbox(error: Exception) -> str | None:
    """The status, if the fault is the address's. A refusal to relay is the host's to mend."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        for code, words in error.recipients.values():
            status = re.search(rb"\b5\.\d+\.\d+", words)
            if status and re.fullmatch(rb"5\.(1\.(1|2|3|6|10)|2\.1)", status[0]):
                return status[0].decode()
            if not status and code == 550 and not re.search(rb"(?i)relay|auth|sender", words):
                return "550"
    return None


def retry_later(letters: Sequence[Letter], problem: str) -> None:
    now, attempts = timezone.now(), letters[0].attempts + 1
    again = now + min(timedelta(seconds=2 * attempts), _LONGEST_RETRY)
    Letter.rows(letters).update(due_at=again, attempts=attempts, error=problem)
    # A turn or an invitation is tried for as long as it is open.
    Letter.rows(letters).filter(
        created_at__lt=now - _GIVE_UP_AFTER, matter__in=("", "result")
    ).update(due_at=None, answer="")
