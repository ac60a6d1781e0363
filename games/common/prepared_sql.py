"""Running the few statements that every move needs, for which the ORM costs more than the rules."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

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
    with connection.wrap_database_errors:
        return cursors[sql].execute(sql, values)


def aware(moment: datetime) -> datetime:
    """A time that plain SQL has read. SQLite keeps UTC with no zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
