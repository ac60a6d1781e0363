"""The guests that a browser has played as.

Signing in to an account ends a guest's session, which is their only way in. A cookie of its own
lets the browser go back to them.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Player

MAX_GUESTS = 10
# Browsers' cookies depend on it.
_SALT = "accounts.remembered_guests"


def current_guest(request: HttpRequest) -> Player | None:
    """Return the signed-in player, if they are a guest."""
    player = request.user
    return player if isinstance(player, Player) and player.is_guest else None


def other_guests(request: HttpRequest) -> list[Player]:
    """The remembered guests who are not signed in, and have something to go back to."""
    entries = _entries(request)
    ids = {int(pk) for entry in entries if (pk := entry.partition("-")[0][:18]).isdecimal()}
    guests = Player.objects.filter(pk__in=ids - {request.user.pk}, is_guest=True, is_active=True)
    return [
        guest
        for guest in guests.order_by("pk")
        if any(constant_time_compare(_entry(guest), entry) for entry in entries)
        and has_something_to_lose(guest)
    ]


def has_something_to_lose(guest: Player) -> bool:
    """Return whether a guest is an admin, or has a seat or a match of their own."""
    return guest.is_staff or guest.seats.exists() or guest.created_matches.exists()


def remember(request: HttpRequest, response: HttpResponse, guest: Player) -> None:
    """Add a guest to the browser's cookie."""
    if (entry := _entry(guest)) not in (entries := _entries(request)):
        _store(response, [*entries, entry][-MAX_GUESTS:])


def forget(request: HttpRequest, response: HttpResponse, guest: Player) -> None:
    """Remove a guest from the browser's cookie."""
    _store(response, [one for one in _entries(request) if not one.startswith(f"{guest.pk}-")])


def forget_all(request: HttpRequest, response: HttpResponse) -> None:
    """Delete the browser's cookie of guests."""
    # Or `forget`, for a guest who is signing out, would store the others again.
    request.COOKIES.pop(settings.GUESTS_COOKIE_NAME, None)
    _store(response, [])


def _entry(guest: Player) -> str:
    # A guest's unusable password is random, so the proof fits nobody who gets this id later.
    proof = salted_hmac(_SALT, f"{guest.pk}:{guest.password}", algorithm="sha256")
    return f"{guest.pk}-{proof.hexdigest()[:32]}"


def _entries(request: HttpRequest) -> list[str]:
    cookie = request.COOKIES.get(settings.GUESTS_COOKIE_NAME, "")
    return [entry for entry in cookie.split(".") if entry][-MAX_GUESTS:]


def _store(response: HttpResponse, entries: list[str]) -> None:
    response.set_cookie(
        settings.GUESTS_COOKIE_NAME,
        ".".join(entries),
        max_age=settings.SESSION_COOKIE_AGE if entries else 0,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
