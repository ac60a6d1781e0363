"""`games/{slug}/exports/` and `matches/{id}/exports/`: a route for each kind of file."""

from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from exports.downloads import BoxedQuery, PositionQuery, boxed_for, download
from exports.formats import FORMATS, SAVE, ExportFormat
from exports.match_subjects import of_match
from games.engine.match.visibility import viewer_for
from games.matches.reading.selectors import visible_match
from games.matches.rest.games import title_at


def _routes(kind: ExportFormat) -> list[URLPattern]:
    shape = OpenApiTypes.OBJECT if kind is SAVE else OpenApiTypes.BINARY
    answer = {(200, kind.media_type): OpenApiResponse(shape, f"{kind.about}.")}

    class BoxedView(APIView):
        @extend_schema(
            summary=f"{kind.about}: the boxed game", parameters=[BoxedQuery], responses=answer
        )
        def get(self, request: Request, slug: str) -> HttpResponse:
            title, query = title_at(slug), BoxedQuery.read(request.query_params)
            paper = query.pop("paper")
            return download(request, boxed_for(title, **query), kind, paper)

    class PositionView(APIView):
        @extend_schema(
            summary=f"{kind.about}: a match as you see it",
            parameters=[PositionQuery],
            responses=answer,
        )
        def get(self, request: Request, id: str) -> HttpResponse:
            stored = visible_match(id, request.user.pk)
            query = PositionQuery.read(request.query_params)
            viewer = viewer_for(stored.title, stored.state, request.user.pk)
            position = of_match(stored, viewer, query.get("at"))
            return download(request, position, kind, query["paper"])

    return [
        path(f"games/<str:slug>/exports/{kind.route}/", BoxedView.as_view()),
        path(f"matches/<str:id>/exports/{kind.route}/", PositionView.as_view()),
    ]


urlpatterns = [route for kind in FORMATS for route in _routes(kind)]
