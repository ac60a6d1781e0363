"""Schedules the clocks' tick and the bots' sweep."""

from django.apps import AppConfig

from games.common.periodic import schedule


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        schedule("tick", seconds=1)
        schedule("matches.sweep", seconds=2)
