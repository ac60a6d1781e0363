"""`/healthz`."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from games.matches.models import Match


@csrf_exempt
def check(request: HttpRequest) -> JsonResponse:
    """Answer 200 if the store can be read, which is all that a move needs."""
    try:
        Match.objects.exists()
    except DatabaseError:
        detail = "The database cannot be reached."
        return JsonResponse({"code": "unavailable", "detail": detail}, status=503)
    return JsonResponse({"status": "ok"})
