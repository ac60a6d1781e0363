"""The statements that add events to matches. Any number of matches can share one commit."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from django.db import connection, transaction
from msgspec import Struct

from games.common.prepared_sql import as_json, execute
from games.engine.match.event_stream import StoredEvent


class EventRow(NamedTuple):
    """The columns of an `Event` that follow its match's id."""

    seq: int
    type: str
    seat: int | None
    data: str
    at: str
    link: str
    receipt: str


class Append(Struct):
    """A match's new events, and its row as they leave it. `revision` is the one that was read."""

    id: str
    revision: int
    events: list[EventRow]
    is_over: bool
    status: str
    version: int
    link: str
    snapshot: str
    waiting: int
    bot_due_at: datetime | None
    bot_queue: str
    is_person_waiting: bool
    owner: str
    plans: str
    timing: str
    clock_due: int | None
    updated_at: datetime


# The fields of an `Append` that are copied to the match's row, with their types in PostgreSQL.
_COLUMNS = {
    **dict.fromkeys(
        ["status", "link", "snapshot", "bot_queue", "owner", "plans", "timing"], "text"
    ),
    **dict.fromkeys(["version", "waiting", "clock_due"], "bigint"),
    **dict.fromkeys(["bot_due_at", "updated_at"], "timestamptz"),
    "is_person_waiting": "boolean",
}
_INSERT = "INSERT INTO matches_event (match_id, seq, type, seat, data, at, link, receipt)"

_SQLITE_UPDATE = f"""
    UPDATE matches_match
    SET revision = revision + 1, {", ".join(f"{name} = %s" for name in _COLUMNS)},
        undispatched_since = COALESCE(undispatched_since, %s)
    WHERE id = %s AND revision = %s
"""
_SQLITE_RETIRE_SEATS = "UPDATE matches_seat SET is_live = false WHERE match_id = %s"

# The test of `sign` is always true. It has the planner expect one row, as `texts_in` explains.
_POSTGRESQL_WRITE = f"""
    WITH new AS (
        SELECT n.* FROM jsonb_to_recordset(%s::jsonb) AS n(
            id text, revision int, events jsonb, is_over boolean,
            {", ".join(f"{name} {kind}" for name, kind in _COLUMNS.items())}
        ) JOIN matches_match m ON m.id = n.id AND m.revision = n.revision
        WHERE sign(n.version) = 1
        FOR NO KEY UPDATE OF m {{if_locked}}
    ), changed AS (
        UPDATE matches_match m
        SET revision = m.revision + 1, {", ".join(f"{name} = new.{name}" for name in _COLUMNS)},
            undispatched_since = COALESCE(m.undispatched_since, new.updated_at)
        FROM new WHERE m.id = new.id AND m.revision = new.revision
        RETURNING m.id, new.events, new.is_over
    ), appended AS (
        {_INSERT}
        SELECT id, (e->>0)::int, e->>1, (e->>2)::int, e->>3, e->>4, e->>5, e->>6
        FROM changed, jsonb_array_elements(events) AS e
    ), retired AS (
        UPDATE matches_seat SET is_live = false FROM changed WHERE match_id = id AND is_over
    )
    SELECT id FROM changed
"""
_WAITING = _POSTGRESQL_WRITE.format(if_locked="")
_SKIPPING = _POSTGRESQL_WRITE.format(if_locked="SKIP LOCKED")


def write(appends: Sequence[Append], *, skip_locked: bool = False) -> set[str]:
    """Store appends to different matches in one transaction, and return the ids that were stored.

    A match is left alone if it has changed since it was read. With `skip_locked`, so is one that
    another transaction holds.
    """
    if connection.vendor == "postgresql":
        stored = execute(_SKIPPING if skip_locked else _WAITING, [as_json(appends)])
        return {match_id for (match_id,) in stored.fetchall()}
    with transaction.atomic(savepoint=False):
        return {append.id for append in appends if _write_on_sqlite(append)}


def event_rows(new: Sequence[StoredEvent], receipt: str = "") -> list[EventRow]:
    """Events as rows. The first of them holds the receipt."""
    return [
        EventRow(e.seq, e.type, e.seat, as_json(e.data), e.at, e.link, kept)
        for e, kept in zip(new, [receipt, *[""] * (len(new) - 1)], strict=True)
    ]


def insert_events(match_id: str, events: list[EventRow]) -> None:
    with connection.cursor() as cursor:
        rows = [(match_id, *event) for event in events]
        cursor.executemany(f"{_INSERT} VALUES (%s, %s, %s, %s, %s, %s, %s, %s)", rows)


def _write_on_sqlite(append: Append) -> bool:
    adapt = connection.ops.adapt_datetimefield_value
    row = msgspec.structs.asdict(append)
    row |= {"bot_due_at": adapt(append.bot_due_at), "updated_at": adapt(append.updated_at)}
    values = [row[name] for name in (*_COLUMNS, "updated_at", "id", "revision")]
    if not execute(_SQLITE_UPDATE, values).rowcount:
        return False
    insert_events(append.id, append.events)
    if append.is_over:
        execute(_SQLITE_RETIRE_SEATS, [append.id])
    return True
