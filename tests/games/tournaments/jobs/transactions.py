"""Measuring the write transactions of this thread's connection."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from django.db import connections


@dataclass
class Transaction:
    statements: int = 0
    rows: int = 0
    cpu_seconds: float = 0


@contextmanager
def measured():
    """Give a list that gains each transaction as it ends. It needs real commits."""
    connection, ended, current = connections["default"], [], []
    connection.ensure_connection()

    def total_changes():
        return getattr(connection.connection, "total_changes", 0)

    def end():
        if current:
            one = current.pop()
            one.rows += total_changes()
            one.cpu_seconds += time.thread_time()
            ended.append(one)

    def count(execute, sql, params, many, context):
        is_write = not sql.lstrip().startswith("SELECT")
        if not current and (is_write or connection.in_atomic_block):
            current.append(Transaction(0, -total_changes(), -time.thread_time()))
        result = execute(sql, params, many, context)
        if current:
            current[0].statements += 1
            if is_write and connection.vendor == "postgresql":
                current[0].rows += max(0, context["cursor"].rowcount)
        if not connection.in_atomic_block and sql != "BEGIN IMMEDIATE":
            end()
        return result

    def ending(method):
        return lambda: (method(), end())

    with (
        connection.execute_wrapper(count),
        patch.object(connection, "commit", ending(connection.commit)),
        patch.object(connection, "rollback", ending(connection.rollback)),
    ):
        yield ended
