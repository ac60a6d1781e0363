"""Asking the database about thousands of keys in one short statement."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Key = TypeVar("Key", int, str)


def one_of(keys: Collection[Key]) -> RawSQL:
    """The right side of an `__in`, as one parameter: the ORM takes long to prepare thousands."""
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(list(keys))])
    if isinstance(next(iter(keys), 0), int):
        return RawSQL("SELECT json_array_elements_text(%s)::bigint", [json.dumps(list(keys))])
    return RawSQL("SELECT json_array_elements_text(%s)", [json.dumps(list(keys))])


def missing_from(rows: QuerySet[Any], keys: set[Key]) -> set[Key]:
    """Those of some primary keys that are not among some rows. It is quick if there are none."""
    if not keys:
        return set()
    found = rows.filter(pk__in=one_of(keys))
    return set() if found.count() == len(keys) else keys - set(found.values_list("pk", flat=True))
