"""Running the few statements that every move needs, for which the ORM costs more than the rules."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import connections


def execute(sql: str, values: Sequence[Any]) -> Any:
    """Run one statement on Django's connection, and return its cursor."""
    connection = connections["default"]
    if connection.vendor != "postgresql":
        cursor = connection.cursor()
        cursor.execute(sql, values)
        return cursor
    # Django's cursor pastes values into the text; psycopg's own lets the server keep a plan.
    if connection.connection is None:
        connection.ensure_connection()
    with connection.wrap_database_errors:
        return psycopg.Cursor(connection.connection).execute(sql, values)
