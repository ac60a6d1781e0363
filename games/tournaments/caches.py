"""What `spyhop rebuild` makes again in this app."""

from collections.abc import Iterator

from games.matches.caches import rebuilders
from games.tournaments.ratings import updating


@rebuilders.register("ratings")
def rebuild_ratings(check_only: bool) -> Iterator[str]:
    for title in updating.rebuild(check_only=check_only):
        yield f"Ratings of {title}"
