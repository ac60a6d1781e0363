"""The desk's one view: a POST runs an action and redirects, and a GET shows a page."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from games.engine.refusals import BadInput, Refusal
from games.tournaments.desk import roster_import
from games.tournaments.desk.actions import ACTIONS, ActionResult, DeskRequest
from games.tournaments.desk.contexts.audit_trail import audit_trail
from games.tournaments.desk.contexts.draw import draw
from games.tournaments.desk.contexts.entrants import entrants
from games.tournaments.desk.contexts.next_step import next_step
from games.tournaments.desk.contexts.progress import ProgressContext, progress
from games.tournaments.desk.contexts.rulings import rulings
from games.tournaments.desk.contexts.standings import standings
from games.tournaments.desk.contexts.tables import tables
from games.tournaments.desk.page_names import Page
from games.tournaments.models import Tournament
from games.tournaments.reading import selectors
from games.tournaments.reading.results import Results

PAGES: dict[Page, Callable[[HttpRequest, Results], Mapping[str, object]]] = {
    Page.NEXT_STEP: next_step,
    Page.ENTRANTS: entrants,
    Page.IMPORT: roster_import.import_context,
    Page.DRAW: draw,
    Page.TABLES: tables,
    Page.RULINGS: rulings,
    Page.STANDINGS: standings,
    Page.AUDIT_TRAIL: audit_trail,
}


class Tab(NamedTuple):
    route: str
    label: str
    is_current: bool


class DeskContext(ProgressContext):
    """The context that every page has. `posted` refills a form that was refused."""

    title: str
    tournament: Tournament
    is_live: bool
    tabs: list[Tab]
    posted: QueryDict


def desk_page(request: Any, number: int, page: Page, site: dict[str, Any]) -> HttpResponse:
    """Answer a request for a page of tournament `number`. `site` is the admin's own context."""
    tournament = get_object_or_404(selectors.run_by(request.user), pk=number)
    if "progress" in request.GET:
        return render(request, "tournaments/desk/progress.html", progress(tournament))
    if "do" in request.POST:
        try:
            result = _run_action(request, tournament)
            messages.success(request, result.message)
            return redirect((result.next_page or page).route, number)
        # The page is shown again as it was filled in.
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            tournament = get_object_or_404(selectors.run_by(request.user), pk=number)
    shared: DeskContext = {
        # Read first, so that work which ends while the page is made still brings a refresh.
        **progress(tournament),
        "title": tournament.name,
        "tournament": tournament,
        "is_live": tournament.status != Tournament.Status.FINISHED,
        "tabs": [Tab(one.route, one.title(), one == page) for one in Page if one != Page.IMPORT],
        "posted": request.POST,
    }
    context = {**site, **shared, **PAGES[page](request, Results(tournament))}
    return render(request, page.template, context)


def _run_action(request: Any, tournament: Tournament) -> ActionResult:
    if any("\x00" in text for text in request.POST.values()):
        raise BadInput("That text holds a null character.")
    action, _, target = request.POST["do"].partition(" ")
    if action not in ACTIONS:
        raise BadInput("There is no such action.")
    return ACTIONS[action](DeskRequest(tournament, request.user, request.POST, target))
