"""The task that keeps time: waiting mail is read first, then clocks are swept, then mail goes."""

import threading
import time

from celery import shared_task

from config.operations.housekeeping import tidy
from config.operations.outages import isolated
from games.mail import periodic
from games.mail.inbound.handling import handle_waiting
from games.matches.clocks import deadlines
from games.matches.store import service_time

# On waking, the network may be slower to come up than we are.
_WAIT_FOR_MAILBOX_SECONDS = 120

_ticking = threading.Lock()
_woke_at: list[float] = []


@shared_task(name="tick")
def tick() -> None:
    """Run each step, whatever became of the one before."""
    has_woken = False
    if _ticking.acquire(blocking=False):
        try:
            with isolated("Keeping time"):
                has_woken = _keep_time()
        finally:
            _ticking.release()
    with isolated("Sending mail"):
        periodic.deliver()
    # The scheduler starts its hour again with each run, which may never last that long.
    # This is outside the lock, so the next ticks keep time meanwhile.
    if has_woken:
        tidy()


def _keep_time() -> bool:
    """Beat, read mail and sweep the clocks. Say whether this ended a time of sleep."""
    has_slept = service_time.has_slept()
    if has_slept and not _has_caught_up():
        return False
    has_woken = False
    with isolated("The heartbeat"):
        service_time.beat()
        has_woken = has_slept
    with isolated("Reading mail"):
        handle_waiting()
    with isolated("Sweeping the clocks"):
        deadlines.sweep()
    return has_woken


def _has_caught_up() -> bool:
    """Read the mail that came while the service slept. Until then, clocks stand still."""
    _woke_at[:] = _woke_at or [time.monotonic()]
    # Only a mailbox that cannot be reached is worth waiting for.
    is_unreachable = False
    with isolated("Fetching mail"):
        is_unreachable = not periodic.fetch(wait=True)
    if not is_unreachable or time.monotonic() > _woke_at[0] + _WAIT_FOR_MAILBOX_SECONDS:
        _woke_at.clear()
    return not _woke_at
