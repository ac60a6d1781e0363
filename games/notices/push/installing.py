"""The two files that let a browser install the site as an app."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_WORKER = Path(__file__).parent / "static/push/service_worker.js"
_ICONS = (
    ("icon-192.png", "192x192", "any"),
    ("icon-512.png", "512x512", "any"),
    ("icon-maskable.png", "512x512", "maskable"),
)


@require_safe
@cache_control(max_age=3600, private=True)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("lobby")
    described = {
        "name": settings.SPYHOP_SITE_NAME,
        "short_name": settings.SPYHOP_SITE_NAME,
        "description": "Whale board games, played a turn at a time.",
        "id": home,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": "#14304a",
        "background_color": "#fff8e7",
        "icons": [
            {"src": static(f"push/{name}"), "sizes": sizes, "type": "image/png", "purpose": purpose}
            for name, sizes, purpose in _ICONS
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the root, since it controls only the pages below its own address."""
    return HttpResponse(_WORKER.read_bytes(), content_type="text/javascript; charset=utf-8")
