"""Celery's scheduler, which here sends a periodic task only when it has work."""

import logging
import time
from typing import Any

from celery import beat
from django.db import connection

from games.common.due_work import has_work
from games.common.failures import cause_of, is_database_outage

log = logging.getLogger(__name__)

# A task is sent this often even with no work, so a row that no query names is late, and not lost.
LONGEST_REST_SECONDS = 60


class Scheduler(beat.Scheduler):
    """Skips the tasks that have no work, and logs one line when the broker is down."""

    def __init__(self, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self._rests_until: dict[str, float] = {}
        self._started = time.monotonic()
        self._looked_at = 0.0

    def tick(self, *arguments: Any, **more: Any) -> float:
        """Apply the entries whose interval has come round, and return the time until the next.

        Celery's own lets the entries drift apart, and wakes twice for each. These keep in step.
        """
        intervals: dict[str, float] = {
            name: entry["schedule"] for name, entry in self.app.conf.beat_schedule.items()
        }
        before, now = self._looked_at, time.monotonic() - self._started
        self._looked_at = now
        for name, seconds in intervals.items():
            if now // seconds > before // seconds:
                self.apply_entry(self.schedule[name], self.producer)
        next_at = min((now // seconds + 1) * seconds for seconds in intervals.values())
        return self._started + next_at - time.monotonic()

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        now = time.monotonic()
        if now < self._rests_until.get(entry.task, now) and not _may_have_work(entry.task):
            return
        try:
            self.apply_async(entry, producer=producer, advance=False)
            self._rests_until[entry.task] = now + LONGEST_REST_SECONDS
        except beat.SchedulingError as error:
            log.warning("%s cannot be sent: %s", entry.task, cause_of(error.__context__ or error))


def _may_have_work(task: str) -> bool:
    try:
        return has_work(task)
    except Exception as error:
        # The task will report an outage itself.
        if not is_database_outage(error):
            log.exception("The check for %s's work has failed.", task)
        connection.close()
        return True
