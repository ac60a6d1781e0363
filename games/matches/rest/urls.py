"""The routes of games and matches, the busiest first."""

from django.urls import path

from games.matches.rest import events_and_inbox, games, matches, planning, programs, talk, variants

urlpatterns = [
    path("matches/<str:id>/", matches.MatchView.as_view()),
    path("matches/<str:id>/events/", events_and_inbox.EventsView.as_view()),
    path("matches/<str:id>/stream/", events_and_inbox.StreamView.as_view()),
    path("matches/<str:id>/join/", matches.JoinView.as_view()),
    path("matches/<str:id>/decline/", matches.DeclineView.as_view()),
    path("matches/<str:id>/resign/", matches.ResignView.as_view()),
    path("matches/<str:id>/cancel/", matches.CancelView.as_view()),
    path("matches/<str:id>/cancel/withdraw/", matches.WithdrawCancelView.as_view()),
    path("matches/<str:id>/cancel/decline/", matches.DeclineCancelView.as_view()),
    path("matches/<str:id>/orders/", planning.OrdersView.as_view()),
    path("matches/<str:id>/ahead/", planning.AheadView.as_view()),
    path("matches/<str:id>/record/", matches.RecordView.as_view()),
    path("matches/<str:id>/talk/", talk.TalkView.as_view()),
    path("matches/<str:id>/talk/<int:message>/", talk.MessageView.as_view()),
    path("me/holiday/", planning.HolidayView.as_view()),
    path("me/program/", programs.ProgramView.as_view()),
    path("me/mutes/", talk.MutesView.as_view()),
    path("me/mutes/<str:name>/", talk.MuteView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("inbox/", events_and_inbox.InboxView.as_view()),
    path("games/", games.GamesView.as_view()),
    path("games/<str:slug>/", games.GameView.as_view()),
    path("games/<str:slug>/variants/", variants.VariantsView.as_view()),
    path("games/<str:slug>/variants/<str:id>/", variants.VariantView.as_view()),
]
