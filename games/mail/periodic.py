"""Sending and fetching mail. Each has a lock, so a dead server blocks only one thread."""

import logging
import threading
import time

from django.conf import settings

from games.mail.channel import MAIL
from games.mail.inbound.handling import handle_waiting
from games.mail.outbound import sending
from games.notices.sweeping import sweep

log = logging.getLogger(__name__)

_LONGEST_RUN_SECONDS = 10
_LOOK_AGAIN_SECONDS = 0.1

_sending, _fetching = threading.Lock(), threading.Lock()


def deliver() -> None:
    """Make any new notices without waiting for the tick, and send what is due."""
    sweep(MAIL)
    send_queued()


def send_queued() -> None:
    """Send the letters that are due, for as long as there is more to do at once."""
    if not _sending.acquire(blocking=False):
        return
    try:
        until = time.monotonic() + _LONGEST_RUN_SECONDS
        while sending.send_due() and time.monotonic() < until:
            time.sleep(_LOOK_AGAIN_SECONDS)
            sweep(MAIL)
    finally:
        _sending.release()


def fetch(*, wait: bool = False) -> bool:
    """Read the IMAP mailbox, if there is one, and act on all mail. Say whether it could be read."""
    is_read = not settings.SPYHOP_IMAP_URL
    if settings.SPYHOP_IMAP_URL and _fetching.acquire(blocking=wait):
        from games.mail.inbound import imap_mailbox

        try:
            imap_mailbox.poll()
            is_read = True
        # The mail may be damaged for good, so the clocks must not wait for it.
        except imap_mailbox.MailWithheld as error:
            is_read = True
            log.warning("%s It is left unread, and will be tried again.", error)
        except imap_mailbox.FAULTS as error:
            kind = type(error).__name__
            log.warning("The mailbox cannot be read (%s). `spyhop mailcheck` says more.", kind)
        finally:
            _fetching.release()
    handle_waiting()
    return is_read
