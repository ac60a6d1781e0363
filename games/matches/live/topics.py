"""What a request can wait on. A topic's etag is a number that changes when the topic does."""

from collections.abc import Collection, Iterator

from games.idempotency.store import running_among
from games.matches.awaited import offers_among, wanted_seats
from games.matches.models import Match

_QUERY_SIZE = 500


def match_topic(match_id: str) -> str:
    """Its etag is the match's version."""
    return f"match:{match_id}"


def match_page_topic(match_id: str) -> str:
    """All that a match page shows. Its etag is the row's revision, which no viewer may be shown."""
    return f"table:{match_id}"


def inbox_topic(player: int) -> str:
    return f"inbox:{player}"


def request_topic(digest: str) -> str:
    """A request whose answer will be saved. Its etag is 1 while it runs, and then 0."""
    return f"request:{digest}"


def etags(topics: Collection[str]) -> dict[str, int]:
    """Read the etags of some topics from the database."""
    found = dict.fromkeys(topics, 0)
    for ids in _keys(topics, "match:"):
        versions = Match.objects.filter(id__in=ids).values_list("id", "version")
        found |= {match_topic(match_id): version for match_id, version in versions}
    for ids in _keys(topics, "table:"):
        revisions = Match.objects.filter(id__in=ids).values_list("id", "revision")
        found |= {match_page_topic(match_id): revision for match_id, revision in revisions}
    for ids in _keys(topics, "inbox:"):
        seats = wanted_seats([int(player) for player in ids])
        for player, *item in seats.values_list("player_id", "match_id", "match__version"):
            found[inbox_topic(player)] += hash(tuple(item))
        for player, match_id in offers_among(ids):
            found[inbox_topic(player)] += hash(match_id)
    for digests in _keys(topics, "request:"):
        found |= {request_topic(digest): 1 for digest in running_among(digests)}
    return found


def _keys(topics: Collection[str], kind: str) -> Iterator[list[str]]:
    keys = [topic.removeprefix(kind) for topic in topics if topic.startswith(kind)]
    return (keys[start : start + _QUERY_SIZE] for start in range(0, len(keys), _QUERY_SIZE))
