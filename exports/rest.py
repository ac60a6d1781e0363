"""The REST routes that export a game or a match, one for each format."""

from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.scopes import Scope
from exports.downloads import BoxedQuery, PositionQuery, boxed_for, download
from exports.formats import FORMATS, PDF, PREVIEW, SAVE, ExportFormat
from exports.match_subjects import subject_of_match
from exports.subjects import ExportSubject
from games.common.api.ignored_parameters import ignore
from games.engine.match.visibility import viewer_for
from games.matches.reading.selectors import visible_match
from games.matches.rest.games import title_at


def _routes(export_format: ExportFormat) -> list[URLPattern]:
    shape = OpenApiTypes.OBJECT if export_format is SAVE else OpenApiTypes.BINARY
    answer = {(200, export_format.media_type): OpenApiResponse(shape, f"{export_format.about}.")}

    def send(request: Request, subject: ExportSubject, paper: str, view: str) -> HttpResponse:
        if export_format is not PDF:
            ignore(request, "paper", "except on a PDF")
        if export_format is not PREVIEW:
            ignore(request, "view", "except on a preview")
        return download(request, subject, export_format, paper, view)

    class BoxedView(APIView):
        scopes = {"GET": Scope.READ}

        @extend_schema(
            summary=f"{export_format.about}: the boxed game",
            parameters=[BoxedQuery],
            responses=answer,
        )
        def get(self, request: Request, slug: str) -> HttpResponse:
            title, query = title_at(slug), BoxedQuery.read(request.query_params)
            paper, view = query.pop("paper"), query.pop("view")
            return send(request, boxed_for(title, **query), paper, view)

    class PositionView(APIView):
        scopes = {"GET": Scope.READ}

        @extend_schema(
            summary=f"{export_format.about}: a match as you see it",
            parameters=[PositionQuery],
            responses=answer,
        )
        def get(self, request: Request, id: str) -> HttpResponse:
            stored = visible_match(id, request.user.pk)
            query = PositionQuery.read(request.query_params)
            viewer = viewer_for(stored.title, stored.state, request.user.pk)
            subject = subject_of_match(stored, viewer, query.get("at"))
            return send(request, subject, query["paper"], query["view"])

    return [
        path(f"games/<str:slug>/exports/{export_format.route}/", BoxedView.as_view()),
        path(f"matches/<str:id>/exports/{export_format.route}/", PositionView.as_view()),
    ]


urlpatterns = [route for export_format in FORMATS for route in _routes(export_format)]
