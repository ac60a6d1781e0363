"""Taking a game or a position away: the page that shows it, and its files."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from rest_framework.exceptions import ValidationError

from exports.downloads import (
    MAX_OPTIONS_LENGTH,
    BoxedQuery,
    PositionQuery,
    boxed_for,
    download,
    gallery_for,
)
from exports.formats import FORMATS, ExportFormat
from exports.match_subjects import of_match
from exports.subjects import ExportSubject
from exports.tts.mod import DATA_FOLDERS
from exports.tts.notebook import WAYS_TO_SHARE, out_of_reach
from games.common.api.serializers import StrictSerializer
from games.engine.contract.statuses import MatchStatus
from games.engine.refusals import BadInput
from games.matches.reading.selectors import visible_match
from games.matches.rest.games import title_at
from games.web.view_helpers import page
from games.web.views.replay import chosen_viewer


@page
def boxed_game(request: HttpRequest, slug: str, kind: ExportFormat | None = None) -> HttpResponse:
    """The page for a game in its box, or one of its files."""
    title, query = title_at(slug), _read(BoxedQuery, request)
    paper = query.pop("paper")
    if kind:
        return download(request, boxed_for(title, **query), kind, paper)
    context = {"title": title, "typed": query, "most_options": MAX_OPTIONS_LENGTH}
    try:
        return _page(request, boxed_for(title, **query), query, context)
    except BadInput as refusal:
        # The form comes back with what was typed.
        return render(
            request, "web/exports.html", context | {"problem": refusal.detail}, status=400
        )


@page
def match(request: HttpRequest, id: str, kind: ExportFormat | None = None) -> HttpResponse:
    """The page for a match's position, or one of its files."""
    stored, query = visible_match(id, request.user.pk), _read(PositionQuery, request)
    at = query.get("at", stored.state.version)
    viewer = chosen_viewer(request, stored)
    position = of_match(stored, viewer, None if at == stored.state.version else at)
    if kind:
        return download(request, position, kind, query["paper"])
    # The files are of the position shown, even if the match moves on meanwhile.
    shown: dict[str, Any] = {"at": at}
    if stored.state.status == MatchStatus.FINISHED:
        shown["eyes"] = "spectator" if viewer is None else viewer
    return _page(
        request, position, shown, {"title": stored.title, "stored": stored, "typed": shown}
    )


def _read(query: type[StrictSerializer], request: HttpRequest) -> dict[str, Any]:
    try:
        return query.read(request.GET)
    except ValidationError as error:
        assert isinstance(error.detail, dict)
        field, problems = next(iter(error.detail.items()))
        raise BadInput(f"{field}: {' '.join(map(str, problems))}") from error


def _page(
    request: HttpRequest, position: ExportSubject, query: dict[str, Any], context: dict[str, Any]
) -> HttpResponse:
    about = {
        "position": position,
        "query": urlencode(query),
        "out_of_reach": out_of_reach(gallery_for(request).base),
        "ways_to_share": WAYS_TO_SHARE,
        "folders": DATA_FOLDERS,
    }
    return render(request, "web/exports.html", context | about)


urlpatterns = [
    path("games/<slug:slug>/exports/", boxed_game, name="boxed-exports"),
    path("matches/<slug:id>/exports/", match, name="exports"),
    *(path(f"games/<slug:slug>/{kind.page_name}", boxed_game, {"kind": kind}) for kind in FORMATS),
    *(path(f"matches/<slug:id>/{kind.page_name}", match, {"kind": kind}) for kind in FORMATS),
]
