"""Telling whether a player is at a match, so that live play causes no push.

A match's page reports when it is shown, touched and hidden. A move counts too, since programs and
pages with scripts off report nothing.
"""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine.contract.events import MovePlayed
from games.engine.match.event_stream import read_event
from games.matches.store import event_store
from games.notices import timing
from games.notices.push.models import Push, Visit
from games.notices.recipient import Recipient

# Time for a page that is just opening to report.
_GRACE = timedelta(seconds=5)
# A page that is in use reports at least this often.
_BETWEEN_REPORTS = timedelta(seconds=30)
_RECENT_EVENTS = 100


def record(player: Player, match_id: str, *, was_used: bool, has_left: bool) -> None:
    """Store a page's report. A page that only stood open does not count as seen."""
    now = timezone.now()
    left_at = now if has_left else None
    if was_used:
        Visit.objects.bulk_create(
            [Visit(player=player, match_id=match_id, seen_at=now, left_at=left_at)],
            update_conflicts=True,
            update_fields=["seen_at", "left_at"],
            unique_fields=["player", "match"],
        )
    else:
        _visit(player.pk, match_id).update(left_at=left_at)


def has_seen(player: int | None, match_id: str, *, since: datetime) -> bool:
    """Say whether a player has used a match's page since a moment."""
    return _visit(player, match_id).filter(seen_at__gt=since).exists()


def had_left(recipient: Recipient) -> bool:
    """Say whether a player left the page after their last move, and before the match changed."""
    stored = recipient.stored
    left = _visit(recipient.player_id, stored.id).filter(left_at__lt=stored.updated_at)
    acted_at = _last_action(recipient)
    return (left.filter(left_at__gte=acted_at) if acted_at else left).exists()


def away_from(push: Push, recipient: Recipient) -> datetime:
    """The moment from which a player counts as away from a match. It may be past.

    One who had left before the match changed is away at once. Anyone else may be thinking, and has
    the usual delay from their last sign of life.
    """
    soonest = recipient.stored.updated_at + min(_GRACE, timing.delay())
    visit = _visit(recipient.player_id, recipient.stored.id).first()
    signs = filter(None, (visit.seen_at if visit else None, _last_action(recipient)))
    # Bots answer within seconds, and would call back anyone who glanced at another app.
    has_company = len(recipient.stored.players) > 1
    if (active_at := max(signs, default=None)) is None or (has_company and had_left(recipient)):
        return soonest
    when = active_at + timing.delay()
    if push.latest_at:
        # A quick clock shortens the wait, though not for someone who is using the page just now.
        when = min(when, max(push.latest_at, active_at + _BETWEEN_REPORTS))
    return max(when, soonest)


def _visit(player: int | None, match_id: str) -> QuerySet[Visit]:
    return Visit.objects.filter(player=player or 0, match=match_id)


def _last_action(recipient: Recipient) -> datetime | None:
    """When a player last chose a move, if that was lately, or else when they set the match up."""
    stored = recipient.stored
    recent = event_store.entries(stored.id, after=stored.state.version - _RECENT_EVENTS)
    for entry in reversed(recent):
        if entry.seat in stored.state.seats_of(recipient.player_id):
            event = read_event(stored.title, entry)
            if isinstance(event, MovePlayed) and not (event.forced or event.planned):
                return datetime.fromisoformat(entry.at)
    return stored.created_at if stored.state.creator == recipient.player_id else None
