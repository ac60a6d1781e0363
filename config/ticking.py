"""The task that keeps time: waiting mail is read first, then clocks are swept, then mail goes."""

import threading
import time

from celery import shared_task

from config.housekeeping import tidy
from games.mail import chores
from games.mail.inbound.handling import handle_waiting
from games.matches import clocks, uptime

# On waking, the network may be slower to come up than we are.
_WAIT_FOR_MAILBOX_SECONDS = 120

_ticking = threading.Lock()
_woke_at: list[float] = []


@shared_task(name="tick")
def tick() -> None:
    if _ticking.acquire(blocking=False):
        try:
            if not uptime.has_slept() or _has_caught_up():
                uptime.beat()
                handle_waiting()
                clocks.sweep()
        finally:
            _ticking.release()
    chores.deliver()


def _has_caught_up() -> bool:
    """Read the mail that came while the service slept. Until then, clocks stand still."""
    _woke_at[:] = _woke_at or [time.monotonic()]
    if chores.fetch(wait=True) or time.monotonic() > _woke_at[0] + _WAIT_FOR_MAILBOX_SECONDS:
        # The scheduler starts its hour again with each run, which may never last that long.
        tidy()
        _woke_at.clear()
    return not _woke_at
