"""Looking up the token that a request bears, and noting when it was last used."""

import contextlib
import sqlite3
from datetime import datetime, timedelta
from typing import NamedTuple, cast

from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from accounts.credentials import digest_of
from accounts.models import Player
from accounts.rights import Rights
from accounts.scopes import Scope
from games.common.prepared_sql import aware, execute

# A token's last use is written no more often than this, so that few requests write anything.
LAST_USE_PRECISION = timedelta(minutes=5)

_FIND = """
    SELECT t.id, t.scopes, t.match, t.expires_at, t.last_used_at,
        p.id, p.username, p.suspended_until, p.program_since, p.polled_at, p.is_guest, p.is_staff
    FROM accounts_token t JOIN accounts_player p ON p.id = t.player_id
    WHERE t.digest = %s AND p.is_active
"""
# One statement, because a move may cost only three. It never waits for the row's lock.
_FIND_AND_NOTE_USE = f"""
    WITH noted AS (
        UPDATE accounts_token SET last_used_at = %s WHERE id = (
            SELECT id FROM accounts_token
            WHERE digest = %s AND (last_used_at > %s OR expires_at <= %s) IS NOT TRUE
            FOR NO KEY UPDATE SKIP LOCKED
        )
    ) {_FIND}
"""
# A player's other fields are read if they are asked for.
_PLAYER_FIELDS = (
    *("id", "username", "suspended_until", "program_since", "polled_at"),
    *("is_guest", "is_staff"),
)


class Bearer(NamedTuple):
    """A token's id, its owner and its rights, which may have expired."""

    token: int
    player: Player
    rights: Rights


def bearer_of(request: HttpRequest) -> Bearer | None:
    """The token that a request bears. It is looked up once, however often this is asked."""
    if "bearer" not in vars(request):
        text = token_in(request.META.get("HTTP_AUTHORIZATION", ""))
        vars(request)["bearer"] = find_bearer(text) if text else None
    return cast(Bearer | None, vars(request)["bearer"])


def token_in(authorization: str) -> str | None:
    """The token in an `Authorization` header, if it is written as one."""
    words = authorization.split()
    return words[1] if len(words) == 2 and words[0].lower() == "bearer" else None


def find_bearer(text: str) -> Bearer | None:
    """Look up a token of an active player, and note that it has been used."""
    digest, now, is_sqlite = digest_of(text), timezone.now(), connection.vendor == "sqlite"
    lately = now - LAST_USE_PRECISION
    if is_sqlite:
        rows = execute(_FIND, [digest]).fetchall()
    else:
        rows = execute(_FIND_AND_NOTE_USE, [now, digest, lately, now, digest]).fetchall()
    if not rows:
        return None
    token, scopes, match, expiry, last_use, number, name, *times, is_guest, is_staff = rows[0]
    rights = Rights(scopes and Scope(scopes), match or None, expiry and aware(expiry))
    if is_sqlite and not (rights.has_expired or (last_use and aware(last_use) > lately)):
        _note_use_on_sqlite(token, now)
    values = number, name, *(time and aware(time) for time in times), is_guest, is_staff
    return Bearer(token, Player.from_db("default", _PLAYER_FIELDS, values), rights)


def _note_use_on_sqlite(token: int, now: datetime) -> None:
    # Django's cursor would wait for the write lock. If that is held, or the disk is full, a later
    # request notes the use.
    with contextlib.suppress(sqlite3.OperationalError):
        values = connection.ops.adapt_datetimefield_value(now), token
        sql = "UPDATE accounts_token SET last_used_at = ? WHERE id = ?"
        connection.connection.execute(sql, values)
