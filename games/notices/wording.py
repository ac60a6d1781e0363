"""Phrases that every channel's notices share."""

from datetime import datetime
from zoneinfo import ZoneInfo

from accounts.models import Player
from accounts.time_zones import place_of


def local_time(moment: datetime, player: Player | None) -> str:
    """A moment in words, in the player's time zone or else in UTC."""
    zone = player.time_zone if player else "UTC"
    local = moment.astimezone(ZoneInfo(zone))
    where = zone if zone == "UTC" else f"{place_of(zone)} time"
    return f"{local:%A} {local.day} {local:%B} at {local:%H:%M} {where}"
