"""Every route of the service."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

from config import health
from games.matches.rest import errors

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.rest")),
    path("", include("games.matches.rest.urls")),
    path("", include("exports.rest")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerView.as_view(url_name="schema"), name="api-docs"),
]
urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^api(/|$)", errors.no_such_route),
    re_path(r"^healthz/?$", health.check),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("exports.urls")),
    path("", include("games.web.urls")),
]

handler400 = errors.unreadable_request
handler500 = errors.our_fault
