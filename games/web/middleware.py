"""What every page gets: a strict Content-Security-Policy, and its reader's time zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

View = Callable[[HttpRequest], HttpResponse]


def for_pages(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/"):
            return get_response(request)
        with timezone.override(getattr(request.user, "time_zone", "UTC")):
            response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        # A page is one viewer's, and out of date after the next move.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
