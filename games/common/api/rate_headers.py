"""Middleware that tells a caller how much of their rate is left."""

from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from games.common.limits import PER_MINUTE, rates_left, seconds_to_next_minute

View = Callable[[HttpRequest], HttpResponseBase]


def add_rate_headers(get_response: View) -> View:
    """Return the middleware. Of the rates that a request counted against, it gives the tightest."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        left: dict[str, int] = {}
        before = rates_left.set(left)
        try:
            response = get_response(request)
        finally:
            rates_left.reset(before)
        if left:
            tightest = min(left, key=left.__getitem__)
            response["RateLimit-Name"] = tightest
            response["RateLimit-Limit"] = PER_MINUTE[tightest]
            response["RateLimit-Remaining"] = max(0, left[tightest])
            response["RateLimit-Reset"] = seconds_to_next_minute()
        return response

    return middleware


def with_own_rate(headers: list[tuple[bytes, bytes]], left: int) -> list[tuple[bytes, bytes]]:
    """The headers of an answer that was made for someone else, with what this caller has left."""
    return [
        pair if pair[0] != b"ratelimit-remaining" else (pair[0], b"%d" % left) for pair in headers
    ]
