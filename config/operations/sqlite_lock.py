"""Waiting for SQLite's write lock by trying often.

SQLite's own wait backs off to ten tries a second, so the writer that has waited longest is the
least likely to get in. Beside bots that write without a break, a move could wait for seconds.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
_RETRY_SECONDS = 0.002


def install_lock_retries(connection: BaseDatabaseWrapper, **_: object) -> None:
    """Replace SQLite's wait with ours on a new connection. Receives `connection_created`."""
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA busy_timeout = 0")
        if _retry_while_locked not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, _retry_while_locked)


def _retry_while_locked(
    execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]
) -> Any:
    # Transactions take the lock as they begin, so a statement that finds it held has done nothing.
    give_up_at = time.monotonic() + context["connection"].settings_dict["OPTIONS"]["timeout"]
    while True:
        try:
            return execute(sql, values, many, context)
        except OperationalError as error:
            is_locked = getattr(error.__cause__, "sqlite_errorcode", None) in _BUSY
            if not is_locked or time.monotonic() > give_up_at:
                raise
        time.sleep(_RETRY_SECONDS)
