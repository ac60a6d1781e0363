"""The desk's views. On a page, a POST runs an action and redirects, and a GET shows a page."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from games.engine.refusals import Refusal
from games.notices.webhooks.buttons import press_test
from games.tournaments.desk import roster_import
from games.tournaments.desk.actions import DeskRequest, run_action, whole_number
from games.tournaments.desk.contexts.audit_trail import audit_trail
from games.tournaments.desk.contexts.channel import channel
from games.tournaments.desk.contexts.draw import draw
from games.tournaments.desk.contexts.entrants import entrants
from games.tournaments.desk.contexts.next_step import next_step
from games.tournaments.desk.contexts.progress import ProgressContext, progress
from games.tournaments.desk.contexts.rulings import rulings
from games.tournaments.desk.contexts.standings import standings
from games.tournaments.desk.contexts.tables import tables
from games.tournaments.desk.page_names import Page
from games.tournaments.desk.shown import as_it_stands
from games.tournaments.models import Tournament
from games.tournaments.reading import selectors
from games.tournaments.reading.results import Results
from games.tournaments.reading.setting_words import label_of, settings_in_words

PAGES: dict[Page, Callable[[HttpRequest, Results], Mapping[str, object]]] = {
    Page.NEXT_STEP: next_step,
    Page.ENTRANTS: entrants,
    Page.IMPORT: roster_import.import_context,
    Page.DRAW: draw,
    Page.TABLES: tables,
    Page.RULINGS: rulings,
    Page.STANDINGS: standings,
    Page.CHANNEL: channel,
    Page.AUDIT_TRAIL: audit_trail,
}


class Tab(NamedTuple):
    route: str
    label: str
    is_current: bool


class Refused(NamedTuple):
    """A button that was refused, so that its form can say why and keep what was typed."""

    action: str = ""
    target: int = 0
    why: str = ""


class DeskContext(ProgressContext):
    """The context that every page has. Every form sends `shown` back."""

    title: str
    tournament: Tournament
    is_live: bool
    tabs: list[Tab]
    shown: SafeString
    posted: QueryDict
    refused: Refused


def desk_page(request: Any, number: int, page: Page, site: dict[str, Any]) -> HttpResponse:
    """Answer a request for a page of tournament `number`. `site` is the admin's own context."""
    tournament, refused = get_object_or_404(selectors.run_by(request.user), pk=number), Refused()
    if "progress" in request.GET:
        return render(request, "tournaments/desk/progress.html", progress(tournament))
    if "do" in request.POST:
        action, _, target = request.POST["do"].partition(" ")
        try:
            result = run_action(action, DeskRequest(tournament, request.user, request.POST, target))
        except Refusal as refusal:
            refused = Refused(action, whole_number(target), refusal.detail)
            tournament = get_object_or_404(selectors.run_by(request.user), pk=number)
        else:
            told = result.message
            messages.success(request, told() if callable(told) else told)
            if result.next_page:
                return redirect(result.next_page.route, number)
            return redirect(request.get_full_path())
    shared = _shared(request, tournament, page, refused)
    context = {**site, **shared, **PAGES[page](request, Results(tournament))}
    return render(request, page.template, context)


@require_POST
def send_channel_test(request: Any, number: int) -> HttpResponse:
    """Post a test to the club's channel. It is no action, since it must wait under no lock."""
    if webhook := get_object_or_404(selectors.run_by(request.user), pk=number).webhook:
        press_test(request, webhook)
    else:
        messages.error(request, "This tournament has no channel.")
    return redirect(Page.CHANNEL.route, number)


def final_settings(request: Any, tournament: Tournament, site: dict[str, Any]) -> HttpResponse:
    """Show the settings of a tournament that is over."""
    settings = [(label_of(name), words) for name, words in settings_in_words(tournament).items()]
    context = {**site, **_shared(request, tournament, None, Refused()), "settings": settings}
    return render(request, "tournaments/desk/final_settings.html", context)


def tabs(current: Page | None) -> list[Tab]:
    """List the desk's tabs. With no page, the current one is Settings."""
    pages = [Tab(one.route, one.title(), one == current) for one in Page if one != Page.IMPORT]
    return [*pages, Tab("admin:tournaments_tournament_change", "Settings", current is None)]


def _shared(
    request: Any, tournament: Tournament, page: Page | None, refused: Refused
) -> DeskContext:
    """Read this before the rest of a page, so that a change meanwhile makes the page stale."""
    table, entrant = (whole_number(request.GET.get(key, "")) for key in ("table", "rename"))
    shown = as_it_stands(tournament, table=table, entrant=entrant)
    return {
        **progress(tournament),
        "title": tournament.name,
        "tournament": tournament,
        "is_live": tournament.status != Tournament.Status.FINISHED,
        "tabs": tabs(page),
        "shown": format_html('<input type="hidden" name="shown" value="{}">', shown.signed()),
        "posted": request.POST,
        "refused": refused,
    }
