"""`/healthz`, for this process, and `/readyz`, for the whole service."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from games.matches.bots import scheduler
from games.matches.models import Match
from games.matches.store import service_time

_LONGEST_SILENCE = 15_000


@csrf_exempt
def check(request: HttpRequest) -> JsonResponse:
    """Answer 200 if the store can be read, which is all that a move needs."""
    try:
        Match.objects.exists()
    except DatabaseError:
        return _unavailable("The database cannot be reached.")
    return JsonResponse({"status": "ok"})


@csrf_exempt
def ready(request: HttpRequest) -> JsonResponse:
    """Answer 200 if clocks, mail and bots are running too."""
    # The heartbeat needs the scheduler, the broker, a worker and a database that takes writes.
    silence = service_time.silence()
    if silence is None or silence > _LONGEST_SILENCE:
        return _unavailable(
            "Clocks and mail are not running. "
            "Look at the scheduler, the chores worker, Redis and the free disk space."
        )
    if stalled := scheduler.stalled_queues():
        return _unavailable(
            f"Bots are not playing: nothing is taken from the {stalled[0]} queue. "
            "Look at the bots worker."
        )
    return JsonResponse({"status": "ok"})


def _unavailable(detail: str) -> JsonResponse:
    return JsonResponse({"code": "unavailable", "detail": detail}, status=503)
