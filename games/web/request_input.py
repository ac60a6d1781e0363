"""Reading the player and the parameters of a page's request."""

import secrets
from typing import cast

from django.http import HttpRequest

from accounts.models import Player


def current_player(request: HttpRequest) -> Player:
    """Return the player of a request that is known to be signed in."""
    return cast(Player, request.user)


def optional_player(request: HttpRequest) -> Player | None:
    """Return the request's player, or None for a visitor who is not signed in."""
    return current_player(request) if request.user.pk else None


def entropy_of(request: HttpRequest) -> str:
    """Return the browser's own randomness, so that the host cannot have chosen the dice."""
    return request.POST.get("entropy", "")[:100] or secrets.token_hex(16)


def int_parameter(request: HttpRequest, name: str, default: int) -> int:
    """Return a whole number from the form or the query, or the default if it is anything else."""
    text = request.POST.get(name) or request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else default
