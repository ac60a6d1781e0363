"""Middleware that gives every page its security and cache headers, and its viewer's time zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
# The admin's theme evaluates its own attributes, and sets its colours inline.
_ADMIN_POLICY = (
    POLICY.replace("script-src 'self'", "script-src 'self' 'unsafe-eval'")
    .replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")
    .replace("img-src 'self'", "img-src 'self' data:")
)

View = Callable[[HttpRequest], HttpResponse]


def add_page_headers(get_response: View) -> View:
    """Return the middleware. It leaves the API's requests alone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/"):
            return get_response(request)
        with timezone.override(getattr(request.user, "time_zone", "UTC")):
            response = get_response(request)
        is_admin = request.path_info.startswith("/admin/")
        response.setdefault("Content-Security-Policy", _ADMIN_POLICY if is_admin else POLICY)
        # A page is one viewer's, and out of date after the next move.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
