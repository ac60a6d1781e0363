"""What every page must know in order to show the count and keep its subscription."""

from dataclasses import dataclass

from django import template
from django.conf import settings
from django.http import HttpRequest

from accounts.models import Player
from games.notices.push import devices, protocol
from games.notices.waiting import waiting_matches

register = template.Library()


@dataclass(frozen=True)
class PageFacts:
    count: int
    # Of this browser: "on", "off", or "stale" if it must subscribe again.
    subscription: str
    has_devices: bool
    key: str
    csrf_cookie: str


@register.simple_tag
def page_facts(request: HttpRequest | str) -> PageFacts | None:
    """Return the facts for a signed-in player. An error page may have no request."""
    player = getattr(request, "user", None)
    if not isinstance(request, HttpRequest) or not isinstance(player, Player):
        return None
    hashes = dict(player.devices.values_list("browser", "session_hash"))
    own = hashes.get(devices.browser_hash(request))
    return PageFacts(
        count=len(waiting_matches(player.pk)),
        subscription="on" if own == player.get_session_auth_hash() else "stale" if own else "off",
        has_devices=bool(hashes),
        key=protocol.public_key(),
        csrf_cookie=settings.CSRF_COOKIE_NAME,
    )
