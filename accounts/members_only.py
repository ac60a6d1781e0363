"""Middleware that keeps strangers out of a members' site, except from `open_to_strangers` routes.

Django's `login_not_required` is not the mark, because REST framework puts it on all its views.
"""

from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import working_bearer
from accounts.membership import is_closed_to_strangers, is_member

_NEEDS_TOKEN = (
    'This site is for members only. Send a member\'s token as "Authorization: Bearer TOKEN".'
)


class PageGate(MiddlewareMixin):
    """Sends a stranger to the sign-in page, which then leads back."""

    def process_view(self, request: HttpRequest, view: object, *_: Any) -> HttpResponse | None:
        if not is_closed_to_strangers(view) or is_member(request.user):
            return None
        if request.method in ("GET", "HEAD"):
            return redirect_to_login(request.get_full_path())
        # A form's own address may have no page.
        return redirect_to_login(_page_that_posted(request))


class ApiGate(MiddlewareMixin):
    """Answers a stranger with 401, whatever permissions the view has."""

    def process_view(self, request: HttpRequest, view: object, *_: Any) -> HttpResponse | None:
        if not is_closed_to_strangers(view):
            return None
        try:
            bearer = working_bearer(request.META)
        except AuthenticationFailed as failure:
            return _unauthorised(failure.default_code, str(failure))
        if bearer and is_member(bearer.player):
            return None
        return _unauthorised("not_authenticated", _NEEDS_TOKEN)


def _unauthorised(code: str, detail: str) -> JsonResponse:
    body = {"code": code, "detail": detail}
    return JsonResponse(body, status=401, headers={"WWW-Authenticate": "Bearer"})


def _page_that_posted(request: HttpRequest) -> str:
    try:
        return urlsplit(request.headers.get("Referer", "")).path
    except ValueError:
        return ""
