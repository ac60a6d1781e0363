"""What anyone can read of a tournament's play, and a player's own entry."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import Player
from accounts.scopes import Scope
from games.common.api.serializers import StrictSerializer
from games.idempotency.api_retries import RetryableView
from games.matches.rest.schema import answer
from games.tournaments.reading import for_viewer, selectors
from games.tournaments.reading.for_viewer import TournamentDetail
from games.tournaments.reading.results import Results
from games.tournaments.rest.organising import whole
from games.tournaments.running import entries


class RoundList(Struct):
    """Every published round."""

    results: list[for_viewer.ShownRound]
    next: str | None = None


class StandingList(Struct):
    """The standings, from the top."""

    results: list[for_viewer.StandingRow]
    next: str | None = None


def viewer_of(request: Request) -> Player | None:
    return caller(request) if request.user.pk else None


def _results(request: Request, id: str) -> Results:
    return Results(selectors.find(id, viewer_of(request)))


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


class JoinView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Confirm your entry, or sign up", request=None, responses=answer(TournamentDetail)
    )
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        entries.sign_up(tournament := selectors.find(id, caller(request)), caller(request))
        return whole(tournament)


class WithdrawView(RetryableView):
    scopes = {"POST": Scope.PLAY}

    @extend_schema(
        summary="Withdraw, which resigns your running matches",
        request=None,
        responses=answer(TournamentDetail),
    )
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        entries.leave(tournament := selectors.find(id, caller(request)), caller(request))
        return whole(tournament)
