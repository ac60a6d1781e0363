"""The one write path: read, decide, append if nothing has changed, and wake whoever cares."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from django.db import transaction
from django.db.models import Q

from games.common.failures import isolated
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.match import covering, turns_sent_ahead
from games.engine.match.draft import MatchDraft
from games.engine.match.state import waiting_on
from games.engine.match.timekeeping import Timing
from games.engine.refusals import Conflict
from games.matches.live import wakeups
from games.matches.live.topics import inbox_topic, match_page_topic, match_topic
from games.matches.models import Match
from games.matches.store import appending, event_store
from games.matches.store.event_store import PendingAppend
from games.matches.store.stored_match import StoredMatch, queue_due

# A try is lost only to another write, so this is reached only by a match that never rests.
_MOST_TRIES = 50
_BUSY = "The match kept changing while we tried. Send the request again."

# Changes the draft, or raises a `Refusal`. It may return a receipt to keep with its events.
Change = Callable[[StoredMatch, MatchDraft], str | None]


def create(
    draft: MatchDraft,
    seat_names: Sequence[str | None] = (),
    addresses: Mapping[int, str] | None = None,
    timing: Timing | None = None,
) -> StoredMatch:
    """Store a new match."""
    stored = _wake_after_commit(
        event_store.insert(draft, seat_names, addresses, timing), nudge_bots=True
    )
    return cover_suspended(stored.id) if stored.suspended else stored


def cover_suspended(match_id: str) -> StoredMatch:
    """Hand what waits on suspended players to stand-ins now, as every change does."""
    return change(match_id, lambda stored, draft: None)


def change(match_id: str, apply: Change, *, nudge_bots: bool = True) -> StoredMatch:
    """Change a match. `apply` runs again whenever another write got in first."""
    for _ in range(_MOST_TRIES):
        stored = event_store.read(match_id)
        draft, receipt = _decide(stored, apply)
        if draft.events:
            changed = event_store.append(stored, draft, receipt)
        elif draft.plans != stored.plans:
            changed = event_store.set_plans(stored, draft.plans)
        else:
            return stored
        if changed:
            _wake_after_commit(changed, nudge_bots)
            if stored.state.status == MatchStatus.OPEN:
                _wake_offer_of(stored.id)
            return changed
    raise Conflict("busy", _BUSY)


def prepare(stored: StoredMatch, apply: Change) -> PendingAppend | None:
    """Work a change out for `commit_together`. None if it does more or less than add events."""
    draft, receipt = _decide(stored, apply)
    if stored.state.status != MatchStatus.ACTIVE or event_store.changes_seats(stored, draft):
        return None
    return event_store.prepare_append(stored, draft, receipt) if draft.events else None


def commit_together(changes: Sequence[PendingAppend]) -> list[bool]:
    """Store prepared changes in one commit, and say which were stored. Give the rest to `change`.

    One is left out if its match has changed or is locked, or has an earlier change in the list.
    """
    firsts = {pending.write.id: pending for pending in reversed(changes)}
    writes = [pending.write for pending in firsts.values()]
    stored = appending.write(writes, skip_locked=True) if writes else set()
    # They are stored by now, so their caller must hear of no failure.
    for match_id in stored:
        with isolated("Waking listeners"):
            _wake_after_commit(firsts[match_id].after, nudge_bots=True)
    return [one.write.id in stored and one is firsts[one.write.id] for one in changes]


def change_timing(match_id: str, retime: Callable[[StoredMatch], Timing]) -> None:
    """Replace a match's clocks. `retime` runs again whenever another write got in first."""
    for _ in range(_MOST_TRIES):
        stored = event_store.read(match_id)
        if set_timing(stored, retime(stored)):
            return
    raise Conflict("busy", _BUSY)


def set_timing(stored: StoredMatch, timing: Timing, *, is_news: bool = False) -> bool:
    """Replace a match's clocks, or return False if it has changed since it was read.

    With `is_news`, the followers hear of it at once.
    """
    if not event_store.set_timing(stored, timing, is_news=is_news):
        return False
    _wake_pages(stored.id)
    return True


def touch(match_id: str, *, only_if: Q | None = None, **columns: object) -> bool:
    """Set columns that do not come from a match's stream, and wake the pages that show it."""
    changed = event_store.touch(Match.objects.filter(only_if or Q(), id=match_id), **columns)
    _wake_pages(match_id)
    return bool(changed)


def _decide(stored: StoredMatch, apply: Change) -> tuple[MatchDraft, str]:
    """Make a change and what follows from it, in memory. Returns the draft and its receipt."""
    draft = stored.draft()
    receipt = apply(stored, draft)
    if stored.suspended:
        covering.cover(draft, stored.suspended)
    if draft.plans:
        turns_sent_ahead.play_due(draft)
    return draft, receipt or ""


def _wake_offer_of(rematch_id: str) -> None:
    """The page of a finished match shows who has yet to answer its rematch."""
    for match_id in list(Match.objects.filter(rematch_id=rematch_id).values_list("id", flat=True)):
        touch(match_id)


def _wake_pages(match_id: str) -> None:
    transaction.on_commit(partial(wakeups.publish, [match_page_topic(match_id)]))


def _wake_after_commit(stored: StoredMatch, nudge_bots: bool) -> StoredMatch:
    """After the commit, wake the match's listeners, the inboxes and any bot that is due."""
    state, awaited = stored.state, waiting_on(stored.title, stored.state)
    wanted = [
        seat.player
        for number, seat in enumerate(state.seats)
        if number in awaited or seat.status == SeatStatus.INVITED
    ]
    inboxes = (inbox_topic(player) for player in (*wanted, *stored.offers) if player)
    topics = [match_topic(stored.id), match_page_topic(stored.id), *inboxes]
    queue = queue_due(stored.title, state) if nudge_bots else None
    transaction.on_commit(partial(wakeups.publish, topics, queue))
    return stored
