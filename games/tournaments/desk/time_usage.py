"""How a table's seats have used their time."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from games.engine.match.state import waiting_on
from games.engine.match.timekeeping import SECOND, time_used_at
from games.engine.words.english import duration
from games.matches.models import Event
from games.matches.reading.for_viewer import deadline_of
from games.matches.store import event_store
from games.tournaments.reading.results import Results, TableResult


@dataclass(frozen=True, kw_only=True)
class SeatUsage:
    """One seat's time. `waited` is for the present turn, and `used` for the whole match."""

    name: str
    is_awaited: bool
    waited: str
    deadline: datetime | None
    away_until: datetime | None
    used: str
    missed: int
    has_resigned: bool
    place: int | None


class TableUsage(NamedTuple):
    seats: list[SeatUsage]
    is_adjudicated: bool


def time_usage(result: TableResult, results: Results) -> TableUsage:
    """Return how each seat has used its time. It holds nothing that a spectator cannot see."""
    if result.match_id is None:
        return TableUsage([], is_adjudicated=False)
    stored = event_store.read(result.match_id)
    state, now = stored.state, stored.moment.now
    tally, awaited = time_used_at(stored.timing, now), waiting_on(stored.title, state)
    time_outs = Event.objects.filter(match_id=stored.id, type="turn.timed-out")
    missed = Counter(time_outs.filter(data__contains="true").values_list("seat", flat=True))
    seats = []
    for seat, entrant in enumerate(result.seats):
        wait = stored.timing.running(seat)
        seats.append(
            SeatUsage(
                name=results.name_of(entrant),
                is_awaited=seat in awaited,
                waited=duration(wait.spent_at(now) / SECOND) if wait else "",
                deadline=deadline_of(stored, seat),
                away_until=stored.away_until(seat),
                used=duration(tally.used[seat] / SECOND)
                if tally and tally.used[seat] >= SECOND
                else "",
                missed=missed[seat],
                has_resigned=seat in state.resigned,
                place=result.outcome.places[seat] if result.outcome else None,
            )
        )
    return TableUsage(seats, state.is_adjudicated)
