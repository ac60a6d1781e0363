"""Tournaments' wiring to mail."""

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games.mail.reply_handlers import ANSWERERS

        ANSWERERS["tournament"] = "games.tournaments.replies.answer"
