"""Writing the whole site as it stood at one moment, while play goes on."""

import contextlib
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import islice
from typing import BinaryIO

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField, Model
from django.utils import timezone

from config.backups import archive, tables
from games.engine.refusals import BadInput

_ROWS_A_LINE = 500
# A mail or a picture can take megabytes.
_LARGE_ROWS_A_LINE = 5


def save(file: BinaryIO) -> Counter[str]:
    """Write a backup, and count each table's rows. The database is not migrated first."""
    counts = Counter[str]()
    with _snapshot():
        # Run with the wrong settings, a nightly job would replace a good backup with this one.
        if tables.is_site_empty():
            raise BadInput(
                f"There is nothing to back up: {connection.settings_dict['NAME']} has no player "
                "and no match. Give this command the same settings as the service."
            )
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        models = tables.models_after(migrations, "The database")
        head = archive.Head(archive.FORMAT, timezone.now(), settings.SECRET_KEY, migrations)
        with contextlib.closing(_parts(models, counts)) as parts:
            archive.write(file, head, parts)
    return counts


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Not `atomic`, which would take the write lock and hold up every move.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


def _parts(
    models: dict[str, type[Model]], counts: Counter[str]
) -> Generator[archive.Table | archive.Rows, None, None]:
    for name, model in models.items():
        fields = tables.stored_fields(model)
        yield archive.Table(name, list(fields), tables.last_id(model))
        is_large = any(isinstance(field, BinaryField) for field in fields.values())
        size = _LARGE_ROWS_A_LINE if is_large else _ROWS_A_LINE
        found = model._base_manager.order_by("pk")
        rows = found.values_list(*(field.attname for field in fields.values())).iterator(size)
        while batch := list(islice(rows, size)):
            counts[name] += len(batch)
            yield archive.Rows(batch)
