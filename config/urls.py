"""Every app's routes, and the few that describe the whole service."""

from importlib import import_module
from importlib.util import find_spec

from django.conf import settings
from django.urls import path, re_path
from django.utils.module_loading import import_string

from config.operations import outages
from config.server import api_docs
from games.common.api import errors
from games.common.routes import RequestPool, in_pool, open_to_strangers

_about_the_api = [
    path("api/v1/schema/", in_pool(RequestPool.EXPORTS, api_docs.schema), name="schema"),
    path("api/v1/docs/", api_docs.page, name="api-docs"),
    re_path(r"^api(/|$)", errors.no_such_route),
]
urlpatterns = [
    # In one flat list: each level of `include` would add to the cost of every move.
    *(
        route
        for app in settings.SPYHOP_APPS
        if find_spec(f"{app}.urls")
        for route in import_module(f"{app}.urls").urlpatterns
    ),
    *open_to_strangers(_about_the_api),
]

handler400 = errors.unreadable_request
handler404 = import_string(settings.NOT_FOUND_VIEW)
handler429 = import_string(settings.TOO_MANY_REQUESTS_VIEW)
handler500 = outages.answer_fault
