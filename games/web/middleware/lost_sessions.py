"""Middleware that gives a browser back a session whose cookie it does not have.

The answer that made a guest may never have arrived. Or the site is under a path, where version 0.1
gave the cookie another name. Signing out deletes a session, so neither way can bring it back.
"""

import logging
from collections.abc import Iterator
from datetime import timedelta

from django.conf import global_settings, settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse

from accounts.sign_in.remembered_guests import current_guest
from games.idempotency.store import Slot
from games.web.middleware.page_headers import View

log = logging.getLogger(__name__)

NEW_GUEST_LIFETIME = timedelta(minutes=5)


def restore_lost_sessions(get_response: View) -> View:
    """Return the middleware. List it directly after the session middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_restored = SESSION_KEY not in request.session and _restore(request)
        was_signed_in = SESSION_KEY in request.session
        response = get_response(request)
        # This sends the cookie, which must not go with a picture that a shared cache may keep.
        if is_restored and response.get("Content-Type", "").startswith("text/html"):
            request.session.modified = True
        if was_signed_in != (SESSION_KEY in request.session):
            _note_change(request)
        return response

    return middleware


def _restore(request: HttpRequest) -> bool:
    for key in _possible_keys(request):
        session: SessionBase = SessionStore(key)
        if SESSION_KEY in session:
            request.session = session
            return True
    return False


def _possible_keys(request: HttpRequest) -> Iterator[str]:
    # If that cookie is a neighbouring site's, it fits none of our sessions. It is never changed.
    if settings.SITE_PATH and (former := request.COOKIES.get(global_settings.SESSION_COOKIE_NAME)):
        yield former
    if (slot := _slot(request)) and (saved := slot.read()):
        yield saved.decode()


def _note_change(request: HttpRequest) -> None:
    """Save a new guest's session key for their browser, or drop it when they sign out."""
    if (slot := _slot(request)) is None:
        return
    try:
        if current_guest(request) and (key := request.session.session_key):
            slot.save(key.encode(), NEW_GUEST_LIFETIME)
        elif SESSION_KEY not in request.session:
            slot.release()
    except DatabaseFault:
        # The submission has acted, and its answer may hold a guest's only cookie.
        log.exception("A browser's session could not be noted")


def _slot(request: HttpRequest) -> Slot | None:
    browser = request.COOKIES.get(settings.BROWSER_COOKIE_NAME)
    return Slot(ascii(["new guest", browser]).encode()) if browser else None
