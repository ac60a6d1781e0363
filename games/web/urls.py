"""The pages' addresses."""

from django.urls import path

from games.common.lanes import Lane, in_lane
from games.web.views import account, actions, exporting, lobby, replay, starting, table, tournaments

_tournaments = [
    path("tournaments/", tournaments.index, name="tournaments"),
    path("tournaments/<str:number>/", tournaments.tournament, name="tournament"),
    path("tournaments/<str:number>/standings.csv", tournaments.standings_csv, name="standings-csv"),
    path("ratings/", tournaments.leaderboard, name="ratings"),
    path("ratings/<slug:slug>/", tournaments.leaderboard, name="ratings"),
]
_account = [
    path("settings/", account.settings, name="settings"),
    path("settings/data.json", account.my_data, name="my-data"),
    path("settings/delete/", account.delete_account, name="delete-account"),
]
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("players/<str:name>/", lobby.profile, name="profile"),
    path("games/<slug:slug>/play/", starting.play_now, name="play-now"),
    path("games/<slug:slug>/new/", starting.new_match, name="new-match"),
    path("matches/<slug:id>/", table.table, name="table"),
    path("matches/<slug:id>/updates/", table.updates, name="updates"),
    path("matches/<slug:id>/join/", starting.join, name="join"),
    path("matches/<slug:id>/join/<slug:code>/", starting.join, name="invitation"),
    path("matches/<slug:id>/replay/", replay.replay, name="replay"),
    path("matches/<slug:id>/replay/analysis/", replay.analysis, name="analysis"),
    path("matches/<slug:id>/record.json", replay.record, name="record"),
    *in_lane(Lane.EXPORTS, exporting.urlpatterns),
    path("matches/<slug:id>/<slug:action>/", actions.act, name="act"),
    *in_lane(Lane.TOURNAMENTS, _tournaments),
    *in_lane(Lane.ACCOUNTS, _account),
]
