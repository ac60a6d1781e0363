"""The pages' addresses."""

from functools import partial, wraps

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import path

from games.common.routes import RequestPool, in_pool, timed_as_move
from games.web.views import account, actions, exporting, lobby, replay, starting, table, tournaments

admin.autodiscover()
# A player's roles and address are on their own page.
admin.site.unregister([EmailAddress, Group])

# A copy of the view, so that the other actions are not timed.
_move = timed_as_move(wraps(actions.act)(partial(actions.act)))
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
    *in_pool(RequestPool.EXPORTS, exporting.urlpatterns),
    path("matches/<slug:id>/move/", _move, {"action": "move"}, name="act"),
    path("matches/<slug:id>/<slug:action>/", actions.act, name="act"),
    *in_pool(RequestPool.TOURNAMENTS, _tournaments),
    *in_pool(RequestPool.ACCOUNTS, _account),
    in_pool(RequestPool.TOURNAMENTS, path("admin/", admin.site.urls)),
]
