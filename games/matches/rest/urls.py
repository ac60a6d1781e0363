"""The routes of games and matches, the busiest first."""

from django.urls import path

from games.matches.rest import following, games, matches

urlpatterns = [
    path("matches/<id>/moves/", matches.MovesView.as_view()),
    path("matches/<id>/", matches.MatchView.as_view()),
    path("matches/<id>/events/", following.EventsView.as_view()),
    path("matches/<id>/stream/", following.StreamView.as_view()),
    path("matches/<id>/join/", matches.JoinView.as_view()),
    path("matches/<id>/decline/", matches.DeclineView.as_view()),
    path("matches/<id>/resign/", matches.ResignView.as_view()),
    path("matches/<id>/cancel/", matches.CancelView.as_view()),
    path("matches/<id>/record/", matches.RecordView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("inbox/", following.InboxView.as_view()),
    path("games/", games.GamesView.as_view()),
    path("games/<slug>/", games.GameView.as_view()),
]
