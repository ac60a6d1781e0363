"""The OpenAPI description and the page for trying it."""

from collections.abc import Callable

from django.http import HttpRequest, JsonResponse, QueryDict
from django.http.response import HttpResponseBase
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

View = Callable[[HttpRequest], HttpResponseBase]


def _read_only(view: View) -> View:
    """Let only GET and HEAD reach a view, with no query.

    drf-spectacular's views copy parameters into headers, and refuse other methods in plain text.
    """

    @csrf_exempt
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            refusal = {"code": "method_not_allowed", "detail": "This can only be read, with GET."}
            return JsonResponse(refusal, status=405, headers={"Allow": "GET, HEAD"})
        request.GET = QueryDict()
        return view(request)

    return guarded


schema = _read_only(SpectacularJSONAPIView.as_view(authentication_classes=[]))
page = _read_only(
    SpectacularSwaggerView.as_view(
        url_name="schema", authentication_classes=[], throttle_classes=[]
    )
)
