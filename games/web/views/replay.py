"""A match's replay, its analysis and its record."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from games.analysis.analyses import analysis_of
from games.analysis.rest import WAIT_SECONDS
from games.common.limits import client_of
from games.common.request_meta import HOLD, Hold
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import Viewer
from games.engine.match.visibility import viewer_for
from games.engine.refusals import Refusal
from games.matches.live.topics import match_page_topic
from games.matches.reading.for_viewer import show_record
from games.matches.reading.selectors import visible_match
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.analysis import AnalysisContext, analysis_panel
from games.web.contexts.replay import replay_context, replay_update
from games.web.error_pages import page_view
from games.web.request_input import int_parameter
from games.web.views.downloads import json_download


@page_view
def replay(request: HttpRequest, id: str) -> HttpResponse:
    """Show a match at the event that `at` names, or with `part` send only what changes."""
    stored = visible_match(id, request.user.pk)
    at = max(1, min(int_parameter(request, "at", 1), stored.state.version))
    context = replay_context(stored, chosen_viewer(request, stored), at)
    if "part" in request.GET:
        return JsonResponse(replay_update(context))
    if stored.state.result is None:
        return render(request, "web/replay.html", context)
    return render(request, "web/replay.html", {**context, **_analysis_context(request, stored)})


@page_view
def analysis(request: HttpRequest, id: str) -> HttpResponse:
    """Show the replay's analysis panel. The answer waits a while if it is still being made."""
    stored = visible_match(id, request.user.pk)
    context = _analysis_context(request, stored)
    if not (context["analysis"] or context["refusal"]):
        request.META[HOLD] = Hold(match_page_topic(stored.id), stored.revision, WAIT_SECONDS)
    return render(request, "web/analysis.html", {**context, "title": stored.title})


@page_view
def record(request: HttpRequest, id: str) -> HttpResponse:
    """Send the match's record as a file."""
    stored = visible_match(id, request.user.pk)
    return json_download(show_record(stored), f"{stored.title.slug}-{stored.id}-record.json")


def _analysis_context(request: HttpRequest, stored: StoredMatch) -> AnalysisContext:
    try:
        made = analysis_of(stored, client_of(request))
    except Refusal as refusal:
        return AnalysisContext(analysis=None, refusal=refusal.detail)
    return AnalysisContext(analysis=analysis_panel(stored, made) if made else None, refusal="")


def chosen_viewer(request: HttpRequest, stored: StoredMatch) -> Viewer:
    """Return whose view to show: the visitor's, or in a finished match the one `eyes` names."""
    own = viewer_for(stored.title, stored.state, request.user.pk)
    if stored.state.status != MatchStatus.FINISHED:
        return own
    seats: dict[str, Viewer] = {str(seat): seat for seat in range(len(stored.state.seats))}
    return (seats | {"spectator": None}).get(request.GET.get("eyes", ""), own)
