"""What the views share: showing refusals, and knowing who is there."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.limits import check_rate, client_of
from accounts.models import Player
from accounts.players import add_guest
from accounts.sign_in.link_views import sign_in
from games.common.api.errors import status_of
from games.common.api.formats import encode
from games.engine.refusals import BadInput, OverLimit, Refusal
from games.matches.store.stored_match import StoredMatch

View = Callable[..., HttpResponse]


def page(view: View) -> View:
    """Count a request against its limit, and turn a refusal into a page that says why."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            check_rate("requests", client_of(request))
            if any("\x00" in text for text in (*request.GET.values(), *request.POST.values())):
                raise BadInput("That text holds a null character.")
            return view(request, **route)
        except Refusal as refusal:
            response = sorry(request, refusal.detail, status_of(refusal))
            if isinstance(refusal, OverLimit):
                response["Retry-After"] = refusal.retry_after
            return response

    return guarded


def sorry(request: HttpRequest, detail: str, status: int) -> HttpResponse:
    return render(request, "web/sorry.html", {"detail": detail}, status=status)


def too_many(request: HttpRequest) -> HttpResponse:
    """For django-allauth's limits, none of which counts over more than five minutes."""
    response = sorry(request, "That was too many tries. Wait a few minutes, and try again.", 429)
    response["Retry-After"] = 300
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return sorry(request, "There is no page at this address.", 404)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "That page had gone stale, or cookies are switched off. Reload it and try again."
    return sorry(request, detail, 403)


def download(document: object, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(encode(document), "application/json", headers=headers)


def me(request: HttpRequest) -> Player:
    """The player behind a request that is known to have one."""
    return cast(Player, request.user)


def as_player(request: HttpRequest, act: Callable[[Player], StoredMatch]) -> StoredMatch:
    """Act as the visitor. One with no account becomes a guest, but only if the act succeeds."""
    if request.user.is_authenticated:
        return act(me(request))
    check_rate("guests", client_of(request))
    with transaction.atomic():
        guest = add_guest(request.POST.get("name", ""))
        stored = act(guest)
    sign_in(request, guest)
    return stored


def number_in(request: HttpRequest, name: str, default: int) -> int:
    """A whole number from the form or the address, or a default if it is anything else."""
    text = request.POST.get(name) or request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else default
