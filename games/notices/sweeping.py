"""One pass of a channel's notices: make the new ones, and hand over those that are due."""

import threading
from collections import defaultdict

from games.notices import creating, releasing
from games.notices.channels import Channel

_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)


def sweep(channel: Channel) -> None:
    """Do nothing if another thread of this process is sweeping the same channel."""
    lock = _locks[channel.name]
    if lock.acquire(blocking=False):
        try:
            creating.follow(channel)
            releasing.release_due(channel)
        finally:
            lock.release()
