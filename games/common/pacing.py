"""Pauses in a long run of writes, which let other players' writes in."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection

Item = TypeVar("Item")

# SQLite has one writer and no queue: the others try again every few milliseconds. A loop that
# takes the lock back at once keeps them out for as long as it runs.
_WORK_SECONDS, _PAUSE_SECONDS = 0.03, 0.01


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """Yield items that are each written in a short transaction, and pause now and then."""
    pause_at = time.monotonic() + _WORK_SECONDS
    for item in items:
        # A pause inside a transaction would only hold the lock for longer.
        if time.monotonic() > pause_at and not connection.in_atomic_block:
            time.sleep(_PAUSE_SECONDS)
            pause_at = time.monotonic() + _WORK_SECONDS
        yield item
