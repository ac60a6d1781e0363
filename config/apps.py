"""Wiring that spans the apps."""

from django.apps import AppConfig


class ServiceConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        """Make our Celery app the one that tasks are sent through, from any thread."""
        from config.celery import app

        app.set_default()
