"""Keeping Django's debug pages, which show secrets, from other machines and other sites."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseForbidden

View = Callable[[HttpRequest], HttpResponse]

_LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)


def refuse_other_machines(get_response: View) -> View:
    """Answer 403 unless a request came from this machine, to its own name, through no proxy.

    `ALLOWED_HOSTS` would not do: with `DEBUG`, its refusal is itself a debug page.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if (
            request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
            and _LOCAL_HOST.fullmatch(request.headers.get("Host", ""))
            and not any(name in request.headers for name in ("Forwarded", "X-Forwarded-For"))
        ):
            return get_response(request)
        return HttpResponseForbidden(
            "`spyhop dev` answers only this machine, at 127.0.0.1 or localhost. "
            "Use `spyhop serve` for any other address.\n",
            content_type="text/plain",
        )

    return middleware
