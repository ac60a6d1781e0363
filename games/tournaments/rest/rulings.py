"""Listing, making and undoing a tournament's rulings."""

from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.models import Player
from accounts.scopes import Scope
from games.common.api.serializers import Word
from games.engine.refusals import BadInput, Missing
from games.matches.rest.schema import answer
from games.tournaments.models import Ruling, Tournament
from games.tournaments.reading.results import Results
from games.tournaments.rest.organising import (
    OrganiserView,
    Seen,
    SeenSerializer,
    as_button,
    own_tournament,
    seen_now,
    table_playing,
)
from games.tournaments.rest.paging import PageQuery, page_of
from games.tournaments.running import rulings
from games.tournaments.running.audit_trail import fill_in_names

Kind = Ruling.Kind
_FIELDS_OF: dict[str, set[str]] = {
    Kind.RESULT: {"match", "places"},
    Kind.PENALTY: {"entrant", "points"},
    Kind.DISQUALIFICATION: {"entrant"},
}


class RulingDetail(Struct, kw_only=True):
    """A ruling. A field that does not belong to its `kind` is null."""

    id: int
    kind: Ruling.Kind
    round: int
    match: str | None
    places: list[int] | None
    entrant: int | None
    points: float | None
    undoes: int | None
    is_in_force: bool
    text: str
    reason: str
    by: str
    at: datetime


class RulingList(Struct):
    """A page of rulings, newest first."""

    results: list[RulingDetail]
    seen: Seen
    next: str | None


class ReasonSerializer(SeenSerializer):
    reason = serializers.CharField(max_length=rulings.MAX_REASON, help_text="It is told to them.")


class NewRulingSerializer(ReasonSerializer):
    kind = Word([str(kind) for kind in _FIELDS_OF])
    match = serializers.CharField(required=False, max_length=100, help_text="For a `result`.")
    places = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        max_length=20,
        help_text="For a `result`: each seat's place, from 1. Seats can share one.",
    )
    entrant = serializers.IntegerField(
        required=False, help_text="For a `penalty` or a `disqualification`."
    )
    points = serializers.DecimalField(
        max_digits=5,
        decimal_places=2,
        coerce_to_string=False,
        required=False,
        help_text="For a `penalty`: how many it takes away.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        kind = attrs["kind"]
        for name in sorted(set().union(*_FIELDS_OF.values())):
            if (is_needed := name in _FIELDS_OF[kind]) != (name in attrs):
                why = f"A {kind} needs it." if is_needed else f"A {kind} has no such field."
                raise serializers.ValidationError({name: [why]})
        return attrs


class RulingsView(OrganiserView):
    scopes = {"GET": Scope.ORGANISE, "POST": Scope.ORGANISE}

    @extend_schema(summary="Its rulings", parameters=[PageQuery], responses=answer(RulingList))
    def get(self, request: Request, id: str) -> Response:
        seen = seen_now(tournament := own_tournament(request, id))
        made = tournament.rulings.select_related("by", "table__round", "undoes").order_by("-id")
        (page, more), results = page_of(request, made), Results(tournament)
        return Response(RulingList([_show(one, results) for one in page], seen, more))

    @extend_schema(
        summary="Rule on a result, or penalise or disqualify an entrant",
        request=NewRulingSerializer,
        responses=answer(RulingDetail, 201),
    )
    def post(self, request: Request, id: str) -> Response:
        tournament, body = own_tournament(request, id), NewRulingSerializer.read(request.data)
        rule = _on_result if body["kind"] == Kind.RESULT else _on_entrant
        return Response(_show(rule(tournament, body, caller(request)), Results(tournament)), 201)


class UndoView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Undo a ruling",
        description="The answer is the new ruling that undoes it.",
        request=ReasonSerializer,
        responses=answer(RulingDetail, 201),
    )
    def post(self, request: Request, id: str, ruling: int) -> Response:
        tournament, body = own_tournament(request, id), ReasonSerializer.read(request.data)
        if (old := tournament.rulings.filter(pk=ruling).first()) is None:
            raise Missing("This tournament has no such ruling.")
        with as_button("undo", tournament, body, table=old.table_id, entrant=old.entrant_id):
            rulings.undo(old, body["reason"], caller(request))
            made = tournament.rulings.latest("id")
        return Response(_show(made, Results(tournament)), 201)


def _on_result(tournament: Tournament, body: dict[str, Any], by: Player) -> Ruling:
    table = table_playing(tournament, body["match"])
    with as_button("result", tournament, body, table=table.pk):
        rulings.rule_result(table, body["places"], body["reason"], by)
        return tournament.rulings.latest("id")


def _on_entrant(tournament: Tournament, body: dict[str, Any], by: Player) -> Ruling:
    if (entrant := tournament.entrants.filter(pk=body["entrant"]).first()) is None:
        raise BadInput("This tournament has no such entrant.", field="entrant")
    is_penalty = body["kind"] == Kind.PENALTY
    with as_button(
        "penalise" if is_penalty else "disqualify", tournament, body, entrant=entrant.pk
    ):
        if is_penalty:
            rulings.penalise(entrant, body["points"], body["reason"], by)
        else:
            rulings.disqualify(entrant, body["reason"], by)
        return tournament.rulings.latest("id")


def _show(ruling: Ruling, results: Results) -> RulingDetail:
    return RulingDetail(
        id=ruling.pk,
        kind=Kind(ruling.kind),
        round=ruling.table.round.number if ruling.table else ruling.round_number,
        match=ruling.table.match_id if ruling.table else None,
        places=ruling.places or None,
        entrant=ruling.entrant_id,
        points=float(ruling.points) or None,
        undoes=ruling.undoes_id,
        is_in_force=ruling in results.rulings,
        text=fill_in_names(rulings.describe(ruling), results.entrants),
        reason=ruling.reason,
        by=ruling.by.username,
        at=ruling.at,
    )
