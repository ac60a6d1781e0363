"""Where a tournament stands, the work that it has pending, and its audit trail."""

from datetime import datetime

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.scopes import Scope
from games.matches.rest.inputs import MAX_SEQ, Query
from games.matches.rest.schema import answer
from games.tournaments.models import Tournament
from games.tournaments.reading.results import Results
from games.tournaments.rest.organising import (
    OrganiserView,
    Seen,
    own_tournament,
    seen_now,
    table_playing,
)
from games.tournaments.rest.paging import PageQuery, page_of
from games.tournaments.running import drafts
from games.tournaments.running.audit_trail import fill_in_names


class Desk(Struct, kw_only=True):
    """Where a tournament stands. Rounds are given by number, and matches by id."""

    seen: Seen
    is_announced: bool
    draft_rounds: list[int]
    running_rounds: list[int]
    unfinished_matches: list[str]
    has_next_round: bool


class ShownJob(Struct):
    """Work that is pending. With a `failure`, it waits to be tried again."""

    kind: str
    text: str
    done: int
    total: int
    failure: str | None


class JobList(Struct):
    """The work that a tournament has pending, in order. It is empty when there is none."""

    results: list[ShownJob]
    next: str | None = None


class TrailEntry(Struct):
    """Something that was done. `by` is null if the service did it, or someone with no account."""

    at: datetime
    by: str | None
    text: str


class Trail(Struct):
    """A page of the audit trail, newest first."""

    results: list[TrailEntry]
    next: str | None


class DeskQuery(Query):
    match = serializers.CharField(
        required=False, max_length=100, help_text="Have `seen` note whether this match has ended."
    )
    entrant = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_SEQ, help_text="Have `seen` note this entrant's name."
    )


class DeskView(OrganiserView):
    scopes = {"GET": Scope.ORGANISE}

    @extend_schema(summary="Where it stands", parameters=[DeskQuery], responses=answer(Desk))
    def get(self, request: Request, id: str) -> Response:
        tournament, query = own_tournament(request, id), DeskQuery.read(request.query_params)
        table = table_playing(tournament, query["match"]).pk if "match" in query else 0
        results = Results(tournament)
        desk = Desk(
            seen=seen_now(tournament, table=table, entrant=query["entrant"]),
            is_announced=tournament.announced_at is not None,
            draft_rounds=[one.number for one in drafts.drafts_of(tournament)],
            running_rounds=[one.number for one in results.running_rounds],
            unfinished_matches=[t.match_id for t in results.tables if t.match_id and not t.is_over],
            has_next_round=tournament.status != Tournament.Status.FINISHED
            and bool(drafts.next_field(results)),
        )
        return Response(desk)


class JobsView(OrganiserView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE}

    @extend_schema(summary="Its pending work, for its organiser", responses=answer(JobList))
    def get(self, request: Request, id: str) -> Response:
        pending = own_tournament(request, id).jobs.exclude(due_at=None).defer("items")
        shown = [ShownJob(j.kind, str(j), j.done, j.total, j.failure or None) for j in pending]
        return Response(JobList(shown))


class TrailView(OrganiserView):
    scopes = {"GET": Scope.ORGANISE}

    @extend_schema(summary="Its audit trail", parameters=[PageQuery], responses=answer(Trail))
    def get(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        page, more = page_of(request, tournament.acts.select_related("by").order_by("-id"))
        named = tournament.entrants.in_bulk(), tournament.removed_entrants.in_bulk()
        entries = [
            TrailEntry(act.at, act.by.username if act.by else None, fill_in_names(act.text, *named))
            for act in page
        ]
        return Response(Trail(entries, more))
