"""The sweep of the clocks: reminders, time-outs, and matches that never filled."""

import logging

from django.db.models import Q

from games.common.failures import is_database_outage
from games.common.pacing import paced
from games.engine.contract.events import CancelReason, MatchCancelled
from games.engine.contract.statuses import MatchStatus
from games.engine.match import leaving
from games.engine.match.draft import MatchDraft
from games.engine.match.timekeeping import SECOND, out_of_time, remind
from games.matches.models import Match
from games.matches.store import service_time, write_path
from games.matches.store.stored_match import StoredMatch

log = logging.getLogger(__name__)

_SWEEP_SIZE = 200
_RETRY_BROKEN_AFTER = 60 * SECOND


def sweep() -> int:
    """Act on the clocks that are due, the longest due first, and count them."""
    now = service_time.now().now
    is_due = Q(clock_due__lte=now)
    due = Match.objects.filter(is_due).order_by("clock_due")
    match_ids = list(due.values_list("id", flat=True)[:_SWEEP_SIZE])
    for match_id in paced(match_ids):
        try:
            check_clocks(match_id)
        # A fault in one match's title must not crowd the others out of the sweep.
        except Exception as error:
            if is_database_outage(error):
                raise
            log.exception("The clock of match %s cannot be kept.", match_id)
            write_path.touch(match_id, only_if=is_due, clock_due=now + _RETRY_BROKEN_AFTER)
    return len(match_ids)


def check_clocks(match_id: str) -> None:
    """Apply any time-out, lapse or reminder that is due in one match."""
    stored = write_path.change(match_id, _end_what_is_overdue)
    timing, now = stored.timing, stored.moment.now
    if stored.state.status == MatchStatus.ACTIVE and timing.due and timing.due <= now:
        later = remind(stored.state.clock, timing, now)
        # If a move gets in first, it sets the clocks itself.
        write_path.set_timing(stored, later, is_news=later.waits != timing.waits)


def _end_what_is_overdue(stored: StoredMatch, draft: MatchDraft) -> None:
    timing, now = stored.timing, stored.moment.now
    if stored.state.status == MatchStatus.OPEN and timing.due and timing.due <= now:
        draft.record(MatchCancelled(CancelReason.LAPSED))
    for seat in out_of_time(stored.state.clock, timing, now):
        leaving.time_out(draft, seat)
        leaving.cancel_if_agreed(draft)
    if draft.events:
        draft.play_forced()
