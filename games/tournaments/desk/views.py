"""The desk's one view: a POST acts and comes back, and a GET shows a page."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.engine.refusals import BadInput, Refusal
from games.tournaments.desk import importing, pages
from games.tournaments.desk.actions import ACTIONS, DeskRequest
from games.tournaments.reading import selectors
from games.tournaments.reading.results import Results

PAGES = {
    "steps": pages.steps,
    "entrants": pages.entrants,
    "import": importing.page,
    "draw": pages.draw,
    "tables": pages.tables,
    "rulings": pages.rulings,
    "standings": pages.standings,
    "trail": pages.trail,
}
_TABS = {name: name.title() for name in PAGES if name != "import"}


def desk(request: Any, number: int, name: str, site: dict[str, Any]) -> HttpResponse:
    tournament = get_object_or_404(selectors.run_by(request.user), pk=number)
    if "progress" in request.GET:
        return render(request, "tournaments/desk/progress.html", pages.progress(tournament))
    if "do" in request.POST:
        try:
            if any("\x00" in text for text in request.POST.values()):
                raise BadInput("That text holds a null character.")
            action, _, target = request.POST["do"].partition(" ")
            if action not in ACTIONS:
                raise BadInput("There is no such action.")
            said, then = ACTIONS[action](
                DeskRequest(tournament, request.user, request.POST, target)
            )
            messages.success(request, said)
            return redirect(f"admin:desk-{then or name}", number)
        # The page is shown again as it was filled in.
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            tournament = get_object_or_404(selectors.run_by(request.user), pk=number)
    context = {
        **site,
        # Read first, so that work which ends while the page is made still brings a refresh.
        **pages.progress(tournament),
        **PAGES[name](request, Results(tournament)),
        "title": tournament.name,
        "tournament": tournament,
        "is_live": tournament.status != "finished",
        "tabs": [(f"admin:desk-{tab}", label, tab == name) for tab, label in _TABS.items()],
        "posted": request.POST,
    }
    return render(request, f"tournaments/desk/{name}.html", context)
