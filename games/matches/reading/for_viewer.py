"""A match, its events and its record, as one viewer may see them. Every outlet starts here."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from accounts.models import Player
from games.engine.contract.events import (
    MATCH_EVENTS,
    Clock,
    MatchFinished,
    MovePlayed,
    Seating,
    Visibility,
)
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.contract.title import SEES_ALL, AnyTitle, Viewer
from games.engine.match.event_stream import StoredEvent, read_event, split_event, timestamp
from games.engine.match.record import RECORD_FORMAT, Record, ShownEvent, ShownSeat
from games.engine.match.state import Result, variant_played, waiting_on
from games.engine.match.timekeeping import SECOND, Timing, bank_left, deadline
from games.engine.match.visibility import redact, seat_of, view_of, viewer_for
from games.engine.refusals import BadInput, Conflict
from games.engine.words.event_sentences import describe_event
from games.matches.reading.round_end import round_end_of
from games.matches.store import event_store
from games.matches.store.stored_match import StoredMatch

log = logging.getLogger(__name__)


class LegalMove(Struct):
    """A move in notation, and what it would do."""

    move: str
    text: str


class You(Struct):
    """The caller's seat. Send `decision` back with the moves that you choose."""

    seat: int
    decision: str
    legal_moves: list[LegalMove]


class SeatClock(Struct):
    """A person's time. `deadline` is null unless they are waited on, and must move by a time.

    It is the end of a tournament's round if that comes before their own time is up.
    `bank_seconds` is as it was when their turn began, and `misses` counts missed turns in a row.
    """

    seat: int
    deadline: str | None
    bank_seconds: int
    misses: int
    away_until: str | None


class ShownRuling(Struct):
    """An organiser's ruling on the result. `places` is null if every ruling has been undone.

    `at` is the time of the latest ruling or undoing.
    """

    places: tuple[int, ...] | None
    at: str


class MatchSummary(Struct, kw_only=True):
    """What every viewer sees alike. `version` is the number of the last event.

    `deadline` is the earliest in `clocks`. An open match is cancelled at `lapses_at`. `result` is
    the one that counts: the `ruling`'s if one is in force, and otherwise the `played_result`.
    Stand-ins finish a tournament's match at `round_ends_at`.
    """

    id: str
    game: str
    status: MatchStatus
    version: int
    commitment: str
    seating: Seating
    visibility: Visibility
    rated: bool
    variant: str | None
    tournament: int | None
    seats: list[ShownSeat]
    waiting_on: tuple[int, ...]
    clock: Clock | None
    clocks: list[SeatClock]
    deadline: str | None
    lapses_at: str | None
    round_ends_at: str | None
    result: Result | None
    played_result: Result | None
    ruling: ShownRuling | None
    created_at: str
    updated_at: str


class Match(MatchSummary, kw_only=True):
    """A match as the caller may see it. `view` is null before the start, `you` for a spectator.

    `cancel_requests` lists the seats that have asked to cancel. `invitation` is the code that lets
    an outsider join a private match; those inside see it while a seat is open.
    """

    options: Any
    view: Any
    you: You | None
    cancel_requests: list[int]
    invitation: str | None


def summarise(stored: StoredMatch) -> MatchSummary:
    """A match as it is listed."""
    return MatchSummary(**_common(stored))


def show_match(stored: StoredMatch, player: int | None) -> Match:
    """A match as it stands."""
    return _show(stored, player, viewer_for(stored.title, stored.state, player), at_rest=True)


def show_match_at(stored: StoredMatch, player: int | None, seq: int) -> Match:
    """A match as of one event, for the viewer that the player is now. Raises `BadInput`."""
    then, at_rest = as_of(stored, seq)
    return _show(then, player, viewer_for(stored.title, stored.state, player), at_rest)


def as_of(stored: StoredMatch, seq: int) -> tuple[StoredMatch, bool]:
    """A match as of one event, and whether all that the last move caused had happened by then."""
    if not 1 <= seq <= stored.state.version:
        raise BadInput(f"at must be from 1 to {stored.state.version}, not {seq}.", field="at")
    stream = event_store.entries(stored.id, limit=min(seq + 1, stored.state.version))
    following = type(read_event(stored.title, stream[seq])) if stream[seq:] else MovePlayed
    then = replace(
        stored,
        state=event_store.replayed(stored.title, stream[:seq]),
        players=with_past_players(stored, stream),
        updated_at=datetime.fromisoformat(stream[seq - 1].at),
        timing=Timing(),
        holidays={},
        ruling=stored.ruling if seq == stored.state.version else None,
    )
    return then, following in MATCH_EVENTS and following is not MatchFinished


def show_events(stored: StoredMatch, viewer: Viewer, after: int, limit: int) -> list[ShownEvent]:
    """Events after one, redacted and put into words."""
    # Newer events are left out: who may see what was settled by the state that we read.
    count = min(limit, stored.state.version - after)
    stream = event_store.entries(stored.id, after=after, limit=count) if count > 0 else []
    names, players = stored.names, with_past_players(stored, stream)
    shown = []
    for entry in stream:
        event = redact(stored.title, read_event(stored.title, entry), viewer)
        # A record must repeat exactly what the links cover.
        data = entry.data if viewer == SEES_ALL else split_event(event)[2]
        text = describe_event(stored.title, event, names, players)
        shown.append(
            ShownEvent(entry.seq, entry.type, entry.seat, data, entry.at, entry.link, text)
        )
    return shown


def show_record(stored: StoredMatch) -> Record:
    """A finished match, whole, with its secret. Raises `Conflict`."""
    state = stored.state
    if state.result is None:
        detail = f"Only a finished match has a record, and this one is {state.status}."
        raise Conflict("not_finished", detail)
    events = show_events(stored, SEES_ALL, 0, state.version)
    return Record(
        format=RECORD_FORMAT,
        id=stored.id,
        game=state.game,
        rules_version=state.rules_version,
        options=msgspec.to_builtins(state.options),
        seats=tuple(_seats(stored)),
        commitment=state.commitment,
        secret=stored.secret.hex(),
        result=state.result,
        events=tuple(events),
        variant=variant_played(stored.title, state),
    )


def _show(stored: StoredMatch, player: int | None, viewer: Viewer, at_rest: bool) -> Match:
    state = stored.state
    try:
        view, you = view_of(stored.title, state, viewer), _you(stored, player, at_rest)
    # A fault in one title must not keep its matches from being listed or cancelled.
    except Exception:
        log.exception("Match %s cannot be shown.", stored.id)
        view = you = None
    has_room = state.status == MatchStatus.OPEN and any(
        seat.status == SeatStatus.OPEN for seat in state.seats
    )
    return Match(
        **_common(stored),
        options=state.options,
        view=view,
        you=you,
        cancel_requests=[n for asker in state.cancel_requests for n in state.seats_of(asker)],
        invitation=stored.invitation if has_room and stored.includes(player) else None,
    )


def _you(stored: StoredMatch, player: int | None, at_rest: bool) -> You | None:
    title, state = stored.title, stored.state
    if (seat := seat_of(title, state, player)) is None:
        return None
    can_move = at_rest and state.status == MatchStatus.ACTIVE and not state.bot_at(seat)
    legal = legal_moves(title, state.position, seat) if can_move else []
    return You(seat, state.decision(seat), legal)


def legal_moves(title: AnyTitle, position: object, seat: int) -> list[LegalMove]:
    moves = title.rules.legal(position, seat)
    return [LegalMove(move, title.words.describe_move(position, seat, move)) for move in moves]


def deadline_of(stored: StoredMatch, seat: int) -> datetime | None:
    """When a seat that is waited on must have moved, by its clock or by its round's end."""
    end = deadline(stored.state.clock, stored.timing, seat)
    return None if end is None else stored.moment.on_the_wall(end)


def lapse_of(stored: StoredMatch) -> datetime | None:
    """When an open match is called off for want of players."""
    due = stored.timing.due if stored.state.status == MatchStatus.OPEN else None
    return None if due is None else stored.moment.on_the_wall(due)


def _clocks(stored: StoredMatch) -> list[SeatClock]:
    state = stored.state
    if not (state.clock or round_end_of(stored)) or state.status != MatchStatus.ACTIVE:
        return []
    return [
        SeatClock(
            number,
            _written(deadline_of(stored, number)),
            bank_left(state.clock, stored.timing, number) // SECOND if state.clock else 0,
            state.misses[number],
            _written(stored.away_until(number)),
        )
        for number, seat in enumerate(state.seats)
        if seat.status == SeatStatus.SEATED and not seat.bot
    ]


def _written(moment: datetime | None) -> str | None:
    return timestamp(moment) if moment else None


def _common(stored: StoredMatch) -> dict[str, Any]:
    state, clocks, ruling = stored.state, _clocks(stored), stored.ruling
    return {
        "id": stored.id,
        "game": state.game,
        "status": state.status,
        "version": state.version,
        "commitment": state.commitment,
        "seating": state.seating,
        "visibility": state.visibility,
        "rated": state.rated,
        "variant": variant_played(stored.title, state),
        "tournament": state.tournament,
        "seats": _seats(stored),
        "waiting_on": waiting_on(stored.title, state),
        "clock": state.clock,
        "clocks": clocks,
        "deadline": min((clock.deadline for clock in clocks if clock.deadline), default=None),
        "lapses_at": _written(lapse_of(stored)),
        "round_ends_at": _written(round_end_of(stored)),
        "result": stored.result,
        "played_result": stored.played_result,
        "ruling": ShownRuling(ruling.places, timestamp(ruling.at)) if ruling else None,
        "created_at": timestamp(stored.created_at),
        "updated_at": timestamp(stored.updated_at),
    }


def _seats(stored: StoredMatch) -> list[ShownSeat]:
    seats = enumerate(zip(stored.holders, stored.state.seats, stored.nicknames, strict=True))
    return [
        ShownSeat(number, holder, seat.status, name, seat.player in stored.programs)
        for number, (holder, seat, name) in seats
    ]


def with_past_players(stored: StoredMatch, stream: Sequence[StoredEvent]) -> dict[int, str]:
    """The players' names, with those of any who came and went before the start."""
    gone = {e.data["player"] for e in stream if e.data.get("player")} - stored.players.keys()
    found = Player.objects.filter(pk__in=gone).values_list("pk", "username") if gone else ()
    return dict(found) | dict(stored.players)
