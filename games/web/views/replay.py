"""Going back over a match, and taking it away."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.limits import client_of
from games.analysis.analyses import analysis_of
from games.analysis.rest import WAIT_SECONDS
from games.common.request_meta import HOLD, Hold
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import Viewer
from games.engine.match.visibility import viewer_for
from games.engine.refusals import Refusal
from games.matches.live.topics import table_topic
from games.matches.reading.for_viewer import show_record
from games.matches.reading.history import History, display_names
from games.matches.reading.selectors import visible_match
from games.matches.store.stored_match import StoredMatch
from games.web import analysis_panel, position_context
from games.web.view_helpers import download, number_in, page


@page
def replay(request: HttpRequest, id: str) -> HttpResponse:
    """A match at one event. Once it is finished, `eyes` picks whose view is shown."""
    stored = visible_match(id, request.user.pk)
    version, title = stored.state.version, stored.title
    at = max(1, min(number_in(request, "at", 1), version))
    history = History(stored, chosen_viewer(request, stored), until=at)
    scene, names = position_context.scene_of(stored, history.view_at(at)), display_names(stored)
    context = position_context.position(stored, scene, (), None) | {"log": history.log()}
    caption = history.text_at(at, with_moves=True)
    if "part" in request.GET:
        parts = {p: render_to_string(f"web/table/{p}.html", context) for p in ("seats", "log")}
        return JsonResponse(
            {"parts": parts, "frame": position_context.frame(scene, ""), "caption": caption}
        )
    eyes = [(str(seat), title.words.describe_seat(seat, names)) for seat in range(len(names))]
    can_choose = stored.state.status == MatchStatus.FINISHED and title.secrets.hides_something
    context |= {
        "stored": stored,
        "title": title,
        "at": at,
        "caption": caption,
        "eyes": [("all", "Everything"), *eyes, ("spectator", "A spectator")] if can_choose else [],
    }
    if stored.state.result:
        context |= _analysis(request, stored)
    return render(request, "web/replay.html", context)


@page
def analysis(request: HttpRequest, id: str) -> HttpResponse:
    """The replay's analysis panel, held back for a while if it is still being made."""
    stored = visible_match(id, request.user.pk)
    if not (context := _analysis(request, stored)):
        request.META[HOLD] = Hold(table_topic(stored.id), stored.revision, WAIT_SECONDS)
    return render(request, "web/analysis.html", context | {"title": stored.title})


@page
def record(request: HttpRequest, id: str) -> HttpResponse:
    stored = visible_match(id, request.user.pk)
    return download(show_record(stored), f"{stored.title.slug}-{stored.id}-record.json")


def _analysis(request: HttpRequest, stored: StoredMatch) -> dict[str, Any]:
    try:
        made = analysis_of(stored, client_of(request))
    except Refusal as refusal:
        return {"refusal": refusal.detail}
    return analysis_panel.context(stored, made) if made else {}


def chosen_viewer(request: HttpRequest, stored: StoredMatch) -> Viewer:
    """The visitor's own eyes or, once the match is finished, those that `eyes` names."""
    own = viewer_for(stored.title, stored.state, request.user.pk)
    if stored.state.status != MatchStatus.FINISHED:
        return own
    seats: dict[str, Viewer] = {str(seat): seat for seat in range(len(stored.state.seats))}
    return (seats | {"spectator": None}).get(request.GET.get("eyes", ""), own)
