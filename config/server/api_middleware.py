"""Sending requests for the API through `API_MIDDLEWARE`, in place of the rest of `MIDDLEWARE`."""

import io
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.module_loading import import_string

View = Callable[[HttpRequest], HttpResponseBase]


def divert_api(get_response: View) -> View:
    """Middleware that sends /api/ requests down their own chain. It must be listed first."""
    api = _api_chain()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return (api if request.path_info.startswith("/api/") else get_response)(request)

    return middleware


def headers_added_to_success(scheme: str, origin: str | None) -> dict[str, str] | None:
    """The headers that the API's chain adds for a POST, or None if it would answer that itself.

    They are for answers that skip the chain, so they may depend on nothing else in a request.
    """
    blank = HttpResponse()
    del blank["Content-Type"]
    environ = {"REQUEST_METHOD": "POST", "PATH_INFO": "/api/v1/", "wsgi.input": io.BytesIO()}
    environ |= {"wsgi.url_scheme": scheme, "HTTP_HOST": "localhost"}
    request = WSGIRequest(environ if origin is None else environ | {"HTTP_ORIGIN": origin})
    return dict(blank.items()) if _api_chain(lambda _: blank)(request) is blank else None


def _api_chain(view: View | None = None) -> View:
    """Build the API's chain as Django's `load_middleware` does, which reads only `MIDDLEWARE`."""
    # A handler of its own, or the pages' hooks, such as the CSRF check, would run for the API.
    handler: Any = BaseHandler()
    handler._view_middleware = []
    handler._template_response_middleware = []
    handler._exception_middleware = []
    chain: Any = convert_exception_to_response(view or handler._get_response)
    for name in reversed(settings.API_MIDDLEWARE):
        middleware = import_string(name)(chain)
        if hasattr(middleware, "process_view"):
            handler._view_middleware.insert(0, middleware.process_view)
        if hasattr(middleware, "process_template_response"):
            handler._template_response_middleware.append(middleware.process_template_response)
        if hasattr(middleware, "process_exception"):
            handler._exception_middleware.append(middleware.process_exception)
        chain = convert_exception_to_response(middleware)
    return chain  # type: ignore[no-any-return]
