"""The lobby, which is the front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.web.contexts.lobby import lobby_context
from games.web.error_pages import page_view
from games.web.request_input import optional_player


@page_view
def lobby(request: HttpRequest) -> HttpResponse:
    """Show the front page."""
    return render(request, "web/lobby.html", lobby_context(optional_player(request)))
