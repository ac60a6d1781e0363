"""Tournaments and ratings, as everyone sees them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from games.engine.refusals import Missing
from games.titles import TITLES
from games.tournaments.ratings import updating
from games.tournaments.reading import for_viewer, selectors, standings
from games.tournaments.reading.results import Results
from games.tournaments.reading.terms import terms
from games.tournaments.running import entries
from games.web.view_helpers import me, number_in, page

_PAGE = 50


@page
def index(request: HttpRequest) -> HttpResponse:
    entered = Count("entrants", filter=Q(entrants__is_withdrawn=False))
    listed = selectors.visible(_viewer(request)).annotate(entered=entered)
    context = {"page": Paginator(listed, _PAGE).get_page(request.GET.get("page"))}
    return render(request, "web/tournaments.html", context)


@page
def tournament(request: HttpRequest, number: str) -> HttpResponse:
    event, player = selectors.find(number, _viewer(request)), _viewer(request)
    if request.method == "POST":
        if player is None:
            return redirect_to_login(request.path)
        is_leaving = "withdraw" in request.POST
        (entries.leave if is_leaving else entries.sign_up)(event, player)
        messages.success(request, "You have withdrawn." if is_leaving else "You are in.")
        return redirect(event)
    results = Results(event)
    running = (one.number for one in results.published if one.status == "running")
    wanted = number_in(request, "round", next(running, len(results.published)))
    rounds = for_viewer.show_rounds(results, only=wanted)
    shown = [one for one in rounds if one.number == wanted]
    headings, rows = standings.as_grid(standings.standings(results))
    own = player and entries.entry_of(event, player)
    context = {
        "tournament": event,
        "terms": terms(event),
        "headings": headings,
        "rows": rows,
        "rounds": rounds,
        "round": shown[0] if shown else None,
        "tables": [(table, _seats(table)) for one in shown for table in one.tables],
        "own": own,
        "takes_entries": event.open_signups and not entries.why_closed(event),
        "own_tables": [
            table for table in results.tables if own and own.pk in table.seats and not table.is_over
        ],
        "is_organiser": player
        and (player.is_staff or (player.can_organise and player == event.organiser)),
    }
    return render(request, "web/tournament.html", context)


@page
def standings_csv(request: HttpRequest, number: str) -> HttpResponse:
    event = selectors.find(number, _viewer(request))
    headers = {"Content-Disposition": f'attachment; filename="standings-{event.pk}.csv"'}
    content = standings.as_csv(standings.standings(Results(event)))
    return HttpResponse(content, "text/csv; charset=utf-8", headers=headers)


@page
def leaderboard(request: HttpRequest, slug: str = next(iter(TITLES))) -> HttpResponse:
    if slug not in TITLES:
        raise Missing("There is no such game.")
    context = {
        "title": TITLES[slug],
        "titles": TITLES.values(),
        "page": Paginator(updating.leaders(slug), _PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "web/ratings.html", context)


def _viewer(request: HttpRequest) -> Player | None:
    return me(request) if request.user.pk else None


def _seats(table: for_viewer.ShownTable) -> list[tuple[str, Any, Any]]:
    blank = [None] * len(table.names)
    points = [f"{points:g}" for points in table.points] if table.points else blank
    return list(zip(table.names, table.places or blank, points, strict=True))
