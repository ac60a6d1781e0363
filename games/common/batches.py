"""Changing many rows a few at a time, so that no move waits long for the database."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from games.common.pacing import paced

BATCH_SIZE = 200
# For rows that hold a file, or that take many others with them.
SMALL_BATCH_SIZE = 5


def in_batches(rows: QuerySet[Any], size: int = BATCH_SIZE) -> Iterator[QuerySet[Any]]:
    """Split a query into small ones, with pauses between. Each keeps the query's conditions."""
    keys = list(rows.values_list("pk", flat=True))
    for start in paced(range(0, len(keys), size)):
        yield rows.filter(pk__in=keys[start : start + size])


def delete_in_batches(rows: QuerySet[Any], size: int = BATCH_SIZE) -> None:
    """Delete rows, with a short transaction for each batch."""
    for batch in in_batches(rows, size):
        batch.delete()
