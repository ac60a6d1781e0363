"""The body of a `json` webhook. It holds nothing that a spectator may not see."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.notices.kinds import NoticeKind

EventType = Literal["invitation", "turn", "reminder", "result", "round", "test"]

# A program is told nothing else.
EVENT_TYPES: dict[str, EventType] = {
    NoticeKind.INVITATION: "invitation",
    NoticeKind.TURN: "turn",
    NoticeKind.REMINDER: "reminder",
    NoticeKind.RESULT: "result",
    NoticeKind.ROUND: "round",
}


class WebhookData(Struct, frozen=True, kw_only=True):
    """What a webhook's event is about. Read the match or the tournament to learn more."""

    match: Annotated[str | None, Meta(description="Null for `round` and `test`.")]
    game: Annotated[str | None, Meta(description="A title's slug. Null for `test`.")]
    tournament: Annotated[int | None, Meta(description="Null outside a tournament.")]
    url: Annotated[str, Meta(description="The page that a person would open.")]


class WebhookEvent(Struct, frozen=True):
    """What a `json` webhook is sent, signed as Standard Webhooks describes."""

    type: EventType
    timestamp: Annotated[datetime, Meta(description="When it was queued.", tz=True)]
    data: WebhookData
