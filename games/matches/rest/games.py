"""The `games/` routes, which describe the titles."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.scopes import Scope
from games.engine.contract.title import AnyTitle
from games.engine.refusals import BadInput, Missing
from games.matches.rest.outputs import Game, GameList
from games.matches.rest.schema import answer
from games.titles import TITLES, find_title


def title_at(slug: str) -> AnyTitle:
    """Find the title that a URL names. Raises `Missing`."""
    try:
        return find_title(slug)
    except BadInput as refusal:
        raise Missing(refusal.detail) from refusal


class GamesView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE}

    @extend_schema(summary="List the titles", responses=answer(GameList))
    def get(self, request: Request) -> Response:
        return Response(GameList([_game(title) for title in TITLES.values()], None))


class GameView(APIView):
    scopes = {"GET": Scope.READ | Scope.ORGANISE}

    @extend_schema(summary="Read a title", responses=answer(Game))
    def get(self, request: Request, slug: str) -> Response:
        return Response(_game(title_at(slug)))


def _game(title: AnyTitle) -> Game:
    return Game(
        slug=title.slug,
        name=title.name,
        summary=title.summary,
        seat_counts=title.seat_counts,
        options=title.options.defaults,
        option_help=title.options.help,
        options_schema=title.options.schema,
        bots=[f"bot:{level}" for level in title.bots.levels],
        rules_version=title.rules.version,
    )
