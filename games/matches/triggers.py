"""The database triggers that make the event table append-only.

SQLite drops a table's triggers when a migration remakes it, so such a migration must end with
`install`.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

_REFUSAL = "events are append-only"
_SQLITE_GUARDS = {
    "event_no_update": "BEFORE UPDATE ON matches_event",
    "event_no_delete": "BEFORE DELETE ON matches_event",
    # INSERT OR REPLACE deletes a row without firing the delete trigger.
    "event_no_replace": "BEFORE INSERT ON matches_event WHEN EXISTS "
    "(SELECT 1 FROM matches_event WHERE match_id = NEW.match_id AND seq = NEW.seq)",
}
_INSTALL = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS {name} {when} BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
        for name, when in _SQLITE_GUARDS.items()
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}'; END $$",
        "CREATE OR REPLACE TRIGGER event_append_only BEFORE UPDATE OR DELETE OR TRUNCATE "
        "ON matches_event FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()",
    ],
}
_LIFT = {
    "sqlite": [f"DROP TRIGGER IF EXISTS {name}" for name in _SQLITE_GUARDS],
    "postgresql": ["DROP FUNCTION IF EXISTS refuse_event_change CASCADE"],
}


def install(connection: BaseDatabaseWrapper) -> None:
    """Refuse every UPDATE, DELETE and TRUNCATE of events."""
    _execute(connection, _INSTALL[connection.vendor])


def lift(connection: BaseDatabaseWrapper) -> None:
    """Take the triggers away, to undo the migration or to empty a test's database."""
    _execute(connection, _LIFT[connection.vendor])


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
