"""Ratings as players see them: never below 0, and ranked by the figure that a page prints.

People and programs are on separate lists.
"""

from typing import Any

from django.db.models import QuerySet, Window
from django.db.models.functions import Greatest, Rank, Round

from games.tournaments.models import Rating

RATING = Greatest("shown", 0.0)
# Two ratings that look the same must share a rank.
PRINTED = Round(RATING, precision=1)


def leaders(game: str, *, programs: bool = False) -> QuerySet[Any]:
    """Return each player's latest row from the top, with its `rank`, `rating` and `printed`."""
    rank = Window(Rank(), order_by=PRINTED.desc())
    rows = _latest(game, programs).annotate(rating=RATING, printed=PRINTED, rank=rank)
    return rows.select_related("player").order_by("-shown", "player_id")


def rank_of(game: str, printed: float, *, programs: bool) -> int:
    """Return the rank of a rating, given as it is printed."""
    return 1 + _latest(game, programs).alias(printed=PRINTED).filter(printed__gt=printed).count()


def _latest(game: str, programs: bool) -> QuerySet[Rating]:
    latest = Rating.objects.filter(game=game, is_latest=True, player__is_active=True)
    return latest.filter(player__program_since__isnull=not programs)
