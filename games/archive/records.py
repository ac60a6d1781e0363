"""The records of many matches, read a few at a time.

They come in the order in which the matches finished, so a new one always comes last. No cursor or
transaction stays open between two of them, so a slow reader holds nothing up.
"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q, QuerySet

from games.engine.contract.statuses import MatchStatus
from games.engine.match.record import Record
from games.engine.refusals import BadInput
from games.matches.models import Match
from games.matches.reading.for_viewer import show_record
from games.matches.reading.selectors import visible_matches
from games.matches.store import event_store
from games.titles import TITLES

# No index may hold the time of a match's last event, so each of these queries is a scan.
IDS_AT_ONCE = 1000


def finished_matches(
    viewer: int | None,
    *,
    game: str = "",
    player: str = "",
    tournament: int | None = None,
    since: datetime | None = None,
    after: str = "",
) -> QuerySet[Match]:
    """List the finished matches that a viewer may see, in order. Raises `BadInput`."""
    matches = visible_matches(viewer, game=game, status=MatchStatus.FINISHED, player=player)
    if tournament is not None:
        matches = matches.filter(table__round__tournament=tournament)
    if since:
        matches = matches.filter(updated_at__gte=since)
    if after:
        finished = visible_matches(viewer, status=MatchStatus.FINISHED)
        if (last := finished.filter(id=after.lower()).first()) is None:
            raise BadInput("after must be the id of a record that you were sent.", field="after")
        matches = _after(matches, last.updated_at, last.id)
    return matches.filter(game__in=TITLES).order_by("updated_at", "id")


def records_of(matches: QuerySet[Match]) -> Iterator[Record]:
    """Yield the record of each of some `finished_matches`."""
    rest = matches
    while keys := list(rest.values_list("updated_at", "id")[:IDS_AT_ONCE]):
        for _, match_id in keys:
            yield show_record(event_store.read(match_id))
        rest = _after(matches, *keys[-1])


def _after(matches: QuerySet[Match], at: datetime, match_id: str) -> QuerySet[Match]:
    return matches.filter(Q(updated_at__gt=at) | Q(id__gt=match_id), updated_at__gte=at)
