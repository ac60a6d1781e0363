"""Telling who sent a request, for the gateway, before Django has seen it."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseFault
from django.db import connection
from django.http import parse_cookie

from accounts.bearers import find_bearer, token_in
from games.common.limits import network_of


def identify_caller(environ: Mapping[str, Any]) -> object:
    """Return the id of the request's player, by token or session, or else its network address."""
    token = token_in(environ.get("HTTP_AUTHORIZATION", ""))
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")
    try:
        if token and (bearer := find_bearer(token)) and not bearer.rights.has_expired:
            return bearer.player.pk
        if session.isalnum() and (number := SessionStore(session).get(SESSION_KEY)):
            return int(number)
    # The request itself will report it.
    except DatabaseFault:
        connection.close()
    return network_of(environ["REMOTE_ADDR"])
