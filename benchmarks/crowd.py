"""A scratch site in this process, and many stored matches for it."""

import contextlib
import os
import tempfile

from tests.service import Service


@contextlib.contextmanager
def scratch_site():
    """Set Django up on a new database: PostgreSQL if `DATABASE_URL` is set."""
    with tempfile.TemporaryDirectory() as home, Service(home, SPYHOP_RATE_LIMIT="off") as site:
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="config.settings")
        from games.common.database import open_database

        open_database()
        from django.db import connection

        try:
            yield site
        finally:
            connection.close()


def copy_match(match_id, count):
    """Store copies of a match's row, seats and events under new ids."""
    from django.db import connection

    from games.matches.models import Event, Match, Seat

    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"
    with connection.cursor() as cursor:
        for model, key in ((Match, "id"), (Seat, "match_id"), (Event, "match_id")):
            table = model._meta.db_table
            others = ", ".join(f.column for f in model._meta.concrete_fields if f.column != key)
            cursor.execute(
                f"{numbers} INSERT INTO {table} ({key}, {others}) "
                f"SELECT {key} || i, {others} FROM n, {table} WHERE {key} = %s",
                [match_id],
            )
        cursor.execute("ANALYZE")
