"""Marking the routes that may be slow, which the gateway keeps off the threads that take moves."""

from enum import Enum, auto
from typing import TypeVar

from django.urls import URLPattern, URLResolver

Routes = TypeVar("Routes")


class Lane(Enum):
    """A kind of slow request. Each kind has its own threads, so none holds up another."""

    # Hashing passwords, and waiting for a mail server.
    ACCOUNTS = auto()
    # Drawing pictures, mods and kits.
    EXPORTS = auto()
    # Tournaments, and the rest of the admin.
    TOURNAMENTS = auto()
    # Drawing a round and starting its matches, for a program that waits for them.
    ROUNDS = auto()


def in_lane(lane: Lane, routes: Routes) -> Routes:
    """Put a view, a URL pattern or a list of patterns in a lane, unless it is in one already."""
    if isinstance(routes, list):
        for route in routes:
            in_lane(lane, route)
    elif isinstance(routes, URLResolver):
        in_lane(lane, routes.url_patterns)
    elif isinstance(routes, URLPattern):
        in_lane(lane, routes.callback)
    else:
        vars(routes).setdefault("lane", lane)
    return routes


def lane_of(view: object) -> Lane | None:
    """The lane that a view was put in, if any."""
    return getattr(view, "lane", None)
