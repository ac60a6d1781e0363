"""Holidays, which stop a player's slow clocks in every match."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from accounts.models import Player
from accounts.players import update
from games.engine.match.event_stream import timestamp
from games.engine.refusals import BadInput
from games.engine.words.english import counted
from games.matches.store import write_path

MOST_DAYS = 30
_DAY, _YEAR = timedelta(days=1), timedelta(days=365)


class Holiday(Struct):
    """`until` is null unless you are away. `days_left` is the most that you could ask for now."""

    until: str | None
    days_left: int


def away_until(player: Player) -> datetime | None:
    until = player.away_until
    return until if until and until > timezone.now() else None


def days_left(player: Player) -> int:
    """The most days that a new holiday can last, in place of any that is under way."""
    return _allowance_left(player, until=timezone.now())


def days_unbooked(player: Player) -> int:
    """The days that will be left once the holiday under way is over."""
    return _allowance_left(player, until=away_until(player) or timezone.now())


def _allowance_left(player: Player, until: datetime) -> int:
    """The allowance, less the holidays of the past year up to a moment. One minute is free."""
    since = timezone.now() - _YEAR
    taken = player.holidays.filter(ends_at__gt=since).values_list("starts_at", "ends_at")
    spent = sum((min(end, until) - max(start, since) for start, end in taken), timedelta())
    return max(0, min(MOST_DAYS, (MOST_DAYS * _DAY - spent + timedelta(minutes=1)) // _DAY))


def show_holiday(player: Player) -> Holiday:
    until = away_until(player)
    return Holiday(timestamp(until) if until else None, days_left(player))


def go_away(player: Player, days: int) -> None:
    """Be away for some days from now, in place of any holiday under way. Raises `BadInput`."""
    with transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        left = days_left(player)
        if not 0 <= days <= left:
            why = f"You have {counted(left, 'day')} of holiday left, of {MOST_DAYS} in any year."
            raise BadInput(f"{why} Ask for 0 to {left}, not {days}.", field="days")
        now = timezone.now()
        player.holidays.filter(ends_at__gt=now).update(ends_at=now)
        if days:
            player.holidays.create(starts_at=now, ends_at=now + days * _DAY)
        update(player, away_until=now + days * _DAY if days else None)
        live = player.seats.filter(is_live=True).values_list("match_id", flat=True)
        for match_id in sorted(set(live)):
            # Written even if unchanged, so that a move that read the old holiday has to read again.
            write_path.change_timing(match_id, lambda stored: stored.timing_for(stored.state))
