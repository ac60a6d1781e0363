"""The REST routes of pairings."""

from django.urls import path

from games.common.routes import open_to_strangers
from games.pairings import rest

urlpatterns = [
    path("api/v1/pairings/", open_to_strangers(rest.CodesView.as_view())),
    path("api/v1/pairings/token/", open_to_strangers(rest.CollectView.as_view())),
    path("api/v1/matches/<str:id>/pairings/", rest.PairingsView.as_view()),
    path("api/v1/matches/<str:id>/pairings/<int:pairing>/", rest.PairingView.as_view()),
]
