"""The exports page, and the files that it offers."""

import contextlib
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from rest_framework.exceptions import ValidationError

from exports.downloads import (
    MAX_OPTIONS_LENGTH,
    BoxedQuery,
    PositionQuery,
    boxed_for,
    download,
    picture_store_for,
)
from exports.formats import FORMATS, ExportFormat
from exports.match_subjects import subject_of_match
from exports.subjects import ExportSubject
from exports.tts.mod import DATA_FOLDERS
from exports.tts.notebook import WAYS_TO_SHARE, unreachable_warning
from games.common.api.serializers import StrictSerializer
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import STANDARD
from games.engine.refusals import BadInput
from games.matches.reading.selectors import visible_match
from games.matches.rest.games import title_at
from games.variants.selectors import choices_for, find_variant, labels_of
from games.web.error_pages import page_view
from games.web.views.replay import chosen_viewer


@page_view
def boxed_game(
    request: HttpRequest, slug: str, export_format: ExportFormat | None = None
) -> HttpResponse:
    """Show the exports page for a new game, or send one of its files."""
    title, query = title_at(slug), _read_query(BoxedQuery, request)
    paper, view = query.pop("paper"), query.pop("view")
    query = _with_variant_as_offered(request, title, query, is_page=export_format is None)
    subject, problem = None, ""
    try:
        subject = boxed_for(title, **query)
    except BadInput as refusal:
        # The form comes back with what was typed, whichever of its buttons was pressed.
        problem = refusal.detail
    if subject and export_format:
        return download(request, subject, export_format, paper, view)
    context = {
        "title": title,
        "stored": None,
        "page": reverse("boxed-exports", args=[title.slug]),
        "typed": {"seats": subject and subject.seats, "options": "", **query},
        **_variant_choices(request, title, query.get("variant", "")),
        "most_options": MAX_OPTIONS_LENGTH,
    }
    return _exports_page(request, subject, query, context, problem)


@page_view
def match_position(
    request: HttpRequest, id: str, export_format: ExportFormat | None = None
) -> HttpResponse:
    """Show the exports page for a position of a match, or send one of its files."""
    stored, query = visible_match(id, request.user.pk), _read_query(PositionQuery, request)
    at = query.get("at", stored.state.version)
    viewer = chosen_viewer(request, stored)
    subject = subject_of_match(stored, viewer, None if at == stored.state.version else at)
    if export_format:
        return download(request, subject, export_format, query["paper"], query["view"])
    # The files are of the position shown, even if the match moves on meanwhile.
    shown: dict[str, Any] = {"at": at}
    if stored.state.status == MatchStatus.FINISHED:
        shown["eyes"] = "spectator" if viewer is None else viewer
    page = reverse("exports", args=[stored.id])
    context = {"title": stored.title, "stored": stored, "page": page, "typed": shown}
    return _exports_page(request, subject, shown, context)


def _with_variant_as_offered(
    request: HttpRequest, title: AnyTitle, query: dict[str, Any], *, is_page: bool
) -> dict[str, Any]:
    """The page opens on the recommended variant, which gives way to options that are typed."""
    if (recommended := title.recommended_variant) is None:
        return query
    if query.get("options", "").strip():
        is_preselected = query.get("variant") == recommended.id
        return {name: one for name, one in query.items() if name != "variant" or not is_preselected}
    # A file's bare address is for programs too, so it stays the standard game.
    return (
        query | {"variant": recommended.id} if is_page and "variant" not in request.GET else query
    )


def _variant_choices(request: HttpRequest, title: AnyTitle, given: str) -> dict[str, Any]:
    """The menu has no value for the standard rules, which the typed options may then change."""
    labels = labels_of(choices_for(title, request.user.pk, given))
    chosen = STANDARD
    with contextlib.suppress(BadInput):
        chosen = find_variant(title, given).id
    menu = [("" if id == STANDARD else id, label, id == chosen) for id, label in labels]
    return {"variants": menu if menu[1:] else []}


def _read_query(query: type[StrictSerializer], request: HttpRequest) -> dict[str, Any]:
    try:
        return query.read(request.GET)
    except ValidationError as error:
        assert isinstance(error.detail, dict)
        field, problems = next(iter(error.detail.items()))
        raise BadInput(f"{field}: {' '.join(map(str, problems))}") from error


def _exports_page(
    request: HttpRequest,
    subject: ExportSubject | None,
    query: dict[str, Any],
    context: dict[str, Any],
    problem: str = "",
) -> HttpResponse:
    about = {
        "subject": subject,
        "problem": problem,
        "query": urlencode(query),
        "unreachable_warning": unreachable_warning(picture_store_for(request).base),
        "ways_to_share": WAYS_TO_SHARE,
        "folders": DATA_FOLDERS,
    }
    return render(request, "web/exports.html", context | about, status=400 if problem else 200)


urlpatterns = [
    path("games/<slug:slug>/exports/", boxed_game, name="boxed-exports"),
    path("matches/<slug:id>/exports/", match_position, name="exports"),
    *(
        path(
            f"games/<slug:slug>/{export_format.page_name}",
            boxed_game,
            {"export_format": export_format},
        )
        for export_format in FORMATS
    ),
    *(
        path(
            f"matches/<slug:id>/{export_format.page_name}",
            match_position,
            {"export_format": export_format},
        )
        for export_format in FORMATS
    ),
]
