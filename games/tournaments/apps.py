"""Schedules the tournaments' sweep, has ratings follow the matches, and takes replies to mail."""

from django.apps import AppConfig

from games.common.periodic import schedule


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games.mail.reply_handlers import REPLY_HANDLERS
        from games.matches.store import followers
        from games.tournaments.ratings.follower import RATINGS

        schedule("tournaments.sweep", seconds=2)
        followers.register(RATINGS)
        REPLY_HANDLERS["tournament"] = "games.tournaments.replies.answer"
