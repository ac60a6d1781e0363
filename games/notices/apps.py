"""Has notices decided again when a player's preferences change."""

from collections.abc import Collection
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save

_PREFERENCES = {
    *("email", "notices", "notify_by"),
    *("quiet_from", "quiet_until", "early_notices", "time_zone"),
}


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        post_save.connect(_player_saved, settings.AUTH_USER_MODEL)


def _player_saved(
    instance: Any, created: bool, update_fields: Collection[str] | None, **_: object
) -> None:
    from games.notices.creating import reconsider

    if not created and _PREFERENCES & set(update_fields or _PREFERENCES):
        reconsider(instance)
