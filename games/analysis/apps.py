"""Schedules hints, analyses and playtests."""

from django.apps import AppConfig

from games.common.periodic import Queue, schedule


class AnalysisConfig(AppConfig):
    name = "games.analysis"

    def ready(self) -> None:
        schedule("analysis.hint", seconds=5, queue=Queue.EXPERTS)
        schedule("analysis.analyse", seconds=5, queue=Queue.EXPERTS)
        schedule("analysis.playtest", seconds=5, queue=Queue.EXPERTS)
