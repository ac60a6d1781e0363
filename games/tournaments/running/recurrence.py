"""The calendar of a series. Dates are counted in local time, so the time of day never shifts."""

from datetime import UTC, datetime
from itertools import count
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from games.tournaments.models import Tournament

_PERIODS: dict[str, relativedelta] = {
    Tournament.Repeat.DAILY: relativedelta(days=1),
    Tournament.Repeat.WEEKLY: relativedelta(weeks=1),
    Tournament.Repeat.FORTNIGHTLY: relativedelta(weeks=2),
    Tournament.Repeat.MONTHLY: relativedelta(months=1),
}


def next_start(first: datetime, repeat: str, zone: str, *, after: datetime) -> datetime:
    """Return a series' earliest start that is later than `after`."""
    local = first.astimezone(ZoneInfo(zone))
    starts = ((local + _PERIODS[repeat] * number).astimezone(UTC) for number in count(1))
    return next(start for start in starts if start > after)


def moved_with(moment: datetime, old: datetime, new: datetime, zone: str) -> datetime:
    """Return what is as long before `new`, by the local clock, as `moment` was before `old`."""
    here = ZoneInfo(zone)
    lead = old.astimezone(here) - moment.astimezone(here)
    return (new.astimezone(here) - lead).astimezone(UTC)
