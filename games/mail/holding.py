"""When a player's preferences let a notice go."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from accounts.models import Player
from games.mail.models import Letter

DIGEST_AT = time(8)


def release_time(letter: Letter, player: Player | None, now: datetime) -> datetime:
    """The first moment at which a notice may be sent, which may be past."""
    when = letter.ready_at
    if player:
        zone = ZoneInfo(player.time_zone)
        if player.notices == "digest":
            when = _next(DIGEST_AT, when, zone)
        if player.quiet_until and _is_quiet(player, max(when, now).astimezone(zone).time()):
            when = _next(player.quiet_until, max(when, now), zone)
    return min(when, letter.latest_at or when)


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
