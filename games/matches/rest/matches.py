"""`matches/`: listing, creating, reading and acting."""

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, rights_of
from accounts.scopes import Scope
from games.common.api.links import next_page
from games.common.api.serializers import StrictSerializer
from games.engine.match.record import Record
from games.idempotency.api_retries import RetryableView
from games.matches.play import moving, seating
from games.matches.reading import selectors
from games.matches.reading.for_viewer import (
    Match,
    show_match,
    show_match_at,
    show_record,
    summarise,
)
from games.matches.rest import inputs
from games.matches.rest.for_caller import show_moves, show_to_caller, within_rights
from games.matches.rest.outputs import MatchList, MovesAnswer
from games.matches.rest.schema import answer
from games.titles import TITLES

_EXAMPLES = [
    OpenApiExample(
        f"{title.name} with an open seat",
        {"game": title.slug, "seats": ["open", *["bot:casual"] * (title.seat_counts[0] - 1)]},
        request_only=True,
    )
    for title in TITLES.values()
]


class MatchesView(RetryableView):
    scopes = {"GET": Scope.READ, "POST": Scope.PLAY}
    narrows_to_match = True

    @extend_schema(
        summary="List matches",
        parameters=[inputs.MatchesQuery],
        responses=answer(MatchList),
    )
    def get(self, request: Request) -> Response:
        filters = inputs.MatchesQuery.read(request.query_params)
        found = selectors.visible_matches(request.user.pk, only=rights_of(request).match, **filters)
        matches = selectors.read_all(found[: inputs.MATCHES_PAGE + 1])
        page = [summarise(stored) for stored in matches[: inputs.MATCHES_PAGE]]
        if not page:
            inputs.warn_of_unknown_player(request, filters)
        more = next_page(request, "before", page[-1].id) if len(matches) > len(page) else None
        return Response(MatchList(page, more))

    @extend_schema(
        summary="Create a match",
        request=inputs.NewMatchSerializer,
        responses=answer(Match, 201),
        examples=_EXAMPLES,
    )
    def post(self, request: Request) -> Response:
        stored = seating.create_match(
            caller(request), **inputs.NewMatchSerializer.read(request.data)
        )
        where = {"Location": f"{request.path}{stored.id}/"}
        return Response(show_to_caller(request, stored), status=201, headers=where)


class MatchView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(summary="Read a match", parameters=[inputs.MatchQuery], responses=answer(Match))
    def get(self, request: Request, id: str) -> Response:
        at = inputs.MatchQuery.read(request.query_params).get("at")
        stored, player = selectors.visible_match(id, request.user.pk), request.user.pk
        match = show_match(stored, player) if at is None else show_match_at(stored, player, at)
        return Response(within_rights(request, match))


# The usual request is answered before it gets here, in batched_moves.py.
class MovesView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Play moves",
        description="Moves are played in order, and never taken back. Sending the same `decision` "
        "and moves again is safe: nothing is played twice.",
        request=inputs.MovesSerializer,
        responses=answer(MovesAnswer),
    )
    def post(self, request: Request, id: str) -> Response:
        body = inputs.MovesSerializer.read(request.data)
        stored, played = moving.play_moves(id, caller(request), **body)
        return Response(show_moves(stored, played, caller(request).pk, rights_of(request)))


class JoinView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Take your invitation or an open seat",
        request=inputs.JoinSerializer,
        responses=answer(Match),
    )
    def post(self, request: Request, id: str) -> Response:
        stored = seating.join(id, caller(request), **inputs.JoinSerializer.read(request.data))
        return Response(show_to_caller(request, stored))


class DeclineView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Turn an invitation down, or give an open seat back",
        request=None,
        responses=answer(Match),
    )
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        return Response(show_to_caller(request, seating.decline(id, caller(request))))


class ResignView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(summary="Resign", request=inputs.ResignSerializer, responses=answer(Match))
    def post(self, request: Request, id: str) -> Response:
        stored = seating.resign(id, caller(request), **inputs.ResignSerializer.read(request.data))
        return Response(show_to_caller(request, stored))


class CancelView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(summary="Call a match off, or ask to", request=None, responses=answer(Match))
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        return Response(show_to_caller(request, seating.cancel(id, caller(request))))


class WithdrawCancelView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Take back your request to call a match off", request=None, responses=answer(Match)
    )
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        return Response(show_to_caller(request, seating.withdraw_cancel(id, caller(request))))


class DeclineCancelView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Turn down a request to call a match off", request=None, responses=answer(Match)
    )
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        return Response(show_to_caller(request, seating.decline_cancel(id, caller(request))))


class RecordView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(summary="Download a finished match", responses=answer(Record))
    def get(self, request: Request, id: str) -> Response:
        return Response(show_record(selectors.visible_match(id, request.user.pk)))
