"""`exports/tts/`."""

from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.limits import check_rate, client_of
from exports.gallery import publish
from exports.positions import Position, boxed, of_match
from exports.tts.save import build_save
from games.matches.rest.addresses import site_address
from games.matches.rest.games import title_at
from games.matches.rest.inputs import Query
from games.matches.selectors import visible_match

_SAVE = OpenApiResponse({"type": "object"}, "A save, for the game's `Saves` folder.")


class BoxedQuery(Query):
    seats = serializers.IntegerField(required=False, help_text="Default: the most that can play.")


class BoxedSaveView(APIView):
    @extend_schema(
        summary="A Tabletop Simulator save of the boxed game",
        parameters=[BoxedQuery],
        responses=_SAVE,
    )
    def get(self, request: Request, slug: str) -> Response:
        title = title_at(slug)
        seats = BoxedQuery.read(request.query_params).get("seats", max(title.seat_counts))
        return _download(request, boxed(title, seats), f"{title.slug}-{seats}-seats")


class MatchSaveView(APIView):
    @extend_schema(
        summary="A Tabletop Simulator save of the position, as you see it", responses=_SAVE
    )
    def get(self, request: Request, id: str) -> Response:
        stored = visible_match(id, request.user.pk)
        name = f"{stored.title.slug}-{stored.id}"
        return _download(request, of_match(stored, request.user.pk), name)


def _download(request: Request, position: Position, name: str) -> Response:
    check_rate("exports", client_of(request))
    site = site_address(request)
    save = build_save(position, lambda art: site + publish(art))
    return Response(save, headers={"Content-Disposition": f'attachment; filename="{name}.json"'})


urlpatterns = [
    path("games/<str:slug>/exports/tts/", BoxedSaveView.as_view()),
    path("matches/<str:id>/exports/tts/", MatchSaveView.as_view()),
]
