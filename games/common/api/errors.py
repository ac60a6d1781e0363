"""Turning every refusal into `{"code", "detail"}`."""

import logging
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.urls import resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from psycopg.errors import DiskFull
from rest_framework import exceptions
from rest_framework.response import Response

from games.engine.refusals import (
    BadInput,
    Conflict,
    Forbidden,
    KeyReused,
    Missing,
    OverLimit,
    Refusal,
)

log = logging.getLogger(__name__)

_STATUS = {
    BadInput: 400,
    Forbidden: 403,
    Missing: 404,
    Conflict: 409,
    KeyReused: 422,
    OverLimit: 429,
}
_NEEDS_TOKEN = 'This needs a token: send "Authorization: Bearer TOKEN".'


def status_of(refusal: Refusal) -> int:
    """The HTTP status of a refusal."""
    return next(status for kind, status in _STATUS.items() if isinstance(refusal, kind))


def outage(error: Exception) -> dict[str, str]:
    """The code and detail for a database that failed, with none of its own words."""
    cause = error.__cause__
    if getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL" or isinstance(cause, DiskFull):
        detail = "The server's disk is full, so that was not stored. Try again when it has room."
        return {"code": "disk_full", "detail": detail}
    return {"code": "unavailable", "detail": "The database cannot be reached. Try again shortly."}


def answer_exception(error: Exception, context: object) -> Response | None:
    """DRF's exception handler."""
    if isinstance(error, Refusal):
        field = error.field if isinstance(error, BadInput) else None
        errors = {field: [error.detail]} if field else None
        response = _error(status_of(error), error.code, error.detail, errors)
        if isinstance(error, OverLimit):
            response["Retry-After"] = error.retry_after
        return response
    if isinstance(error, exceptions.ValidationError) and isinstance(error.detail, dict):
        errors = {field: list(_messages(found)) for field, found in error.detail.items()}
        detail = " ".join(f"{field}: {messages[0]}" for field, messages in errors.items())
        return _error(400, "invalid", detail, errors)
    if isinstance(error, exceptions.APIException):
        detail = _NEEDS_TOKEN if isinstance(error, exceptions.NotAuthenticated) else str(error)
        response = _error(error.status_code, error.default_code, detail)
        if challenge := getattr(error, "auth_header", None):
            response["WWW-Authenticate"] = challenge
        return response
    if isinstance(error, OperationalError | InterfaceError):
        body = outage(error)
        log.error("A request was refused. %s", body["detail"])
        response = Response(body, status=503)
        response["Retry-After"] = 1
        return response
    return None


@csrf_exempt
def no_such_route(request: HttpRequest, *_: str) -> JsonResponse:
    """Answer any other address under /api/."""
    detail = f"There is no such route. They are listed at {reverse('api-docs')}."
    if resolve(f"{request.path_info}/").func is not no_such_route:
        detail = "There is no such route. Add a slash to the end of the address."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


def unreadable_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    """Answer a request that Django itself refused, such as one with a malformed Host."""
    detail = f"The request cannot be read ({type(exception).__name__})."
    return JsonResponse({"code": "bad_request", "detail": detail}, status=400)


def our_fault(request: HttpRequest) -> JsonResponse:
    """Answer after an exception, which Django has logged."""
    detail = "Something went wrong on our side."
    return JsonResponse({"code": "server_error", "detail": detail}, status=500)


def _error(status: int, code: str, detail: str, errors: object = None) -> Response:
    body = {"code": code, "detail": detail} | ({"errors": errors} if errors else {})
    return Response(body, status=status)


def _messages(found: Any) -> Iterator[str]:
    if isinstance(found, dict):
        for index, inner in found.items():
            where = f"Item {index}: " if isinstance(index, int) else f"{index}: "
            yield from (where * (index != "body") + message for message in _messages(inner))
    else:
        yield from map(str, found)
