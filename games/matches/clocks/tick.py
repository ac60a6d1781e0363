"""The tick, which runs the clocks, with other apps' steps before and after them.

An app registers a step in its `tasks.py`, and the rows that it acts on in its `due_work.py`. The
tick runs every second while there are any. A step that fails is logged, and stops no other.
"""

import threading
import time
from collections.abc import Callable

from games.common.failures import isolated
from games.common.hooks import Hook
from games.common.housekeeping import run_housekeeping
from games.matches.clocks import deadlines
from games.matches.store import service_time

# Fetches moves that were sent while the service was down. Returns False to be tried again.
on_waking: Hook[Callable[[], bool]] = Hook("tasks")
# Plays moves that have arrived, so that none of them loses on time. It must be quick.
before_clocks: Hook[Callable[[], object]] = Hook("tasks")
# Work that may be slow. The next tick does not wait for it, so it may overlap with itself.
after_clocks: Hook[Callable[[], object]] = Hook("tasks")

# On waking, the network may be slower to come up than we are.
_LONGEST_CATCH_UP_SECONDS = 120

_running_clocks = threading.Lock()
_woke_at: list[float] = []


def tick() -> None:
    """Run the clocks, unless another thread is doing so, and then the steps after them."""
    has_woken = False
    if _running_clocks.acquire(blocking=False):
        try:
            with isolated("Keeping time"):
                has_woken = _run_clocks()
        finally:
            _running_clocks.release()
    _run_steps(after_clocks)
    # The scheduler starts its hour again with each run, which may never last that long.
    # This is outside the lock, so the next ticks keep time meanwhile.
    if has_woken:
        run_housekeeping()


def heartbeat() -> None:
    """Keep service time running while no tick has work. After a gap, run a whole tick."""
    # A tick writes its own heartbeat, and time must stand still if one is stuck.
    if not _running_clocks.locked() and not service_time.beat_unless_slept():
        tick()


def _run_clocks() -> bool:
    """Write the heartbeat and act on deadlines. Return whether the service has just woken."""
    has_slept = service_time.has_slept()
    if has_slept and not _has_caught_up():
        return False
    has_woken = False
    with isolated("The heartbeat"):
        service_time.beat()
        has_woken = has_slept
    _run_steps(before_clocks)
    with isolated("Sweeping the clocks"):
        deadlines.sweep()
    return has_woken


def _has_caught_up() -> bool:
    """Run the steps for waking. Clocks stand still until all are done, or the time is up."""
    _woke_at[:] = _woke_at or [time.monotonic()]
    must_wait = False
    # A step that raises is not waited for, since it would probably raise again.
    for name, step in on_waking:
        with isolated(name):
            must_wait |= not step()
    if not must_wait or time.monotonic() > _woke_at[0] + _LONGEST_CATCH_UP_SECONDS:
        _woke_at.clear()
    return not _woke_at


def _run_steps(steps: Hook[Callable[[], object]]) -> None:
    for name, step in steps:
        with isolated(name):
            step()
