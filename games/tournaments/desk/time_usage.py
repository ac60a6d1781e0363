"""How a table's seats have used their time."""

from collections import Counter
from typing import Any

from games.engine.match.state import waiting_on
from games.engine.match.timekeeping import SECOND, tally_at
from games.engine.words.english import span
from games.matches.models import Event
from games.matches.reading.for_viewer import deadline_of
from games.matches.store import event_store
from games.tournaments.reading.results import Results, TableResult


def seats_at(result: TableResult, results: Results) -> dict[str, Any]:
    """Nothing here is more than a spectator could have noted."""
    if result.match_id is None:
        return {"seats": []}
    stored = event_store.read(result.match_id)
    state, now = stored.state, stored.moment.now
    tally, awaited = tally_at(stored.timing, now), waiting_on(stored.title, state)
    time_outs = Event.objects.filter(match_id=stored.id, type="turn.timed-out")
    missed = Counter(time_outs.filter(data__contains="true").values_list("seat", flat=True))
    seats = []
    for seat, entrant in enumerate(result.seats):
        wait = stored.timing.running(seat)
        seats.append(
            {
                "name": results.name_of(entrant),
                "is_awaited": seat in awaited,
                "waited": span(wait.spent_at(now) / SECOND) if wait else "",
                "deadline": deadline_of(stored, seat),
                "away_until": stored.away_until(seat),
                "used": span(tally.used[seat] / SECOND)
                if tally and tally.used[seat] >= SECOND
                else "",
                "missed": missed[seat],
                "has_resigned": seat in state.resigned,
                "place": result.outcome.places[seat] if result.outcome else None,
            }
        )
    return {"seats": seats, "is_adjudicated": state.is_adjudicated}
