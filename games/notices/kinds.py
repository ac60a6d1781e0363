"""The things that a player can be told."""

from enum import StrEnum


class NoticeKind(StrEnum):
    """The values are stored."""

    # About a match.
    INVITATION = "invitation"
    TURN = "turn"
    REMINDER = "reminder"
    CAN_SEND_AHEAD = "early"
    SEAT_LOST = "left"
    RESULT = "result"
    # About a tournament.
    ENTERED = "entered"
    ENTRY_CHANGED = "entry"
    TERMS_CHANGED = "terms"
    ROUND = "round"
    RULING = "ruling"
    FINAL_RANK = "rank"
    CALLED_OFF = "called-off"
    # To its organiser, when something automatic cannot go on.
    HELD_UP = "held-up"
    # To the owner of a webhook whose address is dead.
    WEBHOOK_OFF = "webhook-off"
