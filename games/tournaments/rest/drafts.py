"""Drawing a round, and reading, swapping and publishing its draft."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games.engine.refusals import Missing
from games.matches.rest.schema import answer
from games.tournaments.jobs import runner
from games.tournaments.models import Round, Tournament
from games.tournaments.reading.for_viewer import TournamentDetail
from games.tournaments.reading.results import Results
from games.tournaments.rest.organising import (
    OrganiserView,
    Seen,
    SeenSerializer,
    as_button,
    own_tournament,
    seen_now,
    whole,
)
from games.tournaments.running import drafts, lifecycle


class DraftTable(Struct):
    """`entrants` and their `names` are in seat order, and a filler's id is null."""

    number: int
    entrants: list[int | None]
    names: list[str]


class DraftRound(Struct):
    """A round that players cannot see yet. One that `is_stale` must be drawn again."""

    number: int
    is_stale: bool
    tables: list[DraftTable]


class DraftList(Struct):
    """The rounds that are drawn and not published, in order."""

    results: list[DraftRound]
    seen: Seen
    next: str | None = None


class SwapSerializer(SeenSerializer):
    one = serializers.IntegerField(help_text="An entrant's id.")
    other = serializers.IntegerField(help_text="Another entrant's id.")


class DraftsView(OrganiserView):
    scopes = {"GET": Scope.ORGANISE}

    @extend_schema(summary="Its drafts", responses=answer(DraftList))
    def get(self, request: Request, id: str) -> Response:
        return _listed(own_tournament(request, id))


class DrawView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Draw the next round, or the rest of a league",
        description="It replaces any drafts.",
        request=SeenSerializer,
        responses=answer(DraftList),
    )
    def post(self, request: Request, id: str) -> Response:
        tournament = own_tournament(request, id)
        # A draw can take seconds, so it follows the checks and holds no lock.
        with as_button("draw", tournament, SeenSerializer.read(request.data)):
            pass
        drafts.draw(tournament, caller(request))
        return _listed(tournament)


class SwapView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Swap two entrants in a draft", request=SwapSerializer, responses=answer(DraftList)
    )
    def post(self, request: Request, id: str, round: int) -> Response:
        tournament, body = own_tournament(request, id), SwapSerializer.read(request.data)
        with as_button("swap", tournament, body):
            drafts.swap(_drawn(tournament, round), body["one"], body["other"], caller(request))
        return _listed(tournament)


class PublishView(OrganiserView):
    scopes = {"POST": Scope.ORGANISE}

    @extend_schema(
        summary="Publish a draft, and start its matches",
        description="Once that is done, this changes nothing.",
        request=SeenSerializer,
        responses=answer(TournamentDetail),
    )
    def post(self, request: Request, id: str, round: int) -> Response:
        tournament = own_tournament(request, id)
        with as_button("publish", tournament, SeenSerializer.read(request.data)):
            lifecycle.publish(_drawn(tournament, round), caller(request))
        runner.complete(tournament)
        return whole(tournament)


def _drawn(tournament: Tournament, number: int) -> Round:
    if (found := tournament.rounds.filter(number=number).first()) is None:
        raise Missing(f"Round {number} has not been drawn.")
    return found


def _listed(tournament: Tournament) -> Response:
    seen, results = seen_now(tournament), Results(tournament)
    rounds = [
        DraftRound(
            draft.number,
            draft.is_stale,
            [
                DraftTable(number, seats, [*map(results.name_of, seats)])
                for number, seats in enumerate(draft.seating, start=1)
            ],
        )
        for draft in drafts.drafts_of(tournament)
    ]
    return Response(DraftList(rounds, seen))
