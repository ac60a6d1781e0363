"""A finished match as one document, and the check of it (docs/fairness.md)."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract import events
from games.engine.contract.chance import Chance, KeyedChance, fingerprint, shuffled
from games.engine.contract.events import Event, FinishReason, Seating
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.contract.title import AnyTitle
from games.engine.match import leaving, setup
from games.engine.match.draft import MatchDraft
from games.engine.match.event_stream import (
    StoredEvent,
    first_broken_link,
    read_event,
    split_event,
    timestamp,
)
from games.engine.match.state import AnyState, Result, evolve, replay, variant_played
from games.engine.refusals import BadInput, Refusal
from games.engine.words.english import quoted

RECORD_FORMAT: Final = 1


class ShownEvent(StoredEvent, frozen=True):
    """An event as one viewer sees it. `text` is a sentence for people, made on reading."""

    text: str = ""


class ShownSeat(Struct, frozen=True):
    """A seat. `player` is a name, `bot:LEVEL`, `open`, or `invited` for a mail address.

    `name` is who plays it, when one player holds seats for others at a shared screen.
    `is_program` is true for a player whose account is marked as a program.
    """

    seat: int
    player: str
    status: SeatStatus
    name: str | None = None
    is_program: bool = False


class Record(Struct, frozen=True):
    """A finished match, whole, with the secret that its chance and links came from."""

    format: int
    id: str
    game: str
    rules_version: int
    options: dict[str, Any]
    seats: tuple[ShownSeat, ...]
    commitment: str
    secret: str
    result: Result
    events: tuple[ShownEvent, ...]
    variant: str | None = None


class FalseRecord(Refusal):
    """The record fails a check of its links, its chance or its moves."""

    def __init__(self, detail: str) -> None:
        super().__init__("false_record", detail)


def read_record(document: object) -> Record:
    """Check that parsed JSON has the shape of a record. Raises `BadInput`."""
    if isinstance(document, dict):
        if document.keys() >= {"code", "detail"}:
            raise BadInput(f"This is an error message, not a record: {quoted(document['detail'])}")
        if type(version := document.get("format")) is int and version != RECORD_FORMAT:
            raise BadInput(f"The record is in format {version}, which needs a newer Spyhop.")
    try:
        record = msgspec.convert(document, Record, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"This is not the record of a match: {error}.") from error
    return replace(record, events=tuple(map(_with_plain_time, record.events)))


def _with_plain_time(event: ShownEvent) -> ShownEvent:
    """Tools that save JSON again often respell a time, which is still the same moment."""
    try:
        moment = datetime.fromisoformat(event.at)
        return replace(event, at=timestamp(moment)) if moment.tzinfo else event
    except (ValueError, OverflowError):
        return event


def verify(title: AnyTitle, record: Record) -> bool:
    """Check every link and all chance, then the moves. Raises `FalseRecord`.

    Returns False if the moves went unchecked, because they were played under other rules.
    """
    secret = _secret_of(record)
    if broken := first_broken_link(record.events, secret):
        raise _false_event(record, *broken)
    stream = [_at(record, entry.seq, read_event, title, entry) for entry in record.events]
    if not stream:
        raise FalseRecord("The record has no events.")
    opening = _at(record, 1, replay, title, stream[:1])
    same_rules: bool = opening.rules_version == title.rules.version
    verifier = _Verifier(title, opening, secret, check_moves=same_rules)
    for seq, event in enumerate(stream[1:], start=2):
        _at(record, seq, verifier.accept, event)
    _check_summary(title, record, verifier.state)
    return same_rules


class _Verifier:
    """Replays a stream, and compares each event with what the secret and the rules give."""

    def __init__(self, title: AnyTitle, state: AnyState, secret: bytes, check_moves: bool) -> None:
        self.title, self.state, self.secret, self.check_moves = title, state, secret, check_moves
        self.chance: Chance = KeyedChance(secret, state.entropy, state.version)
        self.cause = state.version
        self.due: list[Event] = []

    def accept(self, event: Event) -> None:
        if self.state.is_over:
            raise FalseRecord("it comes after the end of the match")
        self._check_chance(event)
        if self.check_moves:
            self._check_rules(event)
        self.state = evolve(self.title, self.state, event)

    def _check_chance(self, event: Event) -> None:
        state = self.state
        if isinstance(event, events.MovePlayed | events.MatchStarted):
            self.chance = KeyedChance(self.secret, state.entropy, state.version + 1)
        if isinstance(event, events.MatchStarted):
            _check_seating(state, event.order, self.chance)
        elif type(event) not in events.MATCH_EVENTS:
            fair = self.title.rules.redraw(state.position, event, self.chance)
            if fair != event:
                raise FalseRecord(f"the match's secret gives {_as_text(fair)}")

    def _check_rules(self, event: Event) -> None:
        if not self.due:
            self.cause = self.state.version + 1
            self.due = self._events_caused_by(event)
        if (due := self.due.pop(0)) != event:
            raise FalseRecord(f"by the rules, event {self.cause} leads to {_as_text(due)}")

    def _events_caused_by(self, cause: Event) -> list[Event]:
        draft = MatchDraft(self.title, self.state, self.secret)
        match cause:
            case events.MovePlayed(seat=seat, move=move, forced=forced, planned=planned):
                legal = draft.legal(seat) if seat in range(len(self.state.seats)) else []
                if move not in legal:
                    raise FalseRecord(f"{quoted(move)} was not a legal move for seat {seat}")
                if forced and len(legal) > 1:
                    raise FalseRecord("it is marked as forced, but there was a choice")
                draft.play(seat, move, forced=forced, planned=planned)
            case events.TurnTimedOut(seat=seat) if self.state.clock and seat in draft.waiting_on:
                leaving.time_out(draft, seat)
            case events.TurnCovered(seat=seat) if seat in draft.waiting_on:
                return [cause]
            case events.MatchStarted(order=order) if setup.is_ready(draft):
                setup.record_start(draft, order)
            case events.SeatResigned(seat=seat) if seat not in self.state.resigned:
                leaving.resign(draft, seat)
            case events.SeatJoined() | events.SeatDeclined() if (
                self.state.status == MatchStatus.OPEN
            ):
                return [cause]
            case events.MatchAdjudicated() | events.MatchFinished(reason=FinishReason.RULED) if (
                self.state.tournament
            ):
                return [cause]
            case events.CancelRequested():
                return [cause]
            case events.CancelWithdrawn(player=player) if player in self.state.cancel_requests:
                leaving.withdraw_cancel(draft, player)
            case events.CancelDeclined(player=player) if self.state.cancel_requests:
                leaving.decline_cancel(draft, player)
            case _:
                raise FalseRecord("nothing that came before it causes it")
        return draft.events


def _check_seating(state: AnyState, order: Sequence[int], chance: Chance) -> None:
    due = list(range(len(state.seats)))
    if state.seating == Seating.RANDOM:
        due = list(shuffled(due, chance))
    # Birth dates are private, so any order can be youngest first.
    if (sorted(order) if state.seating == Seating.YOUNGEST_FIRST else list(order)) != due:
        raise FalseRecord(f"{state.seating} seating does not give this order")


def _check_summary(title: AnyTitle, record: Record, state: AnyState) -> None:
    if state.status != MatchStatus.FINISHED:
        raise FalseRecord(f"The record stops at event {state.version}, before the match ends.")
    for name in ("game", "rules_version", "options", "commitment", "result"):
        if _plain(getattr(record, name)) != _plain(getattr(state, name)):
            raise FalseRecord(f'The record\'s "{name}" differs from what its events say.')
    # An earlier version's record names none.
    if record.variant not in (None, variant_played(title, state)):
        raise FalseRecord('The record\'s "variant" differs from what its events say.')
    listed = [
        (s.seat, s.status, s.player if s.player.startswith("bot:") else None) for s in record.seats
    ]
    if listed != [(n, s.status, s.bot and f"bot:{s.bot}") for n, s in enumerate(state.seats)]:
        raise FalseRecord('The record\'s "seats" differs from what its events say.')


def _secret_of(record: Record) -> bytes:
    try:
        secret = bytes.fromhex(record.secret)
    except ValueError:
        raise FalseRecord("The secret is not written in hex digits.") from None
    if fingerprint(secret) != record.commitment:
        raise FalseRecord("The secret does not match the commitment.")
    return secret


def _at(record: Record, seq: int, step: Callable[..., Any], *arguments: object) -> Any:
    """Run one step of the check, and blame event `seq` if it fails."""
    try:
        return step(*arguments)
    except Refusal as refusal:
        raise _false_event(record, seq, refusal.detail) from refusal
    # A forged event can hold anything, and `evolve` rightly trusts what it is given.
    except Exception as error:
        raise _false_event(record, seq, f"it cannot be applied ({error})") from error


def _false_event(record: Record, seq: int, why: str) -> FalseRecord:
    entry = record.events[seq - 1]
    kind = f" ({quoted(entry.type)[1:-1]})" if entry.seq == seq else ""
    return FalseRecord(f"Event {seq}{kind} is false: {why.rstrip('.')}.")


def _as_text(event: Event) -> str:
    kind, _, data = split_event(event)
    return f"{kind} {msgspec.json.encode(data).decode()}"


def _plain(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))
