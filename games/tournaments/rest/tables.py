"""Nudging, extending and adjudicating the tables that are being played."""

from collections.abc import Callable
from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games.matches.rest.schema import answer
from games.tournaments.rest.organising import (
    OrganiserView,
    SeenRoundSerializer,
    as_button,
    own_tournament,
    table_playing,
)
from games.tournaments.running import tables


class TablesChange(Struct):
    """What was done, as the audit trail tells it. For several tables, `jobs/` shows the rest."""

    detail: str


class TablesSerializer(SeenRoundSerializer):
    match = serializers.CharField(
        required=False,
        max_length=100,
        help_text="One table's match. Without it, every unfinished table of `round`, or of all.",
    )


class ExtensionSerializer(TablesSerializer):
    seconds = serializers.IntegerField(min_value=1, max_value=tables.MAX_EXTENSION)


class NudgeView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Remind those whom tables wait on",
        request=TablesSerializer,
        responses=answer(TablesChange),
    )
    def post(self, request: Request, id: str) -> Response:
        return _change("nudge", request, id, TablesSerializer.read(request.data), tables.nudge)


class ExtendView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Put off tables' deadlines",
        request=ExtensionSerializer,
        responses=answer(TablesChange),
    )
    def post(self, request: Request, id: str) -> Response:
        body = ExtensionSerializer.read(request.data)
        return _change("extend", request, id, body, partial(tables.extend, seconds=body["seconds"]))


class AdjudicateView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Have stand-ins play tables to the end",
        request=TablesSerializer,
        responses=answer(TablesChange),
    )
    def post(self, request: Request, id: str) -> Response:
        body = TablesSerializer.read(request.data)
        return _change("adjudicate", request, id, body, tables.adjudicate)


def _change(
    button: str, request: Request, id: str, body: dict[str, Any], service: Callable[..., str]
) -> Response:
    tournament = own_tournament(request, id)
    table = table_playing(tournament, body["match"]).pk if "match" in body else None
    with as_button(button, tournament, body, table=table):
        chosen = tables.in_play(tournament, table=table, round_number=body.get("round"))
        return Response(TablesChange(service(tournament, chosen, by=caller(request))))
