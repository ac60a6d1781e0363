"""Sending queued HTTP requests, without ever waiting for a server. Push and webhooks share this.

Each request runs on a thread of its own, which does not use the database. A pass starts requests,
and a later pass records how they ended.
"""

import threading
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from games.common.due_work import NOW, Time
from games.common.failures import isolated
from games.common.guarded_http import Answer
from games.common.pacing import paced
from games.notices import timing
from games.notices.channels import Contact
from games.notices.models import Destination, QueuedRequest

# Requests in progress. One slow service, or one player's destinations, cannot take them all.
MAX_AT_ONCE, MAX_TO_ONE_SERVICE, MAX_FOR_ONE_PLAYER = 64, 24, 3
LEASE = timedelta(minutes=1)
_ROWS_A_PASS = 100
_LONGEST_RETRY_SECONDS = 86_400

Row = TypeVar("Row", bound=QueuedRequest)


@dataclass
class Attempt(Generic[Row]):
    """One try at a queued request. `answer` raises what `guarded_http.post` did."""

    row: Row
    started_at: datetime
    answer: Future[Answer] = field(default_factory=Future)


class Sender(ABC, Generic[Row]):
    """One process's requests in progress, for one queue."""

    # What a row is called, in the log.
    noun: str
    model: type[Row]
    # The name of the row's foreign key to its `Destination`.
    destination_field: str

    def __init__(self) -> None:
        self.attempts: list[Attempt[Row]] = []
        self._passing = threading.Lock()

    @abstractmethod
    def process(self, row: Row) -> None:
        """Drop, `postpone` or `start` a row that this worker has claimed."""

    @abstractmethod
    def record(self, attempt: Attempt[Row]) -> None:
        """Store how an attempt ended, and give up the claim on its row."""

    def due(self, now: Time) -> QuerySet[Row]:
        """Select the rows that may be tried now."""
        return self.model._default_manager.filter(due_at__lte=now)

    def due_work(self) -> list[QuerySet[Row]]:
        """The queries for `register_due_work`: rows to try, and those with an answer to record."""
        claimed = self.model._default_manager.filter(due_at__isnull=False, is_claimed=True)
        return [self.due(NOW), claimed]

    def send_due(self) -> None:
        """Record the requests that have ended, and start new ones. It returns without waiting."""
        if not self._passing.acquire(blocking=False):
            return
        try:
            for attempt in paced([one for one in self.attempts if one.answer.done()]):
                self.attempts.remove(attempt)
                with isolated(f"Recording a {self.noun}"):
                    self.record(attempt)
            for row in paced(self._next_rows()):
                if self._has_room_for(row) and self._claim(row):
                    with isolated(f"Sending a {self.noun}"):
                        self.process(row)
        finally:
            self._passing.release()

    def postpone(self, row: Row, ready_at: datetime, contact: Contact) -> bool:
        """Put a row off until it is ready and quiet hours are over. Say whether that was needed."""
        player = self._destination(row).player
        when = max(ready_at, timing.release_time(ready_at, row.latest_at, player, contact))
        if is_early := when > timezone.now():
            row.as_query().update(due_at=when, is_claimed=False)
        return is_early

    def start(self, row: Row, post: Callable[[], Answer]) -> None:
        """Run `post` on a thread of its own. It must not use the database."""
        attempt = Attempt(row, timezone.now())

        def send() -> None:
            try:
                attempt.answer.set_result(post())
            except Exception as error:
                attempt.answer.set_exception(error)

        # A daemon, so that the process can end while a service is silent.
        threading.Thread(target=send, name=self.noun, daemon=True).start()
        self.attempts.append(attempt)

    def _next_rows(self) -> list[Row]:
        """The due rows, first tries first, less those that would only wait for a full service."""
        # Most passes find nothing, and the full query takes long to build.
        if not Sender.due(self, timezone.now()).exists():
            return []
        (services, players), to = self._load(), self.destination_field
        full = [one for one, count in services.items() if count >= MAX_TO_ONE_SERVICE]
        busy = [one for one, count in players.items() if count >= MAX_FOR_ONE_PLAYER]
        due = self.due(timezone.now()).exclude(**{f"{to}__service__in": full})
        due = due.exclude(**{f"{to}__player__in": busy}).select_related(f"{to}__player")
        return list(due.order_by("failures", "due_at", "id")[:_ROWS_A_PASS])

    def _load(self) -> tuple[Counter[str], Counter[int]]:
        in_use = [self._destination(attempt.row) for attempt in self.attempts]
        return Counter(one.service for one in in_use), Counter(one.player.pk for one in in_use)

    def _has_room_for(self, row: Row) -> bool:
        (services, players), destination = self._load(), self._destination(row)
        # Half of the room is kept for requests that are likely to be taken.
        is_doubtful = row.failures or destination.error
        return (
            len(self.attempts) < (MAX_AT_ONCE // 2 if is_doubtful else MAX_AT_ONCE)
            and services[destination.service] < MAX_TO_ONE_SERVICE
            and players[destination.player.pk] < MAX_FOR_ONE_PLAYER
        )

    def _claim(self, row: Row) -> bool:
        unchanged = row.as_query().filter(due_at=row.due_at)
        return bool(unchanged.update(due_at=timezone.now() + LEASE, is_claimed=True))

    def _destination(self, row: Row) -> Destination:
        destination: Destination = getattr(row, self.destination_field)
        return destination


def retry_wait(failures: int, schedule: Sequence[float], retry_after: float) -> timedelta | None:
    """How long to wait after so many failures, or None if the schedule of seconds is used up."""
    if failures > len(schedule):
        return None
    return timedelta(seconds=min(max(retry_after, schedule[failures - 1]), _LONGEST_RETRY_SECONDS))
