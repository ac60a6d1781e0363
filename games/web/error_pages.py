"""Error pages, and the decorator that shows one when a view raises a refusal."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.suspended import Suspended, describe_end
from games.common.api.errors import status_of
from games.common.limits import check_rate, client_of
from games.engine.refusals import BadInput, OverLimit, Refusal
from games.matches.store.event_store import NO_SUCH_MATCH

View = Callable[..., HttpResponse]

# The same whether or not the match exists, so that an outsider learns nothing.
_MISSING_OR_PRIVATE = (
    "There is no such match, or it is private. To open a private match, you need its invitation "
    "link, or you need to sign in as one of its players."
)


def page_view(view: View) -> View:
    """Decorate a view: apply the rate limit, and turn a refusal into an error page."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            check_rate("requests", client_of(request))
            if any("\x00" in text for text in (*request.GET.values(), *request.POST.values())):
                raise BadInput("That text holds a null character.")
            return view(request, **route)
        except Refusal as refusal:
            detail = _MISSING_OR_PRIVATE if refusal.detail == NO_SUCH_MATCH else refusal.detail
            response = error_page(request, detail, status_of(refusal))
            if isinstance(refusal, OverLimit):
                response["Retry-After"] = refusal.retry_after
            return response

    return guarded


def error_page(request: HttpRequest, detail: str, status: int) -> HttpResponse:
    """Render the page that says why a request was refused."""
    return render(request, "web/error.html", {"detail": detail}, status=status)


def suspended_page(request: HttpRequest, refusal: Suspended) -> HttpResponse:
    """Render the page that tells a suspended player why, and until when."""
    context = {"until": describe_end(refusal.suspension), "reason": refusal.suspension.reason}
    return render(request, "web/suspended.html", context, status=403)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """Answer a request over one of django-allauth's limits, which last five minutes at most."""
    response = error_page(
        request, "That was too many tries. Wait a few minutes, and try again.", 429
    )
    response["Retry-After"] = 300
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a request for an address that has no page."""
    return error_page(request, "There is no page at this address.", 404)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a form whose CSRF token is missing or out of date."""
    detail = "That page had gone stale, or cookies are switched off. Reload it and try again."
    return error_page(request, detail, 403)
