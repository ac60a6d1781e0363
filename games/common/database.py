"""Making the database ready for a command that needs it, and choosing how it commits."""

import contextlib
from collections.abc import Iterator

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_LOCK_NUMBER = int.from_bytes(b"spyhop")


def open_database() -> None:
    """Set Django up, and create or migrate the database if it is behind."""
    # A command puts SPYHOP_URL before a route, and that holds the site's path already.
    django.setup(set_prefix=False)
    with migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextlib.contextmanager
def migration_lock() -> Iterator[None]:
    """Hold the lock on migrating, since two commands may start at once, even on two machines."""
    if connection.vendor == "sqlite":
        with FileLock(settings.SPYHOP_HOME / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
    try:
        yield
    finally:
        # Closing gives the lock back, whatever state a failure has left the connection in.
        connection.close()


@contextlib.contextmanager
def without_sync() -> Iterator[None]:
    """Let SQLite commit without waiting for the disk, for a write that a power cut may lose.

    The system then gathers many such writes into one, which spares an SD card.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        [[usual]] = cursor.execute("PRAGMA synchronous").fetchall()
        cursor.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous = {usual}")
