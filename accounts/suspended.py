"""Refusing a suspended player, and the words in which they are told why."""

from zoneinfo import ZoneInfo

from accounts.models import Player, Suspension
from accounts.time_zones import zone_in_words
from games.common.site_identity import get_in_touch
from games.engine.refusals import Forbidden


class Suspended(Forbidden):
    """The caller's account is suspended."""

    def __init__(self, suspension: Suspension) -> None:
        reason = f'The reason given is: "{suspension.reason}"'
        detail = f"{describe_end(suspension)} {reason} {get_in_touch('To appeal')}"
        super().__init__("account_suspended", detail)
        self.suspension = suspension


def require_not_suspended(player: Player) -> None:
    """Raise `Suspended` if the player is."""
    if player.is_suspended:
        raise Suspended(player.suspensions.latest("pk"))


def describe_end(suspension: Suspension) -> str:
    """Say until when a suspension lasts, in its player's time zone."""
    if suspension.end is None:
        return "Your account is suspended, with no end date."
    zone = suspension.player.time_zone
    end = suspension.end.astimezone(ZoneInfo(zone))
    return f"Your account is suspended until {end.day} {end:%B %Y at %H:%M} {zone_in_words(zone)}."
