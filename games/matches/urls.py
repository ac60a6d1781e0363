"""The routes of the API for titles and matches."""

from django.urls import include, path

from games.common.routes import timed_as_move
from games.matches.rest.matches import MovesView

urlpatterns = [
    # Nearly every request is a move, so it comes first and is not inside an `include`.
    path("api/v1/matches/<str:id>/moves/", timed_as_move(MovesView.as_view())),
    path("api/v1/", include("games.matches.rest.urls")),
]
