"""What `spyhop rebuild` makes again in this app."""

from collections.abc import Iterator

from games.matches.caches import rebuilders
from games.tournaments.ratings import updating
from games.tournaments.running import ruled_matches


# Before the ratings, which are made from the results that stand.
@rebuilders.register("rulings")
def rebuild_rulings(check_only: bool) -> Iterator[str]:
    for match_id in ruled_matches.rebuild(check_only=check_only):
        yield f"Rulings on match {match_id}"


@rebuilders.register("ratings")
def rebuild_ratings(check_only: bool) -> Iterator[str]:
    for title in updating.rebuild(check_only=check_only):
        yield f"Ratings of {title}"
