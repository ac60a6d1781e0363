"""Service time: the wall clock, less all the time that the service was down or asleep.

Clocks run on it, so waking after a week changes one row and leaves every deadline as far off as it
was. Times are in milliseconds.
"""

import threading
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import BigIntegerField, F
from django.utils import timezone

from games.common.database import without_sync
from games.common.due_work import CurrentValue
from games.common.prepared_sql import execute
from games.matches.models import Uptime

# A longer silence between two heartbeats means that the service was not running.
LONGEST_GAP = 4_000
_EPOCH, _MILLISECOND = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)

_has_beaten = threading.Event()


class Moment(NamedTuple):
    """The service time now, and how far it lags the wall clock."""

    now: int
    lag: int

    def on_the_wall(self, time: int) -> datetime:
        return _EPOCH + (time + self.lag) * _MILLISECOND

    def in_service(self, time: datetime) -> int:
        return _milliseconds(time) - self.lag


def moment(seen_at: int | None, lost: int | None) -> Moment:
    """Tell the time by the heartbeat's row. While the heartbeat is missing, time stands still."""
    wall = _milliseconds(timezone.now())
    gap = wall - (seen_at or wall)
    lag = (lost or 0) + (gap if abs(gap) > LONGEST_GAP else 0)
    return Moment(wall - lag, lag)


def now() -> Moment:
    rows = execute("SELECT seen_at, lost FROM matches_uptime", ()).fetchall()
    return moment(*rows[0] if rows else (None, None))


SERVICE_NOW = CurrentValue(lambda: now().now, BigIntegerField())


def silence() -> int | None:
    """The time since the last heartbeat, if there has been one."""
    seen_at = Uptime.objects.values_list("seen_at", flat=True).first()
    return None if seen_at is None else abs(_milliseconds(timezone.now()) - seen_at)


def has_slept() -> bool:
    """Say whether the next heartbeat will end a gap, as a process's first always does."""
    return _is_gap(Uptime.objects.values_list("seen_at", flat=True).first())


def beat() -> None:
    """Note that the service is awake, and write off any time since it last was."""
    wall = _milliseconds(timezone.now())
    row, _ = Uptime.objects.get_or_create(id=1, defaults={"seen_at": wall, "lost": 0})
    lost = wall - row.seen_at if _is_gap(row.seen_at) else 0
    # Of two workers that wake together, only one writes the gap off.
    Uptime.objects.filter(id=1, seen_at=row.seen_at).update(seen_at=wall, lost=F("lost") + lost)
    _has_beaten.set()


def beat_unless_slept() -> bool:
    """Note that the service is still awake. If that would end a gap, do nothing and say False."""
    if not _has_beaten.is_set():
        return False
    wall = _milliseconds(timezone.now())
    sql = "UPDATE matches_uptime SET seen_at = %s WHERE seen_at BETWEEN %s AND %s"
    # If a power cut loses the last of these, the clocks only get those seconds back.
    with without_sync():
        return bool(execute(sql, (wall, wall - LONGEST_GAP, wall + LONGEST_GAP)).rowcount)


def _is_gap(seen_at: int | None) -> bool:
    wall = _milliseconds(timezone.now())
    return not _has_beaten.is_set() or abs(wall - (seen_at or wall)) > LONGEST_GAP


def _milliseconds(time: datetime) -> int:
    return (time - _EPOCH) // _MILLISECOND
