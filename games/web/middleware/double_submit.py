"""Middleware that answers a form that is submitted twice with the response to the first time.

A submission is identified by its browser, its address and what was sent. Django masks the CSRF
token anew for each page that it renders, so the same form on a freshly loaded page is a new
submission.
"""

import hashlib
import logging
import secrets
from datetime import timedelta
from http import HTTPStatus

import msgspec
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.uploadedfile import UploadedFile
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone

from games.common.request_meta import ARRIVED_AT, CLIENT, HOLD, Hold
from games.idempotency.store import Slot, StillRunning, is_worth_saving
from games.matches.live import wakeups
from games.matches.live.topics import request_topic
from games.web.middleware.page_headers import POLICY, View

log = logging.getLogger(__name__)

ANSWER_LIFETIME = timedelta(seconds=20)
MAX_WAIT_SECONDS = 60


class _SavedResponse(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes
    # The session that the browser came with, and the one that it was left with.
    session_before: str | None
    session_after: str | None


def answer_repeats(get_response: View) -> View:
    """Return the middleware. List it before those for sessions and CSRF, whose cookies it saves."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return _with_lasting_cookies(request, get_response(request))
        if (identity := _identity(request)) is None:
            return get_response(request)
        slot = Slot(identity)
        try:
            saved = slot.claim(request.META.get(ARRIVED_AT) or timezone.now())
        except StillRunning:
            return _wait_for_first(request, slot)
        if saved is not None:
            return _replay(request, msgspec.msgpack.decode(saved, type=_SavedResponse))
        response = get_response(request)
        _save_response(request, response, slot)
        return response

    return middleware


def _with_lasting_cookies(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    # Another tab's request can carry a session that a submission has just replaced. Deleting that
    # cookie, as Django would, would delete the new one, and a guest has no other way back in.
    session = response.cookies.get(settings.SESSION_COOKIE_NAME)
    if session is not None and not session.value:
        del response.cookies[settings.SESSION_COOKIE_NAME]
    is_page = response.get("Content-Type", "").startswith("text/html")
    if is_page and settings.BROWSER_COOKIE_NAME not in request.COOKIES:
        response.set_cookie(
            settings.BROWSER_COOKIE_NAME,
            secrets.token_urlsafe(),
            max_age=settings.SESSION_COOKIE_AGE,
            path=settings.SESSION_COOKIE_PATH,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def _identity(request: HttpRequest) -> bytes | None:
    """Return the key that a repeat shares with this request, or None if no answer is saved."""
    # The cookie comes first: reading the form would use up a mail webhook's body.
    if not (browser := request.COOKIES.get(settings.BROWSER_COOKIE_NAME)):
        return None
    form, path = request.POST, request.path_info
    if "csrfmiddlewaretoken" not in form and not path.startswith("/sign-in/"):
        return None
    # A move leaves its own receipt, at no further cost.
    if path.endswith("/move/") and form.get("decision"):
        return None
    # `entropy` is made at each submission, and a multipart body has a new boundary each time.
    fields = [field for field in form.lists() if field[0] != "entropy"]
    files = [(name, list(map(_checksum, uploads))) for name, uploads in request.FILES.lists()]
    origin = request.headers.get("Origin")
    return ascii([browser, origin, request.get_full_path(), fields, files]).encode()


def _checksum(upload: UploadedFile) -> str:
    checksum = hashlib.sha256(upload.read()).hexdigest()
    upload.seek(0)
    return checksum


def _save_response(request: HttpRequest, response: HttpResponse, slot: Slot) -> None:
    try:
        if not is_worth_saving(response):
            slot.release()
        else:
            answer = _SavedResponse(
                response.status_code,
                dict(response.headers),
                [cookie.OutputString() for cookie in response.cookies.values()],
                response.content,
                request.COOKIES.get(settings.SESSION_COOKIE_NAME),
                request.session.session_key,
            )
            slot.save(msgspec.msgpack.encode(answer), ANSWER_LIFETIME)
    except DatabaseFault:
        # The submission has acted, and its answer may hold a guest's only cookie.
        log.exception("A form's answer could not be saved")
    wakeups.publish([request_topic(slot.digest)])


def _replay(request: HttpRequest, first: _SavedResponse) -> HttpResponse:
    if first.session_after and not SessionStore().exists(first.session_after):
        # They have signed out since, and someone else may be at the screen.
        return redirect("lobby")
    response = HttpResponse(first.content, status=first.status, headers=first.headers)
    # A browser with another session has had these cookies already, or newer ones.
    if request.COOKIES.get(settings.SESSION_COOKIE_NAME) in (None, first.session_before):
        for cookie in first.cookies:
            response.cookies.load(cookie)
    return response


def _wait_for_first(request: HttpRequest, slot: Slot) -> HttpResponse:
    """Ask the gateway to run the request again once the first submission has been answered.

    The page that this returns is shown only if the first takes too long.
    """
    request.META[HOLD] = Hold(request_topic(slot.digest), 1, MAX_WAIT_SECONDS)
    request.META[CLIENT] = request.META.get("REMOTE_ADDR")
    detail = "Your first press is still being worked on. Reload this page in a moment."
    # Drawn without the request, whose session the first submission may be changing.
    content = render_to_string("web/error.html", {"detail": detail})
    headers = {"Content-Security-Policy": POLICY, "Cache-Control": "no-store", "Retry-After": "5"}
    return HttpResponse(content, status=HTTPStatus.CONFLICT, headers=headers)
