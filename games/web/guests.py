"""Letting a visitor with no account do something that needs one."""

from collections.abc import Callable
from typing import TypeVar

from django.db import transaction
from django.http import HttpRequest

from accounts.models import Player
from accounts.players import add_guest
from accounts.sign_in.link_views import sign_in
from games.common.limits import check_rate, client_of
from games.web.request_input import current_player

Result = TypeVar("Result")


def as_player_or_guest(request: HttpRequest, action: Callable[[Player], Result]) -> Result:
    """Run an action as the visitor. One with no account becomes a guest, if the action succeeds."""
    if request.user.is_authenticated:
        return action(current_player(request))
    check_rate("guests", client_of(request))
    with transaction.atomic():
        guest = add_guest(request.POST.get("name", ""))
        result = action(guest)
    sign_in(request, guest)
    return result
