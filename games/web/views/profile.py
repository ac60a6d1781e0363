"""A player's public profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players import find_player
from games.archive import profiles
from games.engine.refusals import Missing
from games.matches.reading.headlines import listing
from games.web.contexts.rating_chart import rating_charts
from games.web.error_pages import page_view


@page_view
def profile(request: HttpRequest, name: str) -> HttpResponse:
    """Show a player's ratings, and those of their matches that the viewer may see."""
    if "\x00" in name or (player := find_player(name)) is None:
        raise Missing("There is no such player.")
    viewer = request.user.pk
    page = profiles.match_page(player, viewer, before=request.GET.get("before", ""))
    context = {
        "player": player,
        "is_blocked": player.blocks_against.filter(player=viewer or 0).exists(),
        "charts": rating_charts(player),
        "played": profiles.count_finished(player, viewer),
        "matches": [listing(stored, viewer) for stored in page.matches],
        "before": page.before,
    }
    return render(request, "web/profile.html", context)
