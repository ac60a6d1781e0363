"""Looking up the token that a request bears, and noting when it was last used."""

import contextlib
import sqlite3
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple, cast

from django.db import connection
from django.utils import timezone

from accounts.credentials import digest_of
from accounts.models import Player
from accounts.rights import Rights
from accounts.scopes import Scope
from games.common.prepared_sql import as_json, aware, execute, texts_in

# A token's last use is written no more often than this, so that few requests write anything.
LAST_USE_PRECISION = timedelta(minutes=5)

# The key in a request's `META` of its `Bearer`, or of None, once that has been looked up.
_BEARER = "spyhop.bearer"

_FIND = """
    SELECT t.digest, t.id, t.scopes, t.match, t.expires_at, t.last_used_at,
        p.id, p.username, p.suspended_until, p.program_since, p.polled_at, p.is_guest, p.is_staff
    FROM accounts_token t JOIN accounts_player p ON p.id = t.player_id
    WHERE p.is_active AND t.digest IN
"""
_FIND_ON_SQLITE = f"{_FIND} {texts_in('sqlite')}"
# One statement, because a move may cost only three. It never waits for a row's lock.
_FIND_AND_NOTE_USE = f"""
    WITH noted AS (
        UPDATE accounts_token SET last_used_at = %s WHERE id IN (
            SELECT id FROM accounts_token
            WHERE digest IN {texts_in("postgresql")}
                AND (last_used_at > %s OR expires_at <= %s) IS NOT TRUE
            FOR NO KEY UPDATE SKIP LOCKED
        )
    ) {_FIND} {texts_in("postgresql")}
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


def bearer_of(meta: dict[str, Any]) -> Bearer | None:
    """The token in a request's `META`. It is looked up once, however often this is asked."""
    if _BEARER not in meta:
        look_up_together([meta])
    return cast(Bearer | None, meta[_BEARER])


def look_up_together(requests: Sequence[dict[str, Any]]) -> None:
    """Look up the tokens of some requests, given as their `META`, in one statement."""
    texts = [token_in(meta.get("HTTP_AUTHORIZATION", "")) for meta in requests]
    for meta, bearer in zip(requests, _find_bearers(texts), strict=True):
        meta[_BEARER] = bearer


def token_in(authorization: str) -> str | None:
    """The token in an `Authorization` header, if it is written as one."""
    words = authorization.split()
    return words[1] if len(words) == 2 and words[0].lower() == "bearer" else None


def find_bearer(text: str) -> Bearer | None:
    """Look up a token of an active player, and note that it has been used."""
    return _find_bearers([text])[0]


def _find_bearers(texts: Sequence[str | None]) -> list[Bearer | None]:
    digests, now = [text and digest_of(text) for text in texts], timezone.now()
    if not any(digests):
        return [None] * len(texts)
    wanted, lately = as_json(digests), now - LAST_USE_PRECISION
    if is_sqlite := connection.vendor == "sqlite":
        rows = execute(_FIND_ON_SQLITE, [wanted]).fetchall()
    else:
        rows = execute(_FIND_AND_NOTE_USE, [now, wanted, lately, now, wanted]).fetchall()
    found = {digest: row for digest, *row in rows}
    return [_bearer(found[one], now, is_sqlite) if one in found else None for one in digests]


def _bearer(row: list[Any], now: datetime, is_sqlite: bool) -> Bearer:
    token, scopes, match, expiry, last_use, number, name, *times, is_guest, is_staff = row
    rights = Rights(scopes and Scope(scopes), match or None, expiry and aware(expiry))
    is_noted = last_use and aware(last_use) > now - LAST_USE_PRECISION
    if is_sqlite and not (is_noted or rights.has_expired):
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
