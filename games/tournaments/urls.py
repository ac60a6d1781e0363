"""The routes of the API for tournaments and ratings."""

from django.urls import include, path

from games.common.routes import RequestPool, in_pool, with_body_limit
from games.tournaments.rest import (
    channel,
    drafts,
    entrants,
    overview,
    public,
    ratings,
    rulings,
    stages,
    tables,
    tournaments,
)

# Room for the most entrants, each with a long name and address.
_MAX_ROSTER_BYTES = 512 * 1024

_making_rounds = [
    path("start/", stages.StartView.as_view()),
    path("advance/", stages.AdvanceView.as_view()),
    path("draw/", drafts.DrawView.as_view()),
    path("drafts/<int:round>/publish/", drafts.PublishView.as_view()),
]
_entering = [
    path("entrants/", entrants.EntrantsView.as_view()),
    path("entrants/import/", entrants.ImportView.as_view()),
]
_of_a_tournament = [
    path("", tournaments.TournamentView.as_view(), name="api-tournament"),
    path("rounds/", public.RoundsView.as_view()),
    path("standings/", public.StandingsView.as_view()),
    path("join/", public.JoinView.as_view()),
    path("withdraw/", public.WithdrawView.as_view()),
    path("copy/", tournaments.CopyView.as_view()),
    path("stop-series/", tournaments.StopSeriesView.as_view()),
    path("desk/", overview.DeskView.as_view()),
    path("jobs/", overview.JobsView.as_view()),
    path("trail/", overview.TrailView.as_view()),
    *with_body_limit(_MAX_ROSTER_BYTES, _entering),
    path("entrants/<int:entrant>/", entrants.EntrantView.as_view()),
    path("entrants/<int:entrant>/confirm/", entrants.ConfirmView.as_view()),
    path("entrants/<int:entrant>/withdraw/", entrants.WithdrawEntrantView.as_view()),
    path("announce/", stages.AnnounceView.as_view()),
    path("sign-off/", stages.SignOffView.as_view()),
    path("finish/", stages.FinishView.as_view()),
    *in_pool(RequestPool.ROUNDS, _making_rounds),
    path("drafts/", drafts.DraftsView.as_view()),
    path("drafts/<int:round>/swap/", drafts.SwapView.as_view()),
    path("nudge/", tables.NudgeView.as_view()),
    path("extend/", tables.ExtendView.as_view()),
    path("adjudicate/", tables.AdjudicateView.as_view()),
    path("rulings/", rulings.RulingsView.as_view()),
    path("rulings/<int:ruling>/undo/", rulings.UndoView.as_view()),
    path("channel/", channel.ChannelView.as_view()),
    path("channel/switch-on/", channel.ChannelSwitchOnView.as_view()),
    path("channel/test/", in_pool(RequestPool.WEBHOOK_TESTS, channel.ChannelTestView.as_view())),
]
urlpatterns = in_pool(
    RequestPool.TOURNAMENTS,
    [
        path("api/v1/tournaments/", tournaments.TournamentsView.as_view()),
        path("api/v1/tournaments/<str:id>/", include(_of_a_tournament)),
        path("api/v1/games/<str:slug>/ratings/", ratings.RatingsView.as_view()),
    ],
)
