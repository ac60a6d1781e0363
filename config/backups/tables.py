"""Reading the database tables' shapes and id counters, for backing up and restoring."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from accounts.models import Player
from config.backups.archive import Migration
from games.engine.refusals import BadInput
from games.matches.models import Match


def models_after(migrations: Collection[Migration], whose: str) -> dict[str, type[Model]]:
    """Each table's model as some migrations left it. Raises `BadInput` if one is unknown."""
    loader: Any = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise BadInput(
            f"{whose} is from a later release (it has the migration {'.'.join(unknown[0])}). "
            "Upgrade Spyhop first."
        )
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return dict(sorted((model._meta.db_table, model) for model in stored))


def stored_fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """A model's fields by column, but for those that the database works out."""
    fields: Any = model._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


def is_site_empty() -> bool:
    """Return whether the site has no player and no match. A new site does have other rows."""
    present = connection.introspection.table_names()
    models: list[type[Model]] = [Player, Match]
    return not any(m._meta.db_table in present and m._base_manager.exists() for m in models)


def last_id(model: type[Model]) -> int | None:
    """Return the highest id that a model has ever given out, if it has given any."""
    if (counter := model._meta.auto_field) is None:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(
                "SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table]
            )
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [model._meta.db_table, counter.column],
            )
        return cursor.fetchone()[0] or None


def set_last_id(model: type[Model], number: int | None) -> None:
    """Make a model's next id follow this one."""
    table, counter = model._meta.db_table, model._meta.auto_field
    if counter is None or number is None:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, number])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, counter.column, number]
            )
