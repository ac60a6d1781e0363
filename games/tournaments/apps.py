"""Schedules the tournaments' sweep, and takes replies to their mail."""

from django.apps import AppConfig

from games.common.periodic import schedule


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games.mail.reply_handlers import ANSWERERS

        schedule("tournaments.sweep", seconds=2)
        ANSWERERS["tournament"] = "games.tournaments.replies.answer"
