"""The routes of the API for titles and matches."""

from django.urls import include, path

from games.common.routes import in_batches, timed_as_move
from games.matches.rest.batched_moves import BatchedMoves
from games.matches.rest.matches import MovesView

_moves = timed_as_move(in_batches(BatchedMoves(), MovesView.as_view()))

urlpatterns = [
    # Nearly every request is a move, so it comes first and is not inside an `include`.
    path("api/v1/matches/<str:id>/moves/", _moves),
    path("api/v1/", include("games.matches.rest.urls")),
]
