"""The match page, and its live updates."""

from datetime import UTC
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone

from games.common.request_meta import HOLD, Hold
from games.matches.live.topics import match_page_topic
from games.matches.play.talk import unheard_writers
from games.matches.reading.selectors import visible_match
from games.matches.reading.spectators import Differences, share_with_spectators
from games.matches.rest.inputs import MAX_WAIT_SECONDS
from games.web.contexts.match_page import page_context, page_update
from games.web.contexts.playback import playback_update
from games.web.contexts.talk import talk_buttons
from games.web.contexts.viewing import viewing_of
from games.web.error_pages import page_view
from games.web.request_input import int_parameter


@page_view
def match_page(request: HttpRequest, id: str) -> HttpResponse:
    """Show a match as the visitor may see it."""
    stored = visible_match(id, request.user.pk)
    return render(request, "web/match.html", page_context(request, stored))


@page_view
def updates(request: HttpRequest, id: str) -> HttpResponse:
    """Send the parts of the page that have changed. With `wait`, wait until one does."""
    stored = visible_match(id, request.user.pk)
    # Spectators in every zone share one answer, whose times local_times.js converts.
    is_spectator = not stored.includes(request.user.pk)
    with timezone.override(UTC if is_spectator else timezone.get_current_timezone()):
        update = page_update(request, stored)
    differences: list[Differences] = [partial(unheard_writers, stored)]
    if "talk" in update["parts"]:
        differences.append(partial(talk_buttons, stored))
    share_with_spectators(request, stored, *differences)
    if not update["parts"] and (wait := min(int_parameter(request, "wait", 0), MAX_WAIT_SECONDS)):
        request.META[HOLD] = Hold(match_page_topic(stored.id), stored.revision, wait)
    return JsonResponse(update)


@page_view
def animation(request: HttpRequest, id: str) -> HttpResponse:
    """Send the frames that follow event `version`, for a page that is otherwise up to date."""
    stored = visible_match(id, request.user.pk)
    viewing = viewing_of(request, stored, int_parameter(request, "version", 0))
    return JsonResponse(playback_update(viewing))
