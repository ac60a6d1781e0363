"""Connects push to notices, and to signing in and out."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class PushConfig(AppConfig):
    name = "games.notices.push"

    def ready(self) -> None:
        from games.notices import channels
        from games.notices.push import devices
        from games.notices.push.channel import PUSH

        channels.register(PUSH)
        user_logged_in.connect(devices.signed_in)
        user_logged_out.connect(devices.signed_out)
