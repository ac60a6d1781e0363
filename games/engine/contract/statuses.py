"""The statuses of a match and of a seat. Their values are stored, and sent by the API."""

from enum import StrEnum


class MatchStatus(StrEnum):
    """A match is open until every seat is taken, and then active until it ends."""

    OPEN = "open"
    ACTIVE = "active"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class SeatStatus(StrEnum):
    """Anyone may take an open seat. An invited seat is kept for one person."""

    OPEN = "open"
    INVITED = "invited"
    SEATED = "seated"
    RESIGNED = "resigned"


UNFINISHED = (MatchStatus.OPEN, MatchStatus.ACTIVE)
ENDED = (MatchStatus.FINISHED, MatchStatus.CANCELLED)
