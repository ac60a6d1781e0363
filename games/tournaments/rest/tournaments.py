"""Listing, creating, changing, copying and deleting tournaments."""

from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.scopes import Scope
from accounts.time_zones import read_time_zone
from games.engine.refusals import BadInput
from games.idempotency.api_retries import RetryableView
from games.matches.rest.schema import answer
from games.tournaments.desk import shown
from games.tournaments.drawing.seatings import check_field
from games.tournaments.jobs import runner
from games.tournaments.models import Tournament
from games.tournaments.reading import for_viewer, selectors
from games.tournaments.reading.for_viewer import TournamentDetail
from games.tournaments.reading.results import Results
from games.tournaments.rest.organising import (
    OrganiserView,
    SeenSerializer,
    as_button,
    own_tournament,
    require_as_seen,
    whole,
)
from games.tournaments.rest.paging import PageQuery, page_of
from games.tournaments.rest.public import viewer_of
from games.tournaments.rest.settings import (
    NewTournamentSerializer,
    TournamentChangeSerializer,
    TournamentCopySerializer,
    naming_api_fields,
)
from games.tournaments.running import copying, deleting, editing, entries, lifecycle, series
from games.tournaments.running.candidates import read_candidates
from games.tournaments.running.locking import locked


class TournamentList(Struct):
    """A page of tournaments, newest first."""

    results: list[for_viewer.TournamentSummary]
    next: str | None


class TournamentsView(RetryableView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE, "POST": Scope.ORGANISE}

    @extend_schema(
        summary="List tournaments",
        parameters=[PageQuery],
        responses=answer(TournamentList),
    )
    def get(self, request: Request) -> Response:
        found: QuerySet[Any] = selectors.visible(viewer_of(request))
        page, more = page_of(request, found.annotate(field=Count("entrants")))
        summaries = [for_viewer.summarise(one, one.field) for one in page]
        return Response(TournamentList(summaries, more))

    @extend_schema(
        summary="Create and announce a tournament",
        request=NewTournamentSerializer,
        responses=answer(TournamentDetail, 201),
    )
    def post(self, request: Request) -> Response:
        selectors.check_may_create(organiser := caller(request))
        body = NewTournamentSerializer.read(request.data)
        candidates, is_announced = read_candidates(body.pop("entrants", ())), body.pop("announce")
        body.setdefault("time_zone", read_time_zone(organiser.time_zone))
        with transaction.atomic(), naming_api_fields():
            tournament = editing.create(organiser, body)
            if candidates and is_announced and not tournament.open_signups:
                check_field(tournament.title, len(candidates))
            if tournament.places and tournament.places < len(candidates):
                why = f"There are {len(candidates)} entrants for {tournament.places} places."
                raise BadInput(why, field="entrants")
            entries.enter(tournament, candidates, organiser)
            if is_announced:
                lifecycle.announce(tournament, organiser)
        runner.complete(tournament)
        return _created(tournament)


class TournamentView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE, "PATCH": Scope.ORGANISE, "DELETE": Scope.ORGANISE}

    @extend_schema(summary="Read a tournament", responses=answer(TournamentDetail))
    def get(self, request: Request, id: str) -> Response:
        results = Results(selectors.find(id, viewer_of(request)))
        return Response(for_viewer.show_tournament(results))

    @extend_schema(
        summary="Change a tournament's settings",
        description="Its entrants are told of any change to the terms that they entered on.",
        request=TournamentChangeSerializer,
        responses=answer(TournamentDetail),
    )
    def patch(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        body = TournamentChangeSerializer.read(request.data)
        with locked(tournament), naming_api_fields():
            require_as_seen(body, shown.Subject(tournament), shown.stage, shown.settings)
            body.pop("seen", None)
            editing.edit(tournament, body, caller(request))
        return whole(tournament)

    @extend_schema(summary="Delete a tournament that has not begun", responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        deleting.delete(own_tournament(request, id))
        return Response(status=204)


class CopyView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Copy a tournament",
        description="Only you can see the copy until you announce it.",
        request=TournamentCopySerializer,
        responses=answer(TournamentDetail, 201),
    )
    def post(self, request: Request, id: str) -> Response:
        original = own_tournament(request, id)
        selectors.check_may_create(caller(request))
        body = TournamentCopySerializer.read(request.data)
        with_entrants = body.pop("copy_entrants")
        with naming_api_fields():
            made = copying.make_copy(original, body, caller(request), with_entrants=with_entrants)
        return _created(made)


class StopSeriesView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Stop a tournament's series",
        description="The answer is the last tournament of the series.",
        request=SeenSerializer,
        responses=answer(TournamentDetail),
    )
    def post(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        with as_button("stop-series", tournament, SeenSerializer.read(request.data)):
            last = series.stop(tournament, caller(request))
        return whole(last)


def _created(tournament: Tournament) -> Response:
    where = {"Location": reverse("api-tournament", args=[tournament.pk])}
    return Response(for_viewer.show_tournament(Results(tournament)), status=201, headers=where)
