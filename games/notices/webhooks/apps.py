"""Connects webhooks to notices."""

from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "games.notices.webhooks"

    def ready(self) -> None:
        from games.notices import channels
        from games.notices.webhooks.channels import CHATS, PROGRAMS

        channels.register(PROGRAMS)
        channels.register(CHATS)
