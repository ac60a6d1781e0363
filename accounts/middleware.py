"""Middleware for two cookies: the guests that a browser has played as, and its time zone."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player
from accounts.players import adopt_time_zone
from accounts.sign_in import remembered_guests
from accounts.time_zones import is_time_zone

View = Callable[[HttpRequest], HttpResponse]

# Set by static/accounts/time_zone.js.
TIME_ZONE_COOKIE = "spyhop_time_zone"


def remember_guests(get_response: View) -> View:
    """Remember each guest in the browser until they sign out or delete their account."""

    def middleware(request: HttpRequest) -> HttpResponse:
        before = remembered_guests.current_guest(request)
        response = get_response(request)
        # A picture or a download may be kept by a cache that others share.
        if not response.get("Content-Type", "").startswith("text/html"):
            return response
        if before and request.user.is_anonymous:
            remembered_guests.forget(request, response, before)
        elif guest := remembered_guests.current_guest(request) or before:
            remembered_guests.remember(request, response, guest)
        has_switched = before and request.user.pk not in (None, before.pk)
        if before and has_switched and remembered_guests.has_something_to_lose(before):
            messages.info(
                request,
                f"The matches that you played as {before} stay with that guest. "
                "You can switch back in Settings.",
            )
        return response

    return middleware


def use_browser_time_zone(get_response: View) -> View:
    """Show times in the browser's zone, and give it to a player who has none of their own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(TIME_ZONE_COOKIE, "UTC")
        # Browsers that hide their zone say UTC too.
        if zone == "UTC" or not is_time_zone(zone):
            return get_response(request)
        _adopt_if_unset(request, zone)
        with timezone.override(getattr(request.user, "time_zone", zone)):
            response = get_response(request)
        # The request may have made a guest or signed someone in, and their mail needs the zone.
        _adopt_if_unset(request, zone)
        return response

    return middleware


def _adopt_if_unset(request: HttpRequest, zone: str) -> None:
    if isinstance(request.user, Player) and not request.user.has_own_time_zone:
        adopt_time_zone(request.user, zone)
