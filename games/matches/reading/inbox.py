"""Everything that waits on one player."""

import hashlib

from msgspec import Struct

from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.matches.awaited import wanted_seats
from games.matches.reading.for_viewer import Match, show_match
from games.matches.reading.selectors import invitations_of
from games.matches.store import event_store

INBOX_SIZE = 100
_MARK_LENGTH = 8
# So that the cursor of an empty inbox is not empty text.
_CURSOR_PREFIX = "c"
CURSOR_PATTERN = rf"^{_CURSOR_PREFIX}([0-9a-f]{{{_MARK_LENGTH}}}){{0,{2 * INBOX_SIZE}}}$"


class Inbox(Struct):
    """The matches that wait on the caller, and their invitations, the longest waiting first.

    Each list holds at most 100; more come up as those are dealt with, so `next` is null.
    """

    results: list[Match]
    next: str | None
    invitations: list[Match]
    cursor: str


def read_inbox(player: int, only: str | None = None) -> Inbox:
    """Read an inbox, or `only` one match's part of it.

    Its cursor holds a hash of each item, so the server keeps no state.
    """
    wanted = wanted_seats([player]).order_by("match__updated_at", "match_id")
    invited = invitations_of(player).order_by("updated_at", "id")
    if only:
        wanted, invited = wanted.filter(match_id=only), invited.filter(id=only)
    listed = (
        wanted.filter(status=SeatStatus.SEATED).values_list("match_id", flat=True),
        invited.values_list("id", flat=True),
    )
    groups = [
        [
            show_match(event_store.read(match_id), player)
            for match_id in dict.fromkeys(ids[:INBOX_SIZE])
        ]
        for ids in listed
    ]
    # A match may have moved on since it was listed, or a stand-in may be playing the seat.
    turns = [match for match in groups[0] if match.you and match.you.legal_moves]
    invitations = [
        match for match in groups[1] if match.status == MatchStatus.OPEN and not match.you
    ]
    marks = "".join(map(_mark, turns + invitations))
    return Inbox(turns, None, invitations, _CURSOR_PREFIX + marks)


def has_news(inbox: Inbox, cursor: str) -> bool:
    """Say whether the inbox holds anything that it did not hold at an earlier cursor."""
    return bool(_marks(inbox.cursor) - _marks(cursor))


def _mark(match: Match) -> str:
    item = f"{match.id}:{match.you.decision if match.you else 'invited'}"
    return hashlib.sha256(item.encode()).hexdigest()[:_MARK_LENGTH]


def _marks(cursor: str) -> set[str]:
    starts = range(len(_CURSOR_PREFIX), len(cursor), _MARK_LENGTH)
    return {cursor[start : start + _MARK_LENGTH] for start in starts}
