"""What the pages' scripts call. Each request is safe to repeat, and is answered in JSON."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from games.common.api.errors import status_of
from games.common.limits import check_rate, client_of
from games.engine.refusals import BadInput, Forbidden, OverLimit, Refusal
from games.matches.reading.selectors import visible_match
from games.notices.push import devices, presence, protocol
from games.notices.waiting import waiting_matches

_Handler = Callable[[HttpRequest, Player], dict[str, Any]]


def _for_scripts(handler: _Handler) -> Callable[[HttpRequest], HttpResponse]:
    """Decorate a view: require a player, apply the rate limit, and answer a refusal."""

    @wraps(handler)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            check_rate("requests", client_of(request))
            if not isinstance(request.user, Player):
                raise Forbidden("not_authenticated", "You are signed out. Sign in, and try again.")
            return JsonResponse(handler(request, request.user))
        except Refusal as refusal:
            body = {"code": refusal.code, "detail": refusal.detail}
            response = JsonResponse(body, status=status_of(refusal))
            if isinstance(refusal, OverLimit):
                response["Retry-After"] = refusal.retry_after
            return response

    return view


@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    """Count what waits on the player. Nothing waits on one who has signed out in another tab."""
    return _waiting(request) if request.user.pk else JsonResponse({"count": 0, "first": []})


@_for_scripts
def _waiting(request: HttpRequest, player: Player) -> dict[str, Any]:
    matches = waiting_matches(player.pk)
    # Two, since the page may be showing one of them.
    return {"count": len(matches), "first": [reverse("match", args=[one]) for one in matches[:2]]}


@require_POST
@_for_scripts
def subscribe(request: HttpRequest, player: Player) -> dict[str, Any]:
    """Keep this browser's subscription."""
    if request.POST.get("key") != protocol.public_key():
        raise BadInput("That subscription is for another key. Reload the page and try again.")
    fields = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
    devices.subscribe(request, player, **fields)
    return {}


@require_POST
@_for_scripts
def unsubscribe(request: HttpRequest, player: Player) -> dict[str, Any]:
    """Forget this browser, which has lost its permission to show notifications."""
    devices.forget(devices.of_browser(request).filter(player=player))
    return {}


@require_POST
@_for_scripts
def visit(request: HttpRequest, player: Player) -> dict[str, Any]:
    """Note that the player is using a match's page, or has left it."""
    match_id = request.POST.get("match", "")
    if not (match_id.isascii() and match_id.isalnum()):
        raise BadInput("match must be the id of a match.")
    stored = visible_match(match_id, player.pk)
    is_theirs = stored.state.seats_of(player.pk) or stored.is_invited(player.pk)
    if is_theirs and player.devices.exists():
        was_used, has_left = "used" in request.POST, "left" in request.POST
        presence.record(player, stored.id, was_used=was_used, has_left=has_left)
    return {}
