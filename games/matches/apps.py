"""Schedules the clocks' tick, their heartbeat and the bots' sweep."""

from django.apps import AppConfig

from games.common.periodic import schedule


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        schedule("tick", seconds=1)
        schedule("matches.heartbeat", seconds=2)
        schedule("matches.sweep", seconds=2)
