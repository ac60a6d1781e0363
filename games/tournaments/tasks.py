"""The sweep of tournaments and ratings. It is safe to lose, and safe to run twice."""

import logging
import threading
import time
from collections.abc import Callable, Iterator

from celery import shared_task
from django.db import InterfaceError, OperationalError

from games.common.pacing import paced
from games.matches.live import wakeups
from games.tournaments.jobs import runner, scheduling
from games.tournaments.ratings import updating
from games.tournaments.running import job_queue

log = logging.getLogger(__name__)

# After this long, a thread goes back to look for deadlines and rounds that have ended.
_SPELL_SECONDS = 2

# Each bounds the threads that tournaments take from mail and clocks. A draw takes seconds, so two
# can run at once, and neither holds up the short steps of other tournaments.
_rating, _stepping, _drawing = threading.Semaphore(), threading.Semaphore(), threading.Semaphore(2)


@shared_task(name=job_queue.SWEEP)
def sweep() -> None:
    _if_free(_stepping, scheduling.add_due_jobs)
    _if_free(_stepping, lambda: _share_time(drawing=False))
    _if_free(_drawing, lambda: _share_time(drawing=True))
    _if_free(_rating, updating.catch_up)


def _if_free(threads: threading.Semaphore, work: Callable[[], None]) -> None:
    if threads.acquire(blocking=False):
        try:
            work()
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            log.exception("A part of the tournaments' sweep has failed.")
        finally:
            threads.release()


def _share_time(*, drawing: bool) -> None:
    """Give each tournament one step in turn, until none has work or the spell is up."""
    for number in paced(_turns(drawing=drawing)):
        runner.run_step(number)


def _turns(*, drawing: bool) -> Iterator[int]:
    until = time.monotonic() + _SPELL_SECONDS
    while due := runner.due_jobs(drawing=drawing):
        yield from due
        if time.monotonic() > until:
            wakeups.nudge_task(job_queue.SWEEP)
            return
