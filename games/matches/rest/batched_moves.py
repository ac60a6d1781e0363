"""The usual request to play moves, answered in a batch. `MovesView` answers all others.

The usual request has a working token and no query, and plays a legal move in exact notation. Every
refusal is left to the view, so a rule that refuses moves belongs in a function that both call.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, cast

import msgspec
from django.db import InterfaceError, OperationalError
from msgspec import Meta, Struct
from rest_framework.exceptions import APIException
from rest_framework.response import Response

from accounts import bearers
from accounts.authentication import bearer_for_match
from accounts.scopes import declared_scope
from games.common.api.errors import answer_exception
from games.common.api.formats import JsonRenderer, encode
from games.common.batching import RawAnswer, RawRequest
from games.common.limits import check_rate
from games.engine.json_input import read_json
from games.engine.refusals import Refusal
from games.matches.play import moving
from games.matches.rest.for_caller import show_moves
from games.matches.rest.inputs import MAX_MOVES
from games.matches.rest.matches import MovesView
from games.matches.store import event_store, write_path
from games.matches.store.event_store import MatchRow, PendingAppend

_HEADERS = {
    "Content-Type": JsonRenderer.media_type,
    "Allow": ", ".join(MovesView().allowed_methods),
}
# `MovesSerializer` would pass these unchanged, and it is slow. It reads all other bodies.
_Notation = Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,20}( [a-z0-9-]{1,20})?\Z")]
_Decision = Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,20}\Z")]


class _UsualBody(Struct, forbid_unknown_fields=True):
    moves: Annotated[list[_Notation], Meta(min_length=1, max_length=MAX_MOVES)]
    decision: _Decision = ""


class DecidedMove(NamedTuple):
    """What to store, and what to answer once it is stored."""

    pending: PendingAppend
    answer: bytes


class BatchedMoves:
    """The `BatchSteps` of the route for moves."""

    def read(self, requests: Sequence[RawRequest]) -> list[list[MatchRow]]:
        bearers.look_up_together([request.meta for request in requests])
        match_ids = [request.arguments["id"] for request in requests]
        found = event_store.select(match_ids)
        return [found.get(match_id, []) for match_id in match_ids]

    def decide(self, request: RawRequest, read: list[MatchRow]) -> DecidedMove | None:
        try:
            return _decide(request, read) if read and not request.meta["QUERY_STRING"] else None
        except (Refusal, APIException, msgspec.ValidationError):
            return None

    def commit(self, decided: Sequence[DecidedMove]) -> list[RawAnswer | None]:
        try:
            stored = write_path.commit_together([move.pending for move in decided])
        # The commit may have happened all the same, and then the view would play the moves twice.
        except (OperationalError, InterfaceError) as error:
            return [_outage(error)] * len(decided)
        return [
            RawAnswer(200, _HEADERS, move.answer) if is_stored else None
            for move, is_stored in zip(decided, stored, strict=True)
        ]


def _decide(request: RawRequest, rows: list[MatchRow]) -> DecidedMove | None:
    bearer = bearer_for_match(request.meta, rows[0].id, declared_scope(MovesView, "POST"))
    body = msgspec.convert(read_json(request.body, "The request's body"), _UsualBody)
    # With no decision to know a retry by, `RetryableView` must save the answer under its key.
    if bearer is None or ("HTTP_IDEMPOTENCY_KEY" in request.meta and not body.decision):
        return None
    check_rate("requests", bearer.player.pk)
    pending, played = moving.prepare_moves(
        event_store.from_rows(rows), bearer.player, moves=body.moves, decision=body.decision
    )
    if pending is None:
        return None
    answer = show_moves(pending.after, played, bearer.player.pk, bearer.rights)
    return DecidedMove(pending, encode(answer))


def _outage(error: Exception) -> RawAnswer:
    response = cast(Response, answer_exception(error, None))
    return RawAnswer(response.status_code, dict(response.items()) | _HEADERS, encode(response.data))
