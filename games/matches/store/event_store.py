"""The event store: reading and writing matches' rows. Write through `write_path.py`.

A move is one SELECT and then one guarded write, so no lock is held while the rules run.
"""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.common.prepared_sql import as_json, aware, execute, texts_in
from games.engine.contract.plans import Plan, Plans
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.draft import MatchDraft
from games.engine.match.event_stream import (
    FIRST_LINK,
    StoredEvent,
    link_events,
    read_event,
    read_events,
)
from games.engine.match.state import AnyState, replay
from games.engine.match.timekeeping import Timing
from games.engine.refusals import Missing
from games.matches.models import Event, Match, Seat
from games.matches.store import appending, invitations, service_time
from games.matches.store.standing_result import read_ruling
from games.matches.store.stored_match import (
    StoredMatch,
    bot_columns,
    read_snapshot,
    seat_rows,
    waiting_bits,
    write_snapshot,
)
from games.titles import TITLES

NO_SUCH_MATCH = "There is no such match."
# No 0, 1, i, l or o, which are misread when an id is copied by hand.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_ID = re.compile(r"[0-9a-z]{1,16}")

# As `undispatched_since`, this is older than any delay for which a follower waits.
AT_ONCE = datetime.fromtimestamp(0, UTC)

_read_plans = msgspec.json.Decoder(dict[int, Plan]).decode
_read_timing = msgspec.json.Decoder(Timing).decode


class MatchRow(NamedTuple):
    """A row of `_SELECT`: a match, the heartbeat, and the player in one seat."""

    id: str
    game: str
    snapshot: str
    secret: str
    revision: int
    version: int
    link: str
    created_at: datetime
    updated_at: datetime
    seat_names: str
    rematch_id: str
    plans: str
    timing: str
    ruling: str
    seen_at: int | None
    lost: int | None
    player_id: int | None
    username: str
    away_until: datetime | None
    suspended_until: datetime | None
    program_since: datetime | None


class PendingAppend(NamedTuple):
    """What to write for a draft, and the match as it will be once that is stored."""

    write: appending.Append
    after: StoredMatch


_SELECT = """
    SELECT m.id, m.game, m.snapshot, m.secret, m.revision, m.version, m.link, m.created_at,
           m.updated_at, m.seat_names, m.rematch_id, m.plans, m.timing, m.ruling, u.seen_at, u.lost,
           p.id, p.username, p.away_until, p.suspended_until, p.program_since
    FROM matches_match m
    LEFT JOIN matches_uptime u ON u.id = 1
    LEFT JOIN matches_seat s ON s.match_id = m.id
    LEFT JOIN accounts_player p ON p.id = s.player_id
    WHERE m.id IN
"""
_EVENTS = (
    "SELECT type, seat, data FROM matches_event WHERE match_id = %s AND seq <= %s ORDER BY seq"
)


def read(match_id: str) -> StoredMatch:
    """Read a match, whoever may see it. Raises `Missing`."""
    match_id = match_id.strip().lower()
    if not (rows := select([match_id]).get(match_id)):
        raise Missing(NO_SUCH_MATCH)
    return from_rows(rows)


def select(match_ids: Sequence[str]) -> dict[str, list[MatchRow]]:
    """Fetch the rows of those of some matches that exist, in one statement."""
    found: dict[str, list[MatchRow]] = {}
    if wanted := list(filter(_ID.fullmatch, match_ids)):
        sql = _SELECT + texts_in(connection.vendor)
        for row in map(MatchRow._make, execute(sql, [as_json(wanted)]).fetchall()):
            found.setdefault(row.id, []).append(row)
    return found


def from_rows(seats: Sequence[MatchRow]) -> StoredMatch:
    """Decode what `select` fetched for one match. Raises `Missing`."""
    match, match_id = seats[0], seats[0].id
    if (title := TITLES.get(match.game)) is None:
        raise Missing("This match is of a game that this service does not have.")
    try:
        state = read_snapshot(title, match.snapshot)
    except msgspec.DecodeError:
        state = replay_stored(title, match_id, match.version)
    return StoredMatch(
        id=match_id,
        title=title,
        state=state,
        secret=bytes.fromhex(match.secret),
        revision=match.revision,
        link=match.link,
        players={s.player_id: s.username for s in seats if s.player_id},
        created_at=aware(match.created_at),
        updated_at=aware(match.updated_at),
        plans=_read_plans(match.plans) if match.plans else {},
        timing=_read_timing(match.timing or "{}"),
        moment=service_time.moment(match.seen_at, match.lost),
        holidays={s.player_id: aware(s.away_until) for s in seats if s.player_id and s.away_until},
        suspended=frozenset(
            s.player_id
            for s in seats
            if s.player_id and s.suspended_until and aware(s.suspended_until) > timezone.now()
        ),
        programs={
            s.player_id: aware(s.program_since) for s in seats if s.player_id and s.program_since
        },
        offers=invitations.offers(match_id, state),
        seat_names=msgspec.json.decode(match.seat_names) if match.seat_names else (),
        rematch_id=match.rematch_id,
        ruling=read_ruling(match.ruling),
    )


def entries(match_id: str, *, after: int = 0, limit: int | None = None) -> list[StoredEvent]:
    """A match's events as they are stored, with nothing redacted."""
    rows = Event.objects.filter(match_id=match_id, seq__gt=after).order_by("seq")[:limit]
    return [
        StoredEvent(seq, kind, seat, msgspec.json.decode(data), at, link)
        for seq, kind, seat, data, at, link in rows.values_list(
            "seq", "type", "seat", "data", "at", "link"
        )
    ]


def replayed(title: AnyTitle, stream: Sequence[StoredEvent]) -> AnyState:
    """The state that some stored events leave."""
    return replay(title, (read_event(title, entry) for entry in stream))


def replay_stored(title: AnyTitle, match_id: str, version: int) -> AnyState:
    """The state that a match's first events leave, without checking their links."""
    rows = execute(_EVENTS, [match_id, version]).fetchall()
    return replay(title, read_events(title, rows))


def insert(
    draft: MatchDraft,
    seat_names: Sequence[str | None] = (),
    addresses: Mapping[int, str] | None = None,
    timing: Timing | None = None,
) -> StoredMatch:
    """Store a new match, with the addresses that seats are offered to."""
    now, state = timezone.now(), draft.state
    new = link_events(draft.events, draft.secret, after=0, link=FIRST_LINK, now=now)
    with transaction.atomic():
        match = Match.objects.create(
            id=_unused_id(),
            secret=draft.secret.hex(),
            revision=1,
            seat_names=as_json(seat_names) if any(seat_names) else "",
            undispatched_since=AT_ONCE if addresses else now,
            timing=as_json(timing) if timing else "",
            clock_due=timing.due if timing else None,
            **bot_columns(draft.title, state, now)._asdict(),
            **match_row(draft.title, state, new),
        )
        appending.insert_events(match.id, appending.event_rows(new))
        _write_seats(match.id, state)
        invitations.offer(match.id, state.creator, addresses or {})
        return _with_clocks_set(read(match.id))


def append(stored: StoredMatch, draft: MatchDraft, receipt: str = "") -> StoredMatch | None:
    """Add a draft's events to a match, unless the match has changed since it was read."""
    write, after = prepare_append(stored, draft, receipt)
    if not changes_seats(stored, draft):
        return after if appending.write([write]) else None
    with transaction.atomic():
        if not appending.write([write]):
            return None
        _write_seats(stored.id, draft.state)
        if stored.state.status == MatchStatus.OPEN:
            invitations.close_answered(stored.id, draft.state)
        # Only now are the holidays of those who have just sat down known.
        return _with_clocks_set(read(stored.id))


def changes_seats(stored: StoredMatch, draft: MatchDraft) -> bool:
    """Say whether a draft's seats must be written too, which takes further statements."""
    is_called_off = stored.state.status == MatchStatus.OPEN and draft.state.is_over
    return draft.state.seats != stored.state.seats or is_called_off


def prepare_append(stored: StoredMatch, draft: MatchDraft, receipt: str) -> PendingAppend:
    """Link a draft's events, and work out its row. Nothing is stored."""
    now, state = timezone.now(), draft.state
    new = link_events(
        draft.events, draft.secret, after=stored.state.version, link=stored.link, now=now
    )
    timing = stored.timing_for(state)
    write = appending.Append(
        id=stored.id,
        revision=stored.revision,
        events=appending.event_rows(new, receipt),
        is_over=state.is_over,
        status=state.status,
        version=state.version,
        link=new[-1].link,
        snapshot=write_snapshot(state),
        waiting=waiting_bits(draft.title, state),
        plans=_plans_column(draft.plans),
        timing=as_json(timing),
        clock_due=timing.due,
        updated_at=now,
        **bot_columns(draft.title, state, now)._asdict(),
    )
    after = replace(
        stored,
        state=state,
        revision=stored.revision + 1,
        link=new[-1].link,
        updated_at=now,
        plans=draft.plans,
        timing=timing,
    )
    return PendingAppend(write, after)


def set_plans(stored: StoredMatch, plans: Plans) -> StoredMatch | None:
    """Change a match's plans alone, unless the match has changed since it was read."""
    if not rewrite(stored.id, stored.revision, plans=_plans_column(plans)):
        return None
    return replace(stored, revision=stored.revision + 1, plans=plans)


def set_timing(stored: StoredMatch, timing: Timing, *, is_news: bool = False) -> StoredMatch | None:
    """Change a match's clocks alone, unless the match has changed since it was read."""
    columns: dict[str, Any] = {"timing": as_json(timing), "clock_due": timing.due}
    if is_news:
        columns["undispatched_since"] = AT_ONCE
    if not rewrite(stored.id, stored.revision, **columns):
        return None
    return replace(stored, revision=stored.revision + 1, timing=timing)


def match_row(title: AnyTitle, state: AnyState, stream: Sequence[StoredEvent]) -> dict[str, Any]:
    """The columns of a `Match` that follow from its stream."""
    return {
        "game": state.game,
        "visibility": state.visibility,
        "creator_id": state.creator,
        "turn_seconds": state.clock and state.clock.turn_seconds,
        "rated": state.rated,
        "status": state.status,
        "version": state.version,
        "link": stream[-1].link,
        "snapshot": write_snapshot(state),
        "waiting": waiting_bits(title, state),
        "created_at": datetime.fromisoformat(stream[0].at),
        "updated_at": datetime.fromisoformat(stream[-1].at),
    }


def rewrite(match_id: str, revision: int, state: AnyState | None = None, **columns: object) -> bool:
    """Change a match's row, and its seats if a state is given, unless it has changed meanwhile."""
    with transaction.atomic():
        unchanged = Match.objects.filter(id=match_id, revision=revision)
        if not unchanged.update(revision=revision + 1, **columns):
            return False
        if state:
            _write_seats(match_id, state)
    return True


def touch(matches: QuerySet[Match], **columns: object) -> int:
    """Set columns that do not come from the stream, and return how many matches changed."""
    return matches.update(revision=F("revision") + 1, **columns)


def _with_clocks_set(stored: StoredMatch) -> StoredMatch:
    timing = stored.timing_for(stored.state)
    return stored if timing == stored.timing else set_timing(stored, timing) or stored


def _plans_column(plans: Plans) -> str:
    return as_json(plans) if plans else ""


def _write_seats(match_id: str, state: AnyState) -> None:
    Seat.objects.filter(match_id=match_id).delete()
    Seat.objects.bulk_create(Seat(match_id=match_id, **row) for row in seat_rows(state))


def _unused_id() -> str:
    while True:
        match_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(8))
        if not Match.objects.filter(id=match_id).exists():
            return match_id
