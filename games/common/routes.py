"""Options that an app gives its routes, and that are read before a request reaches its view."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from django.urls import URLPattern, URLResolver

from games.common.batching import BatchSteps

# A view, a URL pattern, an `include`d set of patterns, or a list of any of them.
Routes = TypeVar("Routes")


class RequestPool(Enum):
    """A thread pool for one kind of slow request, which then holds up no move or other kind."""

    # Hashing passwords, and waiting for a mail server.
    ACCOUNTS = auto()
    # Drawing pictures, mods and kits.
    EXPORTS = auto()
    # Tournaments, and the rest of the admin.
    TOURNAMENTS = auto()
    # Drawing a round and starting its matches, for a program that waits for them.
    ROUNDS = auto()
    # Drawing a board as it is built, which must not wait behind a printed kit.
    EDITOR = auto()
    # Making the chunks of a long answer, such as many records.
    DOWNLOADS = auto()
    # Waiting for a webhook's receiver to answer a test.
    WEBHOOK_TESTS = auto()


@dataclass
class RouteOptions:
    """How a view's requests are treated."""

    # None for the threads that take moves.
    pool: RequestPool | None = None
    # None for the setting `MAX_BODY_BYTES`.
    max_body_bytes: int | None = None
    batch_steps: BatchSteps[Any, Any] | None = None
    is_move: bool = False
    is_open_to_strangers: bool = False


_DEFAULTS = RouteOptions()


def in_pool(pool: RequestPool, routes: Routes) -> Routes:
    """Run some routes in a thread pool, except for those that have one already."""
    for options in _options_within(routes):
        options.pool = options.pool or pool
    return routes


def in_batches(steps: BatchSteps[Any, Any], routes: Routes) -> Routes:
    """Offer each POST to some REST routes to these steps, before their views."""
    for options in _options_within(routes):
        options.batch_steps = steps
    return routes


def with_body_limit(max_bytes: int | None, routes: Routes) -> Routes:
    """Let some routes take a body of up to this size. None means the usual limit."""
    for options in _options_within(routes):
        options.max_body_bytes = max_bytes
    return routes


def timed_as_move(routes: Routes) -> Routes:
    """Count each successful POST to some routes in the metric `spyhop_move_seconds`."""
    for options in _options_within(routes):
        options.is_move = True
    return routes


def open_to_strangers(routes: Routes) -> Routes:
    """Let anyone reach some routes of a members' site. They must show no player or match."""
    for options in _options_within(routes):
        options.is_open_to_strangers = True
    return routes


def options_of(view: object) -> RouteOptions:
    """Return the options that a view was given, or the defaults."""
    return getattr(view, "route_options", _DEFAULTS)


def _options_within(routes: Any) -> Iterator[RouteOptions]:
    if isinstance(routes, list):
        for route in routes:
            yield from _options_within(route)
    elif isinstance(routes, URLResolver):
        yield from _options_within(routes.url_patterns)
    elif isinstance(routes, URLPattern):
        yield from _options_within(routes.callback)
    else:
        yield vars(routes).setdefault("route_options", RouteOptions())
