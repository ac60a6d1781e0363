"""A player's public profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players import find_player
from games.engine.contract.statuses import MatchStatus
from games.engine.refusals import Missing
from games.matches.reading.headlines import listing
from games.matches.reading.selectors import read_all, visible_matches
from games.web.contexts.rating_chart import rating_charts
from games.web.error_pages import page_view

_MATCHES_A_PAGE = 25


@page_view
def profile(request: HttpRequest, name: str) -> HttpResponse:
    """Show a player's ratings, and those of their matches that the viewer may see."""
    if "\x00" in name or (player := find_player(name)) is None:
        raise Missing("There is no such player.")
    viewer = request.user.pk
    matches = visible_matches(viewer, player=player.username, before=request.GET.get("before", ""))
    found = read_all(matches[: _MATCHES_A_PAGE + 1])
    context = {
        "player": player,
        "is_blocked": player.blocks_against.filter(player=viewer or 0).exists(),
        "charts": rating_charts(player),
        "played": visible_matches(
            viewer, player=player.username, status=MatchStatus.FINISHED
        ).count(),
        "matches": [listing(stored, viewer) for stored in found[:_MATCHES_A_PAGE]],
        "before": found[_MATCHES_A_PAGE - 1].id if len(found) > _MATCHES_A_PAGE else None,
    }
    return render(request, "web/profile.html", context)
