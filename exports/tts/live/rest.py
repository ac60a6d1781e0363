"""The REST routes that a table in Tabletop Simulator follows a match by."""

from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.scopes import Scope
from exports.tts.live.seats import TabletopSeat, show_seat
from exports.tts.live.updates import TabletopUpdate, update_after
from games.common.request_meta import HOLD, Hold
from games.matches.live.topics import match_topic
from games.matches.reading.selectors import own_seat, visible_match
from games.matches.reading.spectators import share_with_spectators
from games.matches.rest.inputs import EventsQuery, StreamQuery
from games.matches.rest.schema import answer

_UNCHANGED = {204: OpenApiResponse(description="Nothing has happened since `after`.")}


class TabletopView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="Follow a match from Tabletop Simulator",
        parameters=[EventsQuery],
        responses=answer(TabletopUpdate) | _UNCHANGED,
    )
    def get(self, request: Request, id: str) -> Response:
        query = EventsQuery.read(request.query_params)
        stored = visible_match(id, request.user.pk)
        share_with_spectators(request, stored)
        if query["after"] != stored.state.version:
            return Response(update_after(stored, query["after"]))
        if query["wait"] and not stored.state.is_over:
            request.META[HOLD] = Hold(match_topic(stored.id), stored.state.version, query["wait"])
        return Response(status=204)


class TabletopSeatView(APIView):
    permission_classes = [IsAuthenticated]
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="Read your seat's hand and choices, for Tabletop Simulator",
        parameters=[StreamQuery],
        responses=answer(TabletopSeat) | _UNCHANGED,
    )
    def get(self, request: Request, id: str) -> Response:
        after, player = StreamQuery.read(request.query_params)["after"], caller(request).pk
        stored = visible_match(id, player)
        seat = own_seat(stored, player)
        if after == stored.state.version:
            return Response(status=204)
        return Response(show_seat(stored, seat))


urlpatterns = [
    path("matches/<str:id>/tabletop/", TabletopView.as_view()),
    path("matches/<str:id>/tabletop/seat/", TabletopSeatView.as_view()),
]
