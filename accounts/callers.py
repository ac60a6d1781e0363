"""Telling who sent a request, and whether they are still let in, for the gateway."""

from collections.abc import Collection, Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseFault
from django.db import connection
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from rest_framework.request import Request

from accounts.bearers import find_bearer, token_in
from accounts.credentials import ended_among
from accounts.membership import IS_MEMBER
from accounts.models import Player
from games.common.limits import client_of, network_of
from games.common.long_lists import missing_from, one_of
from games.common.request_meta import TOKEN, Caller
from games.common.site_identity import is_members_only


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


def caller_of(request: HttpRequest | Request) -> Caller:
    """Describe the sender of a request that has reached its view."""
    client, player = client_of(request), request.user
    if (token := request.META.get(TOKEN)) or not isinstance(player, Player):
        return Caller(client, player.pk, token)
    return Caller(client, player.pk, session=request.session.session_key, password=player.password)


def still_admitted(callers: Collection[Caller]) -> set[Caller]:
    """Those of some callers whom authentication and the site's gates would let in again now.

    It makes the same few queries for any number of them.
    """
    now = timezone.now()
    welcome = Player.objects.filter(is_active=True).exclude(suspended_until__gt=now)
    if is_members_only():
        welcome = welcome.filter(IS_MEMBER)
    barred = missing_from(welcome, {one.player for one in callers if one.player})
    ended = ended_among({one.token for one in callers if one.token})
    sessions = {one.session for one in callers if one.session}
    signed_out = missing_from(Session.objects.filter(expire_date__gt=now), sessions)
    old_passwords = _with_old_passwords([one for one in callers if one.session])
    return {
        one
        for one in callers
        if not (one.player in barred or one.token in ended or one.session in signed_out)
        and one not in old_passwords
    }


def _with_old_passwords(callers: list[Caller]) -> set[Caller]:
    if not callers:
        return set()
    known = {(one.player or 0, one.password or "") for one in callers}
    players = Player.objects.filter(pk__in=one_of([player for player, _ in known]))
    # Hashes are salted, so nobody's new one is another's old one. Counting spares reading them.
    hashes = Player.objects.filter(password__in=one_of([password for _, password in known]))
    if (players & hashes).count() == len(known):
        return set()
    current = set(players.values_list("pk", "password"))
    return {one for one in callers if (one.player, one.password) not in current}
