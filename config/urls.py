"""Every route of the service."""

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import URLPattern, URLResolver, include, path, re_path

from config.operations import health, metrics, outages
from config.server import api_docs
from games.common.api import errors
from games.common.lanes import Lane, in_lane
from games.matches.rest.matches import MovesView
from games.web import view_helpers

admin.autodiscover()
# A player's roles and address are on their own page.
admin.site.unregister([EmailAddress, Group])

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.rest")),
    path("", include("games.matches.rest.urls")),
    path("", include("games.analysis.rest")),
    path("", include("games.mail.rest")),
    in_lane(Lane.TOURNAMENTS, path("", include("games.tournaments.rest"))),
    in_lane(Lane.EXPORTS, path("", include("exports.rest"))),
    path("schema/", in_lane(Lane.EXPORTS, api_docs.schema), name="schema"),
    path("docs/", api_docs.page, name="api-docs"),
]
urlpatterns = [
    # Nearly every request is a move, so it is found with one look.
    path("api/v1/matches/<str:id>/moves/", MovesView.as_view()),
    path("api/v1/", include(api)),
    re_path(r"^api(/|$)", errors.no_such_route),
    re_path(r"^healthz/?$", health.check),
    re_path(r"^readyz/?$", health.ready),
    path("metrics", metrics.page),
    in_lane(Lane.TOURNAMENTS, path("admin/", admin.site.urls)),
    path("", include("games.web.urls")),
    path("", include("games.mail.urls")),
    in_lane(Lane.ACCOUNTS, path("", include("accounts.urls"))),
    path("", include("exports.urls")),
]

handler400 = errors.unreadable_request
handler404 = view_helpers.not_found
handler429 = view_helpers.too_many
handler500 = outages.answer_fault
