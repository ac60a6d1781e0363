"""Clocks and reminders as arithmetic. Times are milliseconds, on a clock that the caller keeps."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.events import Clock
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.state import AnyState, waiting_on

SECOND = 1000
DAY = 86_400 * SECOND
LAPSE_AFTER = 14 * DAY
_REMINDERS_WITH_NO_CLOCK = (3 * DAY, 7 * DAY)


class SeatTimer(Struct, frozen=True, array_like=True):
    """Times one person's turn, or their answer in another's. It started at event `began`."""

    seat: int
    began: int
    spent: int = 0
    # When it runs from, which a holiday puts in the future. None while others answer.
    since: int | None = None
    reminders: int = 0

    def spent_at(self, now: int) -> int:
        """The time that has been spent by `now`."""
        return self.spent + (0 if self.since is None else max(0, now - self.since))

    def reaches(self, spent: int) -> int | None:
        """When this much will have been spent, unless the clock is stopped."""
        return None if self.since is None else self.since + spent - self.spent


class TimeUsed(Struct, frozen=True):
    """The time that each seat had used by `at`. Tournaments read it after the match ends."""

    at: int
    used: tuple[int, ...]
    # How much longer holidays may stop each clock.
    holiday_left: tuple[int, ...]


class Timing(Struct, frozen=True, omit_defaults=True):
    """A match's clocks. Nothing needs doing before `due`."""

    due: int | None = None
    waits: tuple[SeatTimer, ...] = ()
    banks_spent: dict[int, int] = {}
    tally: TimeUsed | None = None

    def running(self, seat: int) -> SeatTimer | None:
        """The seat's timer, if it is running."""
        return next((w for w in self.waits if w.seat == seat and w.since is not None), None)


def holidays_pause(clock: Clock | None) -> bool:
    """Say whether a holiday stops this clock. Turns of under a day are not stopped."""
    return clock is None or clock.turn_seconds * SECOND >= DAY


def bank_left(clock: Clock, timing: Timing, seat: int) -> int:
    """The seat's bank as it was when its present turn began."""
    return max(0, clock.bank_seconds * SECOND - timing.banks_spent.get(seat, 0))


def deadline(clock: Clock | None, timing: Timing, seat: int) -> int | None:
    """When the seat runs out of time, or None if no clock is running for it."""
    wait = timing.running(seat)
    return wait.reaches(_marks(clock, timing, seat)[-1]) if clock and wait else None


def advance(
    timing: Timing, title: AnyTitle, state: AnyState, now: int, away: Mapping[int, int]
) -> Timing:
    """Charge the time so far, and run the clocks that a state calls for.

    `away` says when each seat's holiday ends.
    """
    tally = time_used_at(timing, now)
    if state.status != MatchStatus.ACTIVE:
        return Timing(tally=tally) if state.is_over else Timing(timing.due or now + LAPSE_AFTER)
    holder, waiting = title.rules.turn_holder(state.position), waiting_on(title, state)
    earlier = {(wait.seat, wait.began): wait for wait in timing.waits}
    waits = []
    for seat in range(len(state.seats)):
        if (seat == holder or seat in waiting) and not state.bot_at(seat):
            began = state.turn_began if seat == holder else state.holder_last_moved
            wait = earlier.pop((seat, began), None) or SeatTimer(seat, began)
            back = away.get(seat, now) if holidays_pause(state.clock) else now
            back = min(back, now + tally.holiday_left[seat]) if tally else back
            since = max(now, back) if seat in waiting else None
            waits.append(replace(wait, spent=wait.spent_at(now), since=since))
    banks = dict(timing.banks_spent)
    for ended in earlier.values():
        if state.clock and (over := ended.spent_at(now) - state.clock.turn_seconds * SECOND) > 0:
            banks[ended.seat] = banks.get(ended.seat, 0) + over
    # An earlier look does no harm, and spares the database an index entry for each move.
    planned = timing.due if timing.due and timing.due > now else None
    return _scheduled(state.clock, Timing(planned, tuple(waits), banks, tally))


def time_used_at(timing: Timing, now: int) -> TimeUsed | None:
    """The time that each seat has used up to `now`, or None if the match does not count it."""
    if (tally := timing.tally) is None:
        return None
    used, left = list(tally.used), list(tally.holiday_left)
    for wait in timing.waits:
        if wait.since is not None:
            used[wait.seat] += wait.spent_at(now) - wait.spent
            left[wait.seat] -= max(0, min(now, wait.since) - tally.at)
    return TimeUsed(now, tuple(used), tuple(left))


def extend(clock: Clock, timing: Timing, extra: int) -> Timing:
    """Add time to the bank of each seat that is waited on. What was spent stays spent."""
    running = [wait.seat for wait in timing.waits if wait.since is not None]
    banks = {s: clock.bank_seconds * SECOND - bank_left(clock, timing, s) - extra for s in running}
    return replace(timing, banks_spent=timing.banks_spent | banks)


def remind(clock: Clock | None, timing: Timing, now: int) -> Timing:
    """Count the reminders that have come due. Several that are due at once are sent as one."""

    def reminded(wait: SeatTimer) -> SeatTimer:
        passed = sum(mark <= wait.spent_at(now) for mark in _marks(clock, timing, wait.seat)[:2])
        return replace(wait, reminders=max(wait.reminders, passed))

    return _scheduled(clock, replace(timing, due=None, waits=tuple(map(reminded, timing.waits))))


def out_of_time(clock: Clock | None, timing: Timing, now: int) -> list[int]:
    """The seats whose deadline has come."""
    ends = ((wait.seat, deadline(clock, timing, wait.seat)) for wait in timing.waits)
    return [seat for seat, end in ends if end is not None and end <= now]


def _marks(clock: Clock | None, timing: Timing, seat: int) -> tuple[int, ...]:
    """How much of a wait is spent at each of the two reminders, and at the deadline."""
    if clock is None:
        return _REMINDERS_WITH_NO_CLOCK
    whole = clock.turn_seconds * SECOND + bank_left(clock, timing, seat)
    return whole // 2, whole - whole // 10, whole


def _scheduled(clock: Clock | None, timing: Timing) -> Timing:
    times = [timing.due]
    for wait in timing.waits:
        times += map(wait.reaches, _marks(clock, timing, wait.seat)[wait.reminders :][:1])
    return replace(timing, due=min((time for time in times if time is not None), default=None))
