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
    # When the match began to wait on the seat, holiday or not.
    awaited_at: int = 0
    # How many of its reminders were for a deadline that has since been put off.
    outdated_reminders: int = 0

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
    # When its tournament hands it to stand-ins. Only the tournament acts on that.
    round_ends: int | None = None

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
    """When a seat that is waited on must have moved: its own time is up, or else its round is."""
    is_cut_short = round_ends_first(clock, timing, seat)
    return timing.round_ends if is_cut_short else _own_deadline(clock, timing, seat)


def round_ends_first(clock: Clock | None, timing: Timing, seat: int) -> bool:
    """Say whether a seat is waited on, and its round will end before its own time does."""
    if timing.round_ends is None or timing.running(seat) is None:
        return False
    own = _own_deadline(clock, timing, seat)
    return own is None or timing.round_ends <= own


def half_time(clock: Clock | None, timing: Timing, seat: int) -> int | None:
    """When half of a seat's turn is gone, or half of its time to the round's end, if sooner."""
    if (wait := timing.running(seat)) is None:
        return None
    halves = [wait.reaches(clock.turn_seconds * SECOND // 2) if clock else None]
    if timing.round_ends is not None:
        halves.append((wait.awaited_at + timing.round_ends) // 2)
    return min(filter(None, halves), default=None)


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
            awaited_at = now if wait.since is None else wait.awaited_at
            waits.append(
                replace(wait, spent=wait.spent_at(now), since=since, awaited_at=awaited_at)
            )
    banks = dict(timing.banks_spent)
    for ended in earlier.values():
        if state.clock and (over := ended.spent_at(now) - state.clock.turn_seconds * SECOND) > 0:
            banks[ended.seat] = banks.get(ended.seat, 0) + over
    # An earlier look does no harm, and spares the database an index entry for each move.
    planned = timing.due if timing.due and timing.due > now else None
    return _scheduled(
        state.clock, Timing(planned, tuple(waits), banks, tally, timing.round_ends), now
    )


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


def extend(clock: Clock | None, timing: Timing, extra: int, now: int) -> Timing:
    """Add time to the bank of each seat that is waited on. What was spent stays spent."""
    banks = {
        wait.seat: clock.bank_seconds * SECOND - bank_left(clock, timing, wait.seat) - extra
        for wait in timing.waits
        if clock and wait.since is not None
    }
    return _scheduled(clock, replace(timing, banks_spent=timing.banks_spent | banks), now)


def remind(clock: Clock | None, timing: Timing, now: int) -> Timing:
    """Count the reminders that have come due. Several that are due at once are sent as one."""

    def reminded(wait: SeatTimer) -> SeatTimer:
        passed = sum(time <= now for time in _reminder_times(clock, timing, wait, now))
        return replace(wait, reminders=max(wait.reminders, wait.outdated_reminders + passed))

    waits = tuple(map(reminded, timing.waits))
    return _scheduled(clock, replace(timing, due=None, waits=waits), now)


def out_of_time(clock: Clock | None, timing: Timing, now: int) -> list[int]:
    """The seats whose own time is up."""
    ends = ((wait.seat, _own_deadline(clock, timing, wait.seat)) for wait in timing.waits)
    return [seat for seat, end in ends if end is not None and end <= now]


def _own_deadline(clock: Clock | None, timing: Timing, seat: int) -> int | None:
    wait = timing.running(seat)
    return wait.reaches(_allowance(clock, timing, seat)) if clock and wait else None


def _allowance(clock: Clock, timing: Timing, seat: int) -> int:
    return clock.turn_seconds * SECOND + bank_left(clock, timing, seat)


def _half_and_nine_tenths(whole: int) -> tuple[int, int]:
    return whole // 2, whole - whole // 10


def _reminder_times(clock: Clock | None, timing: Timing, wait: SeatTimer, now: int) -> list[int]:
    """When a wait's reminders fall due, in order. None is still to come while others answer."""
    marks = _REMINDERS_WITH_NO_CLOCK
    if clock:
        marks = _half_and_nine_tenths(_allowance(clock, timing, wait.seat))
    # One that was due before a holiday has not become due after it.
    own = [now if mark <= wait.spent_at(now) else wait.reaches(mark) for mark in marks]
    times = [time for time in own if time is not None]
    if timing.round_ends is None or not round_ends_first(clock, timing, wait.seat):
        return times
    whole = timing.round_ends - wait.awaited_at
    half, last = (wait.awaited_at + mark for mark in _half_and_nine_tenths(whole))
    # A long round must not cost a match with no clock its usual reminders.
    usual = [] if clock else [t for t, m in zip(times, marks, strict=True) if m < whole // 2]
    return sorted([*usual, half, last])


def _scheduled(clock: Clock | None, timing: Timing, now: int) -> Timing:
    """Set when to look next. A deadline that has been put off gets its reminders again."""
    times, waits = [timing.due], list(timing.waits)
    for index, wait in enumerate(waits):
        if wait.since is None:
            continue
        reminders = _reminder_times(clock, timing, wait, now)
        sent = min(wait.reminders - wait.outdated_reminders, sum(at <= now for at in reminders))
        waits[index] = replace(wait, outdated_reminders=wait.reminders - sent)
        times += [*reminders[sent:][:1], _own_deadline(clock, timing, wait.seat)]
        # Nothing is done then, but a player's matches are put in order by `due`.
        if timing.round_ends and timing.round_ends > now:
            times.append(timing.round_ends)
    return replace(timing, due=min(filter(None, times), default=None), waits=tuple(waits))
