"""Wiring that spans the apps."""

from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig
from django.core.signals import request_started


class ServiceConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        """Make our Celery app the one that tasks are sent through, from any thread."""
        from config.celery import app
        from config.outages import drop_dead_connection

        app.set_default()
        request_started.connect(drop_dead_connection)


class DeskConfig(AdminConfig):
    default = False
    default_site = "config.admin_site.Site"

    def ready(self) -> None:
        """Take out what other apps register: players' roles and addresses are on their own page."""
        from allauth.account.models import EmailAddress
        from django.contrib import admin
        from django.contrib.auth.models import Group

        super().ready()
        admin.site.unregister([EmailAddress, Group])
