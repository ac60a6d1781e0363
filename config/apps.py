"""Wiring that spans the apps."""

from django.apps import AppConfig
from django.contrib.admin.apps import SimpleAdminConfig
from django.core.signals import request_started
from django.db.backends.signals import connection_created


class ServiceConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        """Make our Celery app the one that tasks are sent through, from any thread."""
        from config.celery import app
        from config.operations.outages import drop_dead_connection
        from config.operations.sqlite_lock import take_over_waiting

        app.set_default()
        request_started.connect(drop_dead_connection)
        connection_created.connect(take_over_waiting)


class DeskConfig(SimpleAdminConfig):
    """The admin's pages are loaded with the routes, so that workers and commands go without."""

    default = False
    default_site = "games.web.admin_site.OrganiserAdminSite"
