"""What the table shows of clocks, standing orders and turns sent ahead."""

from typing import Any

from games.engine.contract.plans import NO_PLAN
from games.engine.contract.statuses import MatchStatus
from games.engine.match.timekeeping import SECOND, bank_left, holidays_pause
from games.engine.words.english import span
from games.engine.words.event_sentences import pace
from games.matches.play import planning
from games.matches.reading.for_viewer import deadline_of, lapse_of
from games.matches.store.stored_match import StoredMatch


def seat_times(stored: StoredMatch, seat: int) -> dict[str, Any]:
    """What everyone may know of one seat's time."""
    state, deadline = stored.state, deadline_of(stored, seat)
    if state.status != MatchStatus.ACTIVE or state.seats[seat].bot or seat in state.resigned:
        return {}
    has_bank = state.clock and state.clock.bank_seconds
    left = (stored.moment.in_service(deadline) - stored.moment.now) / SECOND if deadline else 0
    return {
        "deadline": deadline,
        "seconds_left": left,
        "left": span(left),
        "bank": state.clock
        and has_bank
        and span(bank_left(state.clock, stored.timing, seat) / SECOND),
        "misses": state.misses[seat],
        "away_until": holidays_pause(state.clock) and stored.away_until(seat),
    }


def context(stored: StoredMatch, player: int | None, seat: int | None) -> dict[str, Any]:
    state, title = stored.state, stored.title
    shown = {"pace": pace(state.clock), "lapses_at": lapse_of(stored)}
    if (
        player is None
        or seat is None
        or state.status != MatchStatus.ACTIVE
        or seat in state.resigned
    ):
        return shown
    chosen = planning.orders_of(stored, player)
    return shown | {
        "own_time": seat_times(stored, seat),
        "can_go_away": state.clock and holidays_pause(state.clock),
        "orders": [(n, o, chosen[n]) for n, o in title.rules.orders.items() if o.concerns(seat)],
        "ahead": planning.ahead_of(stored, player),
    }


def mark(stored: StoredMatch, player: int | None) -> str:
    """All of this that can change with no event. Only the viewer's own plan counts."""
    seats = range(len(stored.state.seats))
    # In service time, which a restart does not move.
    times = [wait.reaches(0) for wait in stored.timing.waits if stored.state.clock]
    return repr(
        (times, list(map(stored.away_until, seats)), stored.plans.get(player or 0, NO_PLAN))
    )
