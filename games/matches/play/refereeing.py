"""What an organiser or staff can do to a match. Whoever calls these has checked the right to."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.contract.events import (
    CancelReason,
    Clock,
    FinishReason,
    MatchAdjudicated,
    MatchCancelled,
    MatchFinished,
    Seat,
)
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle, Outcome
from games.engine.contract.variants import STANDARD_VARIANT, Variant
from games.engine.match import leaving, setup, timekeeping
from games.engine.match.draft import MatchDraft
from games.engine.match.timekeeping import SECOND, TimeUsed, Timing
from games.engine.refusals import Conflict
from games.matches.store import service_time, write_path
from games.matches.store.stored_match import StoredMatch


def start_match(
    title: AnyTitle,
    seats: Sequence[Seat],
    *,
    tournament: int,
    variant: Variant = STANDARD_VARIANT,
    clock: Clock | None,
    holiday_left: Sequence[int],
    round_ends: int | None,
) -> StoredMatch:
    """Start a tournament's match at once. People on two sides of a built-in variant are rated."""
    sides = {title.rules.side_of(number) for number, seat in enumerate(seats) if seat.player}
    secret = secrets.token_bytes(32)
    draft = setup.create(
        title,
        seats,
        {},
        secret,
        clock=clock,
        rated=variant.is_built_in and len(sides) > 1,
        tournament=tournament,
        variant=variant,
    )
    setup.start(draft)
    now = service_time.now().now
    # A table that is overdue already is handed over by the next sweep.
    round_ends = None if round_ends is None else max(round_ends, now)
    tally = TimeUsed(now, (0,) * len(seats), tuple(holiday_left))
    return write_path.create(draft, timing=Timing(tally=tally, round_ends=round_ends))


def adjudicate(match_id: str) -> None:
    """Have stand-ins play a match to its end, unless it has ended."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if draft.state.status == MatchStatus.ACTIVE and not draft.state.is_adjudicated:
            draft.record(MatchAdjudicated())
            draft.play_forced()

    write_path.change(match_id, act)


def end_by_ruling(match_id: str, outcome: Outcome) -> None:
    """End a match with a given result, unless it has ended."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if draft.state.status == MatchStatus.ACTIVE:
            draft.record(MatchFinished(FinishReason.RULED, outcome.winners, outcome.places))

    write_path.change(match_id, act)


def resign_seat(match_id: str, seat: int) -> None:
    """Resign a seat, a bot's too, unless it or the match is past that."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if draft.state.status == MatchStatus.ACTIVE and seat not in draft.state.resigned:
            leaving.resign(draft, seat)
            draft.play_forced()

    write_path.change(match_id, act)


def call_off(match_id: str, staff: int) -> None:
    """Cancel any match, as staff who are not playing in it. Raises `Conflict`."""

    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if draft.state.is_over:
            raise Conflict("not_active", f"The match is already {draft.state.status}.")
        if draft.state.seats_of(staff):
            raise Conflict("own_match", "You are playing in this match, so someone else must.")
        draft.record(MatchCancelled(CancelReason.STAFF))

    write_path.change(match_id, act)


def extend_clocks(match_id: str, seconds: int, round_ends: int | None) -> None:
    """Give more time to whoever a match waits on, and note when its round now ends."""

    def extended(stored: StoredMatch) -> Timing:
        timing = replace(stored.timing, round_ends=round_ends)
        return timekeeping.extend(stored.state.clock, timing, seconds * SECOND, stored.moment.now)

    write_path.change_timing(match_id, extended)
