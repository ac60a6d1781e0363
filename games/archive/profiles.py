"""What anyone may know of a player. The profile page and the API both read it here."""

from typing import Any, NamedTuple

from django.db.models import Q

from accounts.models import Player
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.matches.reading.selectors import read_all, visible_matches
from games.matches.store.stored_match import StoredMatch
from games.titles import TITLES
from games.tournaments.models import Rating
from games.tournaments.ratings.leaderboard import PRINTED, rank_of

MATCHES_A_PAGE = 25
_MOST_RATINGS = 200


class RatingHistory(NamedTuple):
    """A player's latest ratings in one title, the earliest first, and their rank on their list."""

    title: AnyTitle
    first: Rating
    now: Rating
    printed: list[float]
    rank: int


class MatchPage(NamedTuple):
    """Some matches, newest first. `before` asks for the next page, if there is one."""

    matches: list[StoredMatch]
    before: str | None


def rating_histories(player: Player) -> list[RatingHistory]:
    """Return a history for each title in which the player has a rating."""
    histories = []
    for slug, title in TITLES.items():
        own = player.ratings.filter(game=slug).annotate(printed=PRINTED).order_by("-played")
        rows: list[Any] = list(own[:_MOST_RATINGS])[::-1]
        if printed := [row.printed for row in rows]:
            rank = rank_of(slug, printed[-1], programs=player.is_program)
            histories.append(RatingHistory(title, rows[0], rows[-1], printed, rank))
    return histories


def count_finished(player: Player, viewer: int | None) -> int:
    """Count a player's finished matches that the viewer may see."""
    return visible_matches(viewer, player=player.username, status=MatchStatus.FINISHED).count()


def match_page(
    player: Player, viewer: int | None, *, before: str = "", only_results: bool = False
) -> MatchPage:
    """Return a page of a player's matches that the viewer may see. Raises `BadInput`."""
    matches = visible_matches(viewer, player=player.username, before=before)
    if only_results:
        # A ruling can give a result to a match that was cancelled.
        matches = matches.filter(Q(status=MatchStatus.FINISHED) | ~Q(ruling=""))
    found = read_all(matches[: MATCHES_A_PAGE + 1])
    page = found[:MATCHES_A_PAGE]
    return MatchPage(page, page[-1].id if found[MATCHES_A_PAGE:] else None)
