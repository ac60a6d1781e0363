"""Connecting to Redis."""

from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis


def redis_client() -> "Redis":
    """Return a new client for `REDIS_URL`."""
    # Imported here, so that a site with no Redis starts sooner and stays smaller.
    from redis import Redis

    return Redis.from_url(
        settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=5, decode_responses=True
    )
