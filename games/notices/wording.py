"""Phrases that every channel's notices share."""

from datetime import datetime
from zoneinfo import ZoneInfo

from accounts.models import Player
from accounts.time_zones import zone_in_words
from games.matches.reading.for_viewer import deadline_of
from games.matches.reading.round_end import is_round_deadline
from games.notices.recipient import Recipient

WHEN_ROUND_ENDS = ", when the round ends and stand-ins finish the match"


def local_time(moment: datetime, player: Player | None) -> str:
    """A moment in words, in the player's time zone or else in UTC."""
    return time_in_zone(moment, player.time_zone if player else "UTC")


def time_in_zone(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%A} {local.day} {local:%B} at {local:%H:%M} {zone_in_words(zone)}"


def deadline_in_words(recipient: Recipient) -> str | None:
    """The end of a sentence that says by when the recipient must move, if they must."""
    stored, seat = recipient.stored, recipient.seat
    if seat is None or (deadline := deadline_of(stored, seat)) is None:
        return None
    when = local_time(deadline, recipient.player)
    return f"{when}{WHEN_ROUND_ENDS}" if is_round_deadline(stored, seat) else when
