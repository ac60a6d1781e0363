"""The lobby."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.matches.selectors import read_all, visible_matches
from games.matches.showing import summarise
from games.titles import TITLES

_LOBBY_SIZE = 30


def lobby(request: HttpRequest) -> HttpResponse:
    """List the titles and the newest matches."""
    newest = read_all(visible_matches(request.user.pk)[:_LOBBY_SIZE])
    matches = [(stored.title.name, summarise(stored)) for stored in newest]
    return render(request, "web/lobby.html", {"titles": TITLES.values(), "matches": matches})
