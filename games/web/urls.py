"""The URLs of the pages."""

from functools import partial, wraps

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import path

from games.common.routes import RequestPool, in_pool, open_to_strangers, timed_as_move
from games.web.views import (
    account,
    blocks,
    exports,
    font,
    laid_out_steps,
    lobby,
    match_actions,
    match_page,
    new_match,
    pairings,
    profile,
    program_settings,
    replay,
    tournaments,
    variant_editor,
    variants,
    webhooks,
)

admin.autodiscover()
# A player's roles and address are on their own page.
admin.site.unregister([EmailAddress, Group])

# A copy of the view, so that the other actions are not timed.
_move = timed_as_move(wraps(match_actions.match_action)(partial(match_actions.match_action)))
_tournaments = [
    path("tournaments/", tournaments.tournament_list, name="tournaments"),
    path("tournaments/<str:number>/", tournaments.tournament_page, name="tournament"),
    path("tournaments/<str:number>/standings.csv", tournaments.standings_csv, name="standings-csv"),
    path("ratings/", tournaments.leaderboard, name="ratings"),
    path("ratings/<slug:slug>/", tournaments.leaderboard, name="ratings"),
]
_account = [
    path("settings/", account.settings, name="settings"),
    path("settings/blocks/", blocks.change_block, name="blocks"),
    path("settings/webhooks/", webhooks.webhooks, name="webhooks"),
    in_pool(
        RequestPool.WEBHOOK_TESTS,
        path("settings/webhooks/test/", webhooks.send_test, name="webhook-test"),
    ),
    path("settings/program/", program_settings.program_settings, name="program-settings"),
    path("settings/data.json", account.download_data, name="my-data"),
    # A guest from before the site was closed may still leave it.
    path("settings/delete/", open_to_strangers(account.delete_account), name="delete-account"),
]
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("fonts/ascii.woff", open_to_strangers(font.ascii_font), name="ascii-font"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("games/<slug:slug>/play/", new_match.play_now, name="play-now"),
    path("games/<slug:slug>/new/", new_match.new_match, name="new-match"),
    path("games/<slug:slug>/variants/", variants.variant_list, name="variants"),
    in_pool(
        RequestPool.EDITOR,
        path("games/<slug:slug>/variants/new/", variant_editor.editor, name="variant-editor"),
    ),
    path("games/<slug:slug>/variants/<slug:id>/playtest/", variants.playtest, name="playtest"),
    path("games/<slug:slug>/variants/<slug:id>/", variants.variant_page, name="variant"),
    path(
        "games/<slug:slug>/variants/<slug:id>/unlist/",
        variants.take_off_list,
        name="unlist-variant",
    ),
    path("matches/<slug:id>/", match_page.match_page, name="match"),
    path("matches/<slug:id>/updates/", match_page.updates, name="updates"),
    path("matches/<slug:id>/animation/", match_page.animation, name="animation"),
    path("matches/<slug:id>/steps/", laid_out_steps.laid_out_steps, name="laid-out-steps"),
    path("matches/<slug:id>/join/", new_match.join, name="join"),
    path("matches/<slug:id>/join/<slug:code>/", new_match.join, name="invitation"),
    path("matches/<slug:id>/pairings/", pairings.match_pairings, name="pairings"),
    # People type it, and may leave the slash off.
    path("pair", pairings.choose_match, name="pair"),
    path("pair/", pairings.choose_match, name="pair"),
    path("matches/<slug:id>/replay/", replay.replay, name="replay"),
    path("matches/<slug:id>/replay/analysis/", replay.analysis, name="analysis"),
    path("matches/<slug:id>/record.json", replay.record, name="record"),
    *in_pool(RequestPool.EXPORTS, exports.urlpatterns),
    path("matches/<slug:id>/move/", _move, {"action": "move"}, name="match-action"),
    path("matches/<slug:id>/<slug:action>/", match_actions.match_action, name="match-action"),
    *in_pool(RequestPool.TOURNAMENTS, _tournaments),
    *in_pool(RequestPool.ACCOUNTS, _account),
    in_pool(RequestPool.TOURNAMENTS, path("admin/", admin.site.urls)),
]
