"""Schedules the fetching of mail, and connects mail to accounts and to Anymail."""

from collections.abc import Collection
from typing import Any

from anymail.signals import post_send, pre_send
from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save

from games.common.periodic import schedule
from games.mail.outbound import providers

_PREFERENCES = {"email", "notices", "quiet_from", "quiet_until", "early_notices", "time_zone"}


class MailConfig(AppConfig):
    name = "games.mail"

    def ready(self) -> None:
        if settings.SPYHOP_IMAP_URL:
            schedule("mail.fetch", seconds=settings.SPYHOP_IMAP_SECONDS)
        post_save.connect(_player_saved, settings.AUTH_USER_MODEL)
        pre_send.connect(providers.adapt)
        post_send.connect(providers.treat_failure_as_refusal)


def _player_saved(
    instance: Any, created: bool, update_fields: Collection[str] | None, **_: object
) -> None:
    from games.mail.following import look_again

    if not created and _PREFERENCES & set(update_fields or _PREFERENCES):
        look_again(instance)
