"""The OpenAPI description and the page for trying it."""

from collections.abc import Callable

import msgspec
from django.http import HttpRequest, JsonResponse, QueryDict
from django.http.response import HttpResponseBase
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

from games.analysis import rest as analysis
from games.matches.rest.schema import REFERENCE, Schema
from games.tournaments import rest as tournaments

View = Callable[[HttpRequest], HttpResponseBase]


def add_answers(result: Schema, **_: object) -> Schema:
    """Describe the structs that the other apps answer with."""
    shapes = (*analysis.ANSWERS, *tournaments.ANSWERS)
    _references, described = msgspec.json.schema_components(shapes, ref_template=REFERENCE)
    result["components"]["schemas"] |= described
    return result


def _read_only(view: View) -> View:
    """These views copy parameters into headers and refuse in plain text, so they get neither."""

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
