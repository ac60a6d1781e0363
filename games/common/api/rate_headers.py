"""Middleware that tells a caller how much of their rate is left."""

from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from games.common.limits import PER_MINUTE, noting_rates, seconds_to_next_minute

View = Callable[[HttpRequest], HttpResponseBase]


def add_rate_headers(get_response: View) -> View:
    """Return the middleware."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        left: dict[str, int] = {}
        with noting_rates(left):
            response = get_response(request)
        for name, value in rate_headers(left).items():
            response[name] = value
        return response

    return middleware


def rate_headers(left: dict[str, int]) -> dict[str, str]:
    """The headers for the tightest of the rates that a request counted against, if any."""
    if not left:
        return {}
    tightest = min(left, key=left.__getitem__)
    return {
        "RateLimit-Name": tightest,
        "RateLimit-Limit": str(PER_MINUTE[tightest]),
        "RateLimit-Remaining": str(max(0, left[tightest])),
        "RateLimit-Reset": str(seconds_to_next_minute()),
    }


def with_own_rate(headers: list[tuple[bytes, bytes]], left: int) -> list[tuple[bytes, bytes]]:
    """The headers of an answer that was made for someone else, with what this caller has left."""
    return [
        pair if pair[0] != b"ratelimit-remaining" else (pair[0], b"%d" % left) for pair in headers
    ]
