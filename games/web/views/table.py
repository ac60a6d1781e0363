"""The table's page, and its live updates."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from games.common.request_meta import HOLD, Hold
from games.matches.live.topics import table_topic
from games.matches.reading.selectors import visible_match
from games.matches.rest.inputs import MAX_WAIT_SECONDS
from games.web.match_page_context import page_context, update_for
from games.web.view_helpers import number_in, page


@page
def table(request: HttpRequest, id: str) -> HttpResponse:
    stored = visible_match(id, request.user.pk)
    return render(request, "web/table.html", page_context(request, stored))


@page
def updates(request: HttpRequest, id: str) -> HttpResponse:
    """Answer with whatever differs from the `version` and `mark` that the page has."""
    stored = visible_match(id, request.user.pk)
    update = update_for(request, stored)
    if not update["parts"] and (wait := min(number_in(request, "wait", 0), MAX_WAIT_SECONDS)):
        request.META[HOLD] = Hold(table_topic(stored.id), stored.revision, wait)
    return JsonResponse(update)
