"""The REST route for a match's analysis."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.scopes import Scope
from games.analysis.analyses import analysis_of
from games.analysis.report import Analysis
from games.common.limits import client_of
from games.common.request_meta import HOLD, Hold
from games.matches.live.topics import match_page_topic
from games.matches.reading.selectors import visible_match
from games.matches.rest.schema import answer

WAIT_SECONDS = 10


class AnalysisPending(Struct):
    """The analysis is still being made: ask again."""

    code: str = "pending"
    detail: str = "The analysis is still being made. Ask again in a moment."


class AnalysisView(APIView):
    scopes = {"GET": Scope.READ}

    @extend_schema(
        summary="A finished match's chances of winning, move by move",
        responses=answer(Analysis) | answer(AnalysisPending, 202),
    )
    def get(self, request: Request, id: str) -> Response:
        stored = visible_match(id, request.user.pk)
        if analysis := analysis_of(stored, client_of(request)):
            return Response(analysis)
        request.META[HOLD] = Hold(match_page_topic(stored.id), stored.revision, WAIT_SECONDS)
        return Response(AnalysisPending(), status=202, headers={"Retry-After": "1"})


urlpatterns = [path("matches/<str:id>/analysis/", AnalysisView.as_view())]
