"""Announcing, starting, signing off, advancing and finishing a tournament."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games.common.api.serializers import StrictSerializer
from games.matches.rest.inputs import Texts
from games.matches.rest.schema import answer
from games.tournaments.drawing.seatings import MAX_ENTRANTS
from games.tournaments.jobs import runner
from games.tournaments.models import Tournament
from games.tournaments.reading.for_viewer import TournamentDetail
from games.tournaments.rest.organising import (
    OrganiserView,
    SeenRoundSerializer,
    SeenSerializer,
    as_button,
    own_tournament,
    whole,
)
from games.tournaments.running import lifecycle


class AdvanceSerializer(SeenRoundSerializer):
    without_result = Texts(
        most=MAX_ENTRANTS,
        default=list,
        allow_empty=True,
        help_text="The ids of matches with no result that a knockout is to go on without.",
    )

    def validate_without_result(self, matches: list[str]) -> list[str]:
        return [match.lower() for match in matches]


class AnnounceView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Make a tournament public, and invite its entrants",
        request=SeenSerializer,
        responses=answer(TournamentDetail),
    )
    def post(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        with as_button("announce", tournament, SeenSerializer.read(request.data)):
            lifecycle.announce(tournament, caller(request))
        return whole(tournament)


class StartView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Draw and publish the first round",
        description="Once that is done, this changes nothing.",
        request=None,
        responses=answer(TournamentDetail),
    )
    def post(self, request: Request, id: str) -> Response:
        StrictSerializer.read(request.data)
        lifecycle.start(tournament := own_tournament(request, id), caller(request))
        runner.complete(tournament)
        return whole(tournament)


class SignOffView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Sign off the round", request=AdvanceSerializer, responses=answer(TournamentDetail)
    )
    def post(self, request: Request, id: str) -> Response:
        return whole(_sign_off(request, id))


class AdvanceView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Sign off the round, and publish the next or finish the tournament",
        request=AdvanceSerializer,
        responses=answer(TournamentDetail),
    )
    def post(self, request: Request, id: str) -> Response:
        lifecycle.advance(tournament := _sign_off(request, id), caller(request))
        runner.complete(tournament)
        return whole(tournament)


class FinishView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Finish a tournament, even with rounds unplayed",
        description="Its standings are then fixed, and no ruling can follow.",
        request=SeenRoundSerializer,
        responses=answer(TournamentDetail),
    )
    def post(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        with as_button("finish", tournament, SeenRoundSerializer.read(request.data)):
            lifecycle.finish(tournament, caller(request))
        return whole(tournament)


def _sign_off(request: Request, id: str) -> Tournament:
    body, tournament = AdvanceSerializer.read(request.data), own_tournament(request, id)
    with as_button("sign-off", tournament, body):
        lifecycle.sign_off(tournament, caller(request), without_result=body["without_result"])
    return tournament
