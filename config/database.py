"""Making the database ready for a command that needs it."""

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def open_database() -> None:
    """Set Django up, and create or migrate the database if it is behind."""
    django.setup()
    # Two commands may be started at once on a new site.
    with FileLock(settings.SPYHOP_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
