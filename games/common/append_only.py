"""The database triggers that make a database table append-only.

SQLite drops a table's triggers when a migration remakes it, so such a migration must end with
`install`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.backends.base.base import BaseDatabaseWrapper


@dataclass(frozen=True)
class AppendOnly:
    """The triggers of one database table, given its name, a row's name and its key's columns."""

    table: str
    row: str
    key: Sequence[str]

    def install(self, connection: BaseDatabaseWrapper) -> None:
        """Refuse every UPDATE, DELETE and TRUNCATE."""
        refusal = f"'{self.row}s are append-only'"
        if connection.vendor == "sqlite":
            statements = [
                f"CREATE TRIGGER IF NOT EXISTS {name} {when} "
                f"BEGIN SELECT RAISE(ABORT, {refusal}); END"
                for name, when in self._sqlite_guards().items()
            ]
        else:
            statements = [
                f"CREATE OR REPLACE FUNCTION refuse_{self.row}_change() RETURNS trigger "
                "LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {refusal}; END $$",
                f"CREATE OR REPLACE TRIGGER {self.row}_append_only "
                f"BEFORE UPDATE OR DELETE OR TRUNCATE ON {self.table} "
                f"FOR EACH STATEMENT EXECUTE FUNCTION refuse_{self.row}_change()",
            ]
        _execute(connection, statements)

    def lift(self, connection: BaseDatabaseWrapper) -> None:
        """Take the triggers away, to undo the migration or to empty a test's database."""
        if connection.vendor == "sqlite":
            statements = [f"DROP TRIGGER IF EXISTS {name}" for name in self._sqlite_guards()]
        else:
            statements = [f"DROP FUNCTION IF EXISTS refuse_{self.row}_change CASCADE"]
        _execute(connection, statements)

    def _sqlite_guards(self) -> dict[str, str]:
        same_key = " AND ".join(f"{column} = NEW.{column}" for column in self.key)
        return {
            f"{self.row}_no_update": f"BEFORE UPDATE ON {self.table}",
            f"{self.row}_no_delete": f"BEFORE DELETE ON {self.table}",
            # INSERT OR REPLACE deletes a row without firing the delete trigger.
            f"{self.row}_no_replace": f"BEFORE INSERT ON {self.table} "
            f"WHEN EXISTS (SELECT 1 FROM {self.table} WHERE {same_key})",
        }


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
