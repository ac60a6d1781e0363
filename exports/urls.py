"""Pictures and meshes, served to anyone: Tabletop Simulator has no way to sign in."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt

from exports.hosted_pictures import record_use
from exports.models import Picture
from games.common.routes import RequestPool, in_pool, open_to_strangers

_MEDIA_TYPES = {"png": "image/png", "obj": "model/obj"}
_CACHE_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}


@open_to_strangers
@csrf_exempt
def picture(request: HttpRequest, digest: str, ending: str) -> HttpResponse:
    """Serve a picture or a mesh by the hash of its content."""
    found = (
        Picture.objects.filter(digest=digest, ending=ending)
        .values_list("content", "used_on")
        .first()
    )
    if found is None:
        return JsonResponse(
            {"code": "not_found", "detail": "There is no such picture."}, status=404
        )
    content, used_on = found
    record_use(digest, used_on)
    return HttpResponse(bytes(content), _MEDIA_TYPES[ending], headers=_CACHE_FOR_EVER)


urlpatterns = [
    in_pool(RequestPool.EXPORTS, path("api/v1/", include("exports.rest"))),
    path("api/v1/", include("exports.tts.live.rest")),
    re_path(r"^pictures/(?P<digest>[0-9a-f]{32})\.(?P<ending>png|obj)$", picture, name="picture"),
]
