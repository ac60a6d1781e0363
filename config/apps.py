"""Start-up of Celery and of Django's admin."""

from django.apps import AppConfig
from django.contrib.admin.apps import SimpleAdminConfig


class ServiceConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        """Make ours the Celery app that tasks are scheduled and sent through, in any thread."""
        from config.celery import app

        app.set_default()


class LazyAdminConfig(SimpleAdminConfig):
    """Leaves the admin's pages to be loaded with the routes, which workers and commands skip."""

    default = False
    default_site = "games.web.admin_site.OrganiserAdminSite"
