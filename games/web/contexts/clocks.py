"""What the match page shows of clocks, standing orders and turns sent ahead."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypedDict

from games.engine.contract.plans import NO_PLAN, StandingOrder
from games.engine.contract.statuses import MatchStatus
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.match.timekeeping import DAY, SECOND, bank_left, deadline, holidays_pause
from games.engine.words.english import duration
from games.matches.play import planning
from games.matches.reading.for_viewer import deadline_of, lapse_of
from games.matches.reading.round_end import is_round_deadline
from games.matches.store.stored_match import StoredMatch


@dataclass(frozen=True, kw_only=True)
class SeatTime:
    """What everyone may know of one seat's time. `bank` is in words."""

    deadline: datetime | None
    # Whether that is the end of a tournament's round, and not of the seat's own time.
    ends_round: bool
    seconds_left: float
    bank: str
    misses: int
    away_until: datetime | None
    most_misses: int = MISSES_THAT_RESIGN

    @property
    def is_round_closing(self) -> bool:
        """Whether the round ends within a day. The bar then has room for nothing else."""
        return self.ends_round and self.seconds_left * SECOND < DAY

    @property
    def left_in_brief(self) -> str:
        """Return `2d 5h`, `5h 10m` or `9:58`, as clocks.js goes on to write it."""
        minutes, seconds = divmod(max(0, round(self.seconds_left)), 60)
        hours, minutes = divmod(minutes, 60)
        if hours >= 24:
            return f"{hours // 24}d {hours % 24}h"
        return f"{hours}h {minutes}m" if hours else f"{minutes}:{seconds:02}"


class OrderForm(NamedTuple):
    """A standing order, with the choice that the viewer has made."""

    name: str
    order: StandingOrder[Any]
    chosen: str


class ClocksContext(TypedDict):
    """All but `lapses_at` is empty unless the viewer is playing."""

    lapses_at: datetime | None
    own_time: SeatTime | None
    can_go_away: bool
    orders: list[OrderForm]
    ahead: planning.Ahead | None


def seat_time(stored: StoredMatch, seat: int) -> SeatTime | None:
    """Return a seat's time, or None unless a person is playing it now."""
    state, clock, until = stored.state, stored.state.clock, deadline_of(stored, seat)
    if state.status != MatchStatus.ACTIVE or state.seats[seat].bot or seat in state.resigned:
        return None
    left = (stored.moment.in_service(until) - stored.moment.now) / SECOND if until else 0
    bank = ""
    if clock and clock.bank_seconds:
        bank = duration(bank_left(clock, stored.timing, seat) / SECOND)
    return SeatTime(
        deadline=until,
        ends_round=is_round_deadline(stored, seat),
        seconds_left=left,
        bank=bank,
        misses=state.misses[seat],
        away_until=stored.away_until(seat) if holidays_pause(clock) else None,
    )


def clocks_context(stored: StoredMatch, player: int | None, seat: int | None) -> ClocksContext:
    """Describe when an open match lapses, and the viewer's own time and plans."""
    state, orders = stored.state, stored.title.rules.orders
    context = ClocksContext(
        lapses_at=lapse_of(stored),
        own_time=None,
        can_go_away=False,
        orders=[],
        ahead=None,
    )
    is_active = state.status == MatchStatus.ACTIVE
    if player is None or seat is None or not is_active or seat in state.resigned:
        return context
    chosen = planning.orders_of(stored, player)
    return {
        **context,
        "own_time": seat_time(stored, seat),
        "can_go_away": bool(state.clock and holidays_pause(state.clock)),
        "orders": [OrderForm(n, o, chosen[n]) for n, o in orders.items() if o.concerns(seat)],
        "ahead": planning.ahead_of(stored, player),
    }


def eventless_state(stored: StoredMatch, player: int | None) -> str:
    """Return, as text to compare, what can change with no event: deadlines, holidays and plans.

    Only the viewer's own plan is included, since the others are secret.
    """
    seats = range(len(stored.state.seats))
    clock, timing = stored.state.clock, stored.timing
    # In service time, which a restart does not move.
    times = [timing.round_ends, *(deadline(clock, timing, seat) for seat in seats)]
    return repr(
        (times, list(map(stored.away_until, seats)), stored.plans.get(player or 0, NO_PLAN))
    )
