"""A title's leaderboard."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.scopes import Scope
from games.common.api.serializers import Word
from games.engine.refusals import Missing
from games.matches.rest.schema import answer
from games.titles import TITLES
from games.tournaments.ratings.leaderboard import leaders
from games.tournaments.rest.paging import PageQuery, page_of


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


class RatingsQuery(PageQuery):
    among = Word(["people", "programs"], default="people", help_text="Which list to read.")


class RatingsView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="A title's ratings", parameters=[RatingsQuery], responses=answer(LeaderList)
    )
    def get(self, request: Request, slug: str) -> Response:
        if (game := slug.lower()) not in TITLES:
            raise Missing("There is no such game.")
        among = RatingsQuery.read(request.query_params)["among"]
        page, more = page_of(request, leaders(game, programs=among == "programs"))
        shown = [
            Leader(one.rank, one.player.username, one.rating, one.mu, one.sigma, one.played)
            for one in page
        ]
        return Response(LeaderList(shown, more))
