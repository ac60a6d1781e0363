"""Asking cheaply whether a periodic task has anything to do, so that a quiet site can rest.

An app's `due_work.py` names the rows that its tasks act on. The ORM takes far longer to build a
query than the database takes to answer it, so each task's rows become one statement, made once.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import DateTimeField, Expression, Field, QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

_rows: dict[str, list[QuerySet[Any]]] = defaultdict(list)


class CurrentValue(Expression):
    """A value that is read again for each check. It works only with `register_due_work`."""

    def __init__(self, read: Callable[[], object], output_field: "Field[Any, Any]") -> None:
        super().__init__(output_field)
        self._read = read

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)

    def for_database(self) -> Any:
        return self.output_field.get_db_prep_value(self._read(), connection)


NOW = CurrentValue(lambda: timezone.now(), DateTimeField())
# For a query that a task runs with the time, and that `register_due_work` is given with `NOW`.
Time = datetime | CurrentValue


def register_due_work(task: str, *rows: QuerySet[Any]) -> None:
    """Have a scheduled task sent whenever one of these queries finds a row.

    They are compiled only once, so they must use `NOW`, and never `timezone.now()`.
    """
    _rows[task].extend(rows)


def has_work(task: str) -> bool:
    """Say whether any of a task's queries finds a row. A task that has none always has work."""
    if (statement := _statement(task)) is None:
        return True
    sql, values = statement
    current = [one.for_database() if isinstance(one, CurrentValue) else one for one in values]
    # Not prepared: with no values to go by, PostgreSQL would choose to read whole tables.
    with connection.cursor() as cursor:
        cursor.execute(sql, current)
        return bool(cursor.fetchone()[0])


@cache
def _statement(task: str) -> tuple[str, Sequence[Any]] | None:
    autodiscover_modules("due_work")
    queries = [rows.order_by().values("pk").query.sql_with_params() for rows in _rows[task]]
    if not queries:
        return None
    any_found = " OR ".join(f"EXISTS({sql})" for sql, _ in queries)
    return f"SELECT {any_found}", [value for _, values in queries for value in values]
