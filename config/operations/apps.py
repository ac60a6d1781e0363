"""Schedules housekeeping, and looks after database connections."""

from django.apps import AppConfig
from django.core.signals import request_started
from django.db.backends.signals import connection_created


class OperationsConfig(AppConfig):
    name = "config.operations"

    def ready(self) -> None:
        from config.operations.outages import drop_dead_connection
        from config.operations.sqlite_lock import install_lock_retries
        from games.common.periodic import schedule

        schedule("housekeeping", seconds=3600)
        request_started.connect(drop_dead_connection)
        connection_created.connect(install_lock_retries)
