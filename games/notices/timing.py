"""When a notice may go: the delay, the digest and quiet hours, within the time left to move."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from games.engine.match.timekeeping import half_time
from games.matches.reading.for_viewer import deadline_of
from games.notices.channels import Contact
from games.notices.recipient import Recipient

DIGEST_AT = time(8)
LONGEST_DIGEST = 100
# How long after an answer a turn that is still unfinished counts as left.
UNFINISHED_TURN_WAIT = timedelta(minutes=30)


def delay() -> timedelta:
    """How long a notice waits, so that live play sends none."""
    return timedelta(seconds=settings.SPYHOP_NOTICE_DELAY)


def ready_time(recipient: Recipient, contact: Contact) -> datetime:
    """When a new notice's delay is over. An invitation by address has none, nor has a ruling."""
    if recipient.is_offered or recipient.stored.ruling or not contact.waits_for_delay:
        return timezone.now()
    return recipient.stored.updated_at + delay()


def half_turn(recipient: Recipient) -> datetime | None:
    """When half of the recipient's time to move is gone, past which nothing holds a notice."""
    stored, seat = recipient.stored, recipient.seat
    half = None if seat is None else half_time(stored.state.clock, stored.timing, seat)
    return stored.moment.on_the_wall(half) if half else None


def halfway_to_deadline(recipient: Recipient) -> datetime | None:
    """When half of the time that is left now is gone, past which nothing holds a reminder."""
    deadline = None if recipient.seat is None else deadline_of(recipient.stored, recipient.seat)
    return deadline and halfway_to(deadline)


def halfway_to(deadline: datetime) -> datetime:
    return timezone.now() + (deadline - timezone.now()) / 2


def release_time(
    ready_at: datetime, latest_at: datetime | None, player: Player | None, contact: Contact
) -> datetime:
    """The first moment at which the digest and quiet hours let a notice go. It may be past."""
    when = ready_at
    if player:
        zone = ZoneInfo(player.time_zone)
        if contact.wants_digest:
            when = _next(DIGEST_AT, when, zone)
        soonest = max(when, timezone.now())
        is_quiet = contact.keeps_quiet_hours and _is_quiet(player, soonest.astimezone(zone).time())
        if is_quiet and player.quiet_until:
            when = _next(player.quiet_until, soonest, zone)
    return min(when, latest_at or when)


def earliest(*moments: datetime | None) -> datetime | None:
    return min(filter(None, moments), default=None)


def _is_quiet(player: Player, hour: time) -> bool:
    start, end = player.quiet_from, player.quiet_until
    if start is None or end is None:
        return False
    return start <= hour < end if start <= end else hour >= start or hour < end


def _next(hour: time, after: datetime, zone: ZoneInfo) -> datetime:
    """The next time that the player's own clock shows an hour, which it may show twice a night."""
    today = after.astimezone(zone).date()
    moments = (
        datetime.combine(today + timedelta(days), hour.replace(fold=fold), zone).astimezone(UTC)
        for days in (0, 1)
        for fold in (0, 1)
    )
    return next(moment for moment in moments if moment >= after)
