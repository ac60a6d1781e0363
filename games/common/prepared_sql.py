"""Running the few statements that every move needs, for which the ORM costs more than the rules."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from django.db import connections


def execute(sql: str, values: Sequence[Any]) -> Any:
    """Run one statement on Django's connection, and return its cursor to read at once."""
    connection = connections["default"]
    if connection.vendor != "postgresql":
        cursor = connection.cursor()
        cursor.execute(sql, values)
        return cursor
    import psycopg

    # Django's cursor pastes values into the text; psycopg's own lets the server keep a plan.
    if connection.connection is None:
        connection.ensure_connection()
    # A cursor that runs the same statement again keeps its converters too.
    cursors: dict[str, psycopg.Cursor[Any]] = vars(connection).setdefault("kept_cursors", {})
    if sql not in cursors or cursors[sql].connection is not connection.connection:
        cursors[sql] = psycopg.Cursor(connection.connection)
        # Django's loader of times is in Python, and psycopg's own is in C.
        times = psycopg.adapters.types["timestamptz"].oid
        if loader := psycopg.adapters.get_loader(times, psycopg.pq.Format.TEXT):
            cursors[sql].adapters.register_loader(times, loader)
    with connection.wrap_database_errors:
        return cursors[sql].execute(sql, values)


def texts_in(vendor: str) -> str:
    """SQL for a subquery of the texts in one parameter, which is a JSON list."""
    if vendor != "postgresql":
        return "(SELECT value FROM json_each(%s))"
    # PostgreSQL plans a statement with an array again on every run. It expects 100 items in a JSON
    # list, and so would scan a whole table, unless an equality makes it expect one.
    return """(
        SELECT item #>> '{}' FROM jsonb_array_elements(%s::jsonb) item
        WHERE jsonb_typeof(item) = 'string'
    )"""


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def aware(moment: datetime) -> datetime:
    """A time that plain SQL has read. SQLite keeps UTC with no zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
