"""`/healthz`, for this process, and `/readyz`, for the whole service."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from games.matches import uptime
from games.matches.models import Match

_LONGEST_SILENCE = 15_000


@csrf_exempt
def check(request: HttpRequest) -> JsonResponse:
    """Answer 200 if the store can be read, which is all that a move needs."""
    try:
        Match.objects.exists()
    except DatabaseError:
        detail = "The database cannot be reached."
        return JsonResponse({"code": "unavailable", "detail": detail}, status=503)
    return JsonResponse({"status": "ok"})


@csrf_exempt
def ready(request: HttpRequest) -> JsonResponse:
    """The heartbeat needs the scheduler, the broker, a worker and a database that takes writes."""
    silence = uptime.silence()
    if silence is None or silence > _LONGEST_SILENCE:
        detail = (
            "Clocks and mail are not running. "
            "Look at the scheduler, the chores worker, Redis and the free disk space."
        )
        return JsonResponse({"code": "unavailable", "detail": detail}, status=503)
    return JsonResponse({"status": "ok"})
