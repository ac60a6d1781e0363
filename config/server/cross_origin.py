"""Cross-origin requests, where the gateway meets them before Django's middleware does."""

import io

from corsheaders.middleware import CorsMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from config.server.wsgi_bridge import Environ


def is_preflight(environ: Environ) -> bool:
    """Say whether a browser is only asking if it may send a request to the API."""
    return (
        environ["REQUEST_METHOD"] == "OPTIONS"
        and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        and environ["PATH_INFO"].startswith("/api/v1/")
    )


def cross_origin_headers(environ: Environ) -> list[tuple[bytes, bytes]]:
    """The headers that let a page on another origin read an answer that the gateway has made."""
    blank = HttpResponse()
    del blank["Content-Type"]
    request = WSGIRequest(environ | {"wsgi.input": io.BytesIO()})
    CorsMiddleware(lambda _: blank).add_response_headers(request, blank)
    return [(name.lower().encode(), value.encode("latin-1")) for name, value in blank.items()]
