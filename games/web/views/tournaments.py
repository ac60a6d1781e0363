"""The public pages of tournaments and ratings."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.common.paging import requested_page
from games.engine.refusals import Missing
from games.titles import TITLES
from games.tournaments.ratings.leaderboard import leaders
from games.tournaments.reading import selectors, standings
from games.tournaments.reading.prospects import what_entry_means
from games.tournaments.reading.results import Results
from games.tournaments.running import entries
from games.web.contexts.tournament import tournament_context
from games.web.error_pages import page_view
from games.web.request_input import optional_player

_PAGE = 50


@page_view
def tournament_list(request: HttpRequest) -> HttpResponse:
    """List the tournaments that the visitor may see."""
    entered = Count("entrants", filter=Q(entrants__is_withdrawn=False))
    listed = selectors.visible(optional_player(request)).annotate(entered=entered)
    context = {"page": requested_page(request, listed, _PAGE)}
    return render(request, "web/tournaments.html", context)


@page_view
def tournament_page(request: HttpRequest, number: str) -> HttpResponse:
    """Show a tournament. A POST enters or withdraws the visitor."""
    tournament, player = selectors.find(number, optional_player(request)), optional_player(request)
    if request.method == "POST":
        if player is None:
            return redirect_to_login(request.path)
        if "withdraw" in request.POST:
            entries.leave(tournament, player)
            messages.success(request, "You have withdrawn.")
        else:
            entrant = entries.sign_up(tournament, player)
            messages.success(request, what_entry_means(entrant, "You are in."))
        return redirect(tournament)
    context = tournament_context(Results(tournament), player, request.GET.get("round", ""))
    return render(request, "web/tournament.html", context)


@page_view
def standings_csv(request: HttpRequest, number: str) -> HttpResponse:
    """Send a tournament's standings as a file."""
    tournament = selectors.find(number, optional_player(request))
    headers = {"Content-Disposition": f'attachment; filename="standings-{tournament.pk}.csv"'}
    content = standings.as_csv(standings.standings(Results(tournament)))
    return HttpResponse(content, "text/csv; charset=utf-8", headers=headers)


@page_view
def leaderboard(request: HttpRequest, slug: str = next(iter(TITLES))) -> HttpResponse:
    """Show a title's ratings, from the top."""
    if slug not in TITLES:
        raise Missing("There is no such game.")
    programs = "programs" in request.GET
    context = {
        "programs": programs,
        "title": TITLES[slug],
        "titles": TITLES.values(),
        "page": requested_page(request, leaders(slug, programs=programs), _PAGE),
    }
    return render(request, "web/ratings.html", context)
