"""The REST API for tournaments and ratings."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import Player
from accounts.scopes import Scope
from accounts.time_zones import read_time_zone
from games.common.api.links import next_page
from games.common.api.serializers import StrictSerializer, Word
from games.common.routes import RequestPool, in_pool
from games.engine.refusals import BadInput, Forbidden, Missing
from games.matches.rest.inputs import MAX_SEQ, ClockSerializer, Query, Texts, VariantId
from games.matches.rest.schema import answer
from games.titles import TITLES
from games.tournaments.drawing.seatings import MAX_ENTRANTS, MAX_ROUNDS, check_field
from games.tournaments.jobs import runner
from games.tournaments.models import MAX_HOLIDAY_DAYS, MAX_ROUND_SECONDS, Tournament
from games.tournaments.ratings.leaderboard import leaders
from games.tournaments.reading import for_viewer, selectors
from games.tournaments.reading.for_viewer import TournamentDetail
from games.tournaments.reading.results import Results
from games.tournaments.running import editing, entries, lifecycle
from games.tournaments.running.candidates import read_candidates

_PAGE = 100


class TournamentList(Struct):
    """A page of tournaments, newest first."""

    results: list[for_viewer.TournamentSummary]
    next: str | None


class RoundList(Struct):
    """Every published round."""

    results: list[for_viewer.ShownRound]
    next: None = None


class StandingList(Struct):
    """The standings, from the top."""

    results: list[for_viewer.StandingRow]
    next: None = None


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
    next: None = None


class Leader(Struct):
    """A player's rating, which is `mu - 3 * sigma`, or 0 if that is less.

    Ratings that are equal to one decimal place share a `rank`.
    """

    rank: int
    player: str
    rating: float
    mu: float
    sigma: float
    played: int


class LeaderList(Struct):
    """A page of a title's ratings, from the top."""

    results: list[Leader]
    next: str | None


class Moment(serializers.DateTimeField):
    """A date and time. With no offset it stays naive, to be read in the tournament's time zone."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class NewTournamentSerializer(StrictSerializer):
    name = serializers.CharField(max_length=100)
    about = serializers.CharField(max_length=2000, required=False, allow_blank=True)
    game = Word(list(TITLES))
    variant = VariantId()
    format = Word(Tournament.Format.values, required=False)
    rounds = serializers.IntegerField(required=False, help_text="A knockout ignores it.")
    entrants = Texts(
        most=MAX_ENTRANTS,
        longest=400,
        required=False,
        allow_empty=True,
        help_text="Written as seats are.",
    )
    clock = ClockSerializer(required=False)
    round_seconds = serializers.IntegerField(
        min_value=editing.MIN_ROUND_SECONDS, max_value=MAX_ROUND_SECONDS, required=False
    )
    holiday_days = serializers.IntegerField(min_value=0, max_value=MAX_HOLIDAY_DAYS, required=False)
    all_at_once = serializers.BooleanField(required=False, help_text="For a league. Default true.")
    open_signups = serializers.BooleanField(required=False)
    auto_advance = serializers.BooleanField(required=False)
    signups_open_at = Moment(required=False, help_text="It implies `open_signups`.")
    starts_at = Moment(required=False, help_text="The first round is published then.")
    time_zone = serializers.CharField(
        max_length=64, required=False, help_text="A zone or a city. By default, the organiser's."
    )
    places = serializers.IntegerField(min_value=2, max_value=MAX_ENTRANTS, required=False)
    starts_when_full = serializers.BooleanField(required=False, help_text="Default true.")
    repeat = Word([one for one in Tournament.Repeat.values if one], required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        rounds = attrs.pop("rounds", None)
        if rounds is not None and attrs.get("format") != Tournament.Format.KNOCKOUT:
            if not 1 <= rounds <= MAX_ROUNDS:
                raise serializers.ValidationError(
                    {"rounds": [f"It must be from 1 to {MAX_ROUNDS}."]}
                )
            attrs["round_count"] = rounds
        clock = attrs.pop("clock", {})
        return {**attrs, **clock}


class AdvanceSerializer(StrictSerializer):
    without_result = Texts(
        most=MAX_ENTRANTS,
        required=False,
        allow_empty=True,
        help_text="The ids of matches with no result that a knockout is to go on without.",
    )


class PageQuery(Query):
    skip = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_SEQ, help_text="Set by `next`."
    )


def _viewer(request: Request) -> Player | None:
    return caller(request) if request.user.pk else None


def _results(request: Request, id: str) -> Results:
    return Results(selectors.find(id, _viewer(request)))


class TournamentsView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE, "POST": Scope.ORGANISE}

    @extend_schema(
        summary="List tournaments",
        operation_id="tournaments_list",
        parameters=[PageQuery],
        responses=answer(TournamentList),
    )
    def get(self, request: Request) -> Response:
        skip = PageQuery.read(request.query_params)["skip"]
        found = selectors.visible(_viewer(request)).annotate(field=Count("entrants"))
        page = [for_viewer.summarise(one, one.field) for one in found[skip : skip + _PAGE + 1]]
        more = next_page(request, "skip", skip + _PAGE) if page[_PAGE:] else None
        return Response(TournamentList(page[:_PAGE], more))

    @extend_schema(
        summary="Create and announce a tournament",
        request=NewTournamentSerializer,
        responses=answer(TournamentDetail, 201),
    )
    def post(self, request: Request) -> Response:
        selectors.check_may_create(organiser := caller(request))
        body = NewTournamentSerializer.read(request.data)
        candidates = read_candidates(body.pop("entrants", ()))
        body["time_zone"] = read_time_zone(body.get("time_zone", organiser.time_zone))
        with transaction.atomic():
            tournament = editing.create(organiser, body)
            if candidates and not tournament.open_signups:
                check_field(tournament.title, len(candidates))
            if tournament.places and tournament.places < len(candidates):
                why = f"There are {len(candidates)} entrants for {tournament.places} places."
                raise BadInput(why, field="entrants")
            entries.enter(tournament, candidates, organiser)
            lifecycle.announce(tournament, organiser)
        runner.complete(tournament)
        where = {"Location": f"{request.path}{tournament.pk}/"}
        return Response(for_viewer.show_tournament(Results(tournament)), status=201, headers=where)


class TournamentView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE}

    @extend_schema(summary="Read a tournament", responses=answer(TournamentDetail))
    def get(self, request: Request, id: str) -> Response:
        return Response(for_viewer.show_tournament(_results(request, id)))


class RoundsView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE}

    @extend_schema(summary="Its published rounds", responses=answer(RoundList))
    def get(self, request: Request, id: str) -> Response:
        return Response(RoundList(for_viewer.show_rounds(_results(request, id))))


class StandingsView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE}

    @extend_schema(summary="Its standings", responses=answer(StandingList))
    def get(self, request: Request, id: str) -> Response:
        return Response(StandingList(for_viewer.show_standings(_results(request, id))))


class JobsView(APIView):
    permission_classes = (IsAuthenticated,)
    scopes = {"GET": Scope.READ | Scope.ORGANISE}

    @extend_schema(summary="Its pending work, for its organiser", responses=answer(JobList))
    def get(self, request: Request, id: str) -> Response:
        _require_organiser(tournament := selectors.find(id, caller(request)), caller(request))
        pending = tournament.jobs.exclude(due_at=None).defer("items")
        shown = [ShownJob(j.kind, str(j), j.done, j.total, j.failure or None) for j in pending]
        return Response(JobList(shown))


class _ActionView(APIView):
    def perform(self, tournament: Tournament, player: Player) -> None:
        raise NotImplementedError

    @extend_schema(request=None, responses=answer(TournamentDetail))
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        self.perform(selectors.find(id, caller(request)), caller(request))
        return Response(for_viewer.show_tournament(_results(request, id)))


class StartView(_ActionView):
    """Draw and publish the first round. Once that is done, this changes nothing."""

    scopes = {"POST": Scope.ORGANISE}

    def perform(self, tournament: Tournament, player: Player) -> None:
        _require_organiser(tournament, player)
        lifecycle.start(tournament, player)
        runner.complete(tournament)


class AdvanceView(APIView):
    """Sign off the round, and publish the next or finish the tournament."""

    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(request=AdvanceSerializer, responses=answer(TournamentDetail))
    def post(self, request: Request, id: str) -> Response:
        accepted = [
            one.lower() for one in AdvanceSerializer.read(request.data).get("without_result", ())
        ]
        _require_organiser(tournament := selectors.find(id, caller(request)), caller(request))
        lifecycle.advance(tournament, caller(request), without_result=accepted)
        runner.complete(tournament)
        return Response(for_viewer.show_tournament(_results(request, id)))


class JoinView(_ActionView):
    """Confirm your entry, or sign up."""

    scopes = {"POST": Scope.PLAY}

    def perform(self, tournament: Tournament, player: Player) -> None:
        entries.sign_up(tournament, player)


class WithdrawView(_ActionView):
    """Withdraw, which resigns your running matches."""

    scopes = {"POST": Scope.PLAY}

    def perform(self, tournament: Tournament, player: Player) -> None:
        entries.leave(tournament, player)


class RatingsView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="A title's ratings", parameters=[PageQuery], responses=answer(LeaderList)
    )
    def get(self, request: Request, slug: str) -> Response:
        if (game := slug.lower()) not in TITLES:
            raise Missing("There is no such game.")
        skip = PageQuery.read(request.query_params)["skip"]
        page = [
            Leader(one.rank, one.player.username, one.rating, one.mu, one.sigma, one.played)
            for one in leaders(game)[skip : skip + _PAGE + 1]
        ]
        more = next_page(request, "skip", skip + _PAGE) if page[_PAGE:] else None
        return Response(LeaderList(page[:_PAGE], more))


def _require_organiser(tournament: Tournament, player: Player) -> None:
    if not selectors.run_by(player).filter(pk=tournament.pk).exists():
        raise Forbidden("not_organiser", "Only its own organiser can run a tournament.")


ANSWERS = (TournamentList, TournamentDetail, RoundList, StandingList, JobList, LeaderList)
urlpatterns = [
    path("tournaments/", TournamentsView.as_view()),
    path("tournaments/<str:id>/", TournamentView.as_view()),
    path("tournaments/<str:id>/rounds/", RoundsView.as_view()),
    path("tournaments/<str:id>/standings/", StandingsView.as_view()),
    path("tournaments/<str:id>/jobs/", JobsView.as_view()),
    path("tournaments/<str:id>/start/", in_pool(RequestPool.ROUNDS, StartView.as_view())),
    path("tournaments/<str:id>/advance/", in_pool(RequestPool.ROUNDS, AdvanceView.as_view())),
    path("tournaments/<str:id>/join/", JoinView.as_view()),
    path("tournaments/<str:id>/withdraw/", WithdrawView.as_view()),
    path("games/<str:slug>/ratings/", RatingsView.as_view()),
]
