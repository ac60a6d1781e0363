"""Filling an empty site from a backup, in one transaction: all of it, or nothing."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from config.backups import archive, tables
from config.environment import home
from games.engine.refusals import BadInput
from games.matches.models import Uptime
from games.matches.store import service_time


def restore(file: BinaryIO) -> tuple[archive.Head, Counter[str]]:
    """Load a backup, without migrating it. Return its head and row counts. Raises `BadInput`."""
    head, parts = archive.read(file)
    models = tables.models_after(head.migrations, "This backup")
    _require_empty()
    _require_stopped()
    # SQLite changes tables inside a transaction only if its checks were put off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _require_empty()
        _drop_our_tables()
        # The migrations bring the append-only triggers too, which let rows be added.
        _apply(head.migrations)
        try:
            counts = _load(models, parts)
            connection.check_constraints()
        except (IntegrityError, ValidationError, TypeError, ValueError, OverflowError) as error:
            raise archive.damaged("its rows do not fit their tables") from error
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, models))}")
        home.save_secret_key(settings.SPYHOP_HOME, head.secret_key)
    return head, counts


def _require_empty() -> None:
    if not tables.is_site_empty():
        raise BadInput(
            f"This site is not empty: {connection.settings_dict['NAME']} has players or matches. "
            "Nothing was changed. Restore into a new SPYHOP_HOME or a new database."
        )


def _require_stopped() -> None:
    """Refuse a running site, which would go on signing with the key that is being replaced."""
    if Uptime._meta.db_table not in connection.introspection.table_names():
        return
    before = service_time.silence()
    if before is not None and before < service_time.LONGEST_GAP:
        time.sleep(service_time.LONGEST_GAP / 1000)
        if (service_time.silence() or 0) < service_time.LONGEST_GAP:
            raise BadInput("This site is running. Stop it, and then restore.")


def _drop_our_tables() -> None:
    ours: list[Any] = [*apps.get_models(include_auto_created=True), MigrationRecorder.Migration]
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in {model._meta.db_table for model in ours}:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}{cascade}")


def _apply(migrations: list[archive.Migration]) -> None:
    executor = MigrationExecutor(connection)
    in_order = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [(one, False) for one, _ in in_order if (one.app_label, one.name) in migrations]
    executor.migrate(migrations, plan)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Adding a column hastens its check, and rows may come before those that they name.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")


def _load(
    models: dict[str, type[Model]], parts: Iterable[archive.Table | archive.Rows]
) -> Counter[str]:
    counts, table = Counter[str](), None
    for part in parts:
        if isinstance(part, archive.Table):
            table, model = part, models.get(part.name)
            if model is None or sorted(part.columns) != sorted(tables.stored_fields(model)):
                raise archive.damaged("a table is not as its migrations made it")
            # A migration may have put rows there, which the backup holds too.
            if model._base_manager.exists():
                with connection.cursor() as cursor:
                    cursor.execute(f"DELETE FROM {connection.ops.quote_name(part.name)}")
            tables.set_last_id(model, part.last_id)
            counts[part.name] = 0
        elif table is None:
            raise archive.damaged("it has rows of no table")
        else:
            _insert(models[table.name], table, part.rows)
            counts[table.name] += len(part.rows)
    if missing := sorted(set(models) - set(counts)):
        raise archive.damaged(f"the table {missing[0]} is missing")
    return counts


def _insert(model: type[Model], table: archive.Table, rows: list[tuple[Any, ...]]) -> None:
    """Insert rows in plain SQL, since the ORM would stamp `auto_now` fields afresh."""
    by_column, quote = tables.stored_fields(model), connection.ops.quote_name
    fields = [by_column[column] for column in table.columns]
    sql = (
        f"INSERT INTO {quote(table.name)} ({', '.join(map(quote, table.columns))}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    try:
        with connection.cursor() as cursor:
            values = [list(_for_database(fields, row, cursor.db)) for row in rows]
            cursor.executemany(sql, values)
    # SQLite takes text that is too long for its column, and PostgreSQL does not.
    except DataError as error:
        why = str(error).splitlines()[0]
        raise BadInput(
            f"A row of {table.name} cannot be stored ({why}). Nothing was restored."
        ) from error


def _for_database(
    fields: list["Field[Any, Any]"], row: tuple[Any, ...], database: Any
) -> Iterator[Any]:
    for field, value in zip(fields, row, strict=True):
        is_null = value is None and field.null
        yield None if is_null else field.get_db_prep_value(field.to_python(value), database)
