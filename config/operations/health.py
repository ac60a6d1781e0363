"""`/healthz`, for this process, and `/readyz`, for the whole service."""

from django.contrib.auth import get_user_model
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from games.common.monitoring import readiness_checks


@csrf_exempt
def check(request: HttpRequest) -> JsonResponse:
    """Answer 200 if the database can be read, which is all that a move needs."""
    try:
        get_user_model().objects.exists()
    except DatabaseError:
        return _unavailable("The database cannot be reached.")
    return JsonResponse({"status": "ok"})


@csrf_exempt
def ready(request: HttpRequest) -> JsonResponse:
    """Answer 200 if every app's readiness checks pass, or else 503 with the first problem."""
    for _name, find_problem in readiness_checks:
        if problem := find_problem():
            return _unavailable(problem)
    return JsonResponse({"status": "ok"})


def _unavailable(detail: str) -> JsonResponse:
    return JsonResponse({"code": "unavailable", "detail": detail}, status=503)
