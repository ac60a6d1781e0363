"""A match's state, and how each event changes it."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract import events
from games.engine.contract.chance import fingerprint
from games.engine.contract.events import Clock, Event, FinishReason, Seat, Seating, Visibility
from games.engine.contract.options import Options
from games.engine.contract.statuses import ENDED, MatchStatus, SeatStatus
from games.engine.contract.title import AnyTitle, Position

STAND_IN = "casual"
Item = TypeVar("Item")
_MATCH_EVENTS = frozenset(events.MATCH_EVENTS)


class Result(Struct, frozen=True):
    """How a match ended. Places count from 1, and seats can share one."""

    reason: FinishReason
    winners: tuple[int, ...]
    places: tuple[int, ...]


class MatchState(Struct, Generic[Options, Position], frozen=True, omit_defaults=True):
    """The state of a match after its events so far. It is stored as the match's snapshot."""

    game: str
    rules_version: int
    options: Options
    seating: Seating
    visibility: Visibility
    creator: int | None
    commitment: str
    clock: Clock | None
    rated: bool
    tournament: int | None
    status: MatchStatus
    version: int
    seats: tuple[Seat, ...]
    # For each seat, its place in the creator's list.
    listed: tuple[int, ...]
    entropy: str
    # For each seat, the number of the last event that changed what it has to decide.
    decisions: tuple[int, ...]
    # The numbers of the event that began this turn, and of its holder's last move.
    turn_began: int
    holder_last_moved: int = msgspec.field(name="last_lead")
    # A person has chosen a move in this turn.
    is_turn_taken: bool
    # Seats that a stand-in covers for this turn or answer: they ran out of time, or are suspended.
    covered: tuple[int, ...]
    # For each seat, the turns in a row that it has wholly missed.
    misses: tuple[int, ...]
    resigned: tuple[int, ...]
    is_adjudicated: bool
    cancel_requests: tuple[int, ...]
    # Stored snapshots call it "table".
    position: Position | None = msgspec.field(name="table")
    result: Result | None
    # Left out of a snapshot when it is None, so that older ones still equal their replay.
    variant: str | None = None

    @property
    def is_over(self) -> bool:
        return self.status in ENDED

    def seats_of(self, player: int | None) -> list[int]:
        """The seats that a player has taken, including any they have resigned."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if seat.player is not None
            and seat.player == player
            and seat.status != SeatStatus.INVITED
        ]

    def bot_at(self, seat: int) -> str | None:
        """The level of the bot or stand-in that plays a seat, if one does."""
        is_handed_over = self.is_adjudicated or seat in self.resigned or seat in self.covered
        return self.seats[seat].bot or (STAND_IN if is_handed_over else None)

    def decision(self, seat: int) -> str:
        """The API's `decision`: a name for the choice that a seat now faces."""
        return f"{self.decisions[seat]:04x}"


AnyState = MatchState[Any, Any]


def waiting_on(title: AnyTitle, state: AnyState) -> tuple[int, ...]:
    """The seats that must move before the match can go on."""
    return title.rules.waiting_on(state.position) if state.status == MatchStatus.ACTIVE else ()


def variant_played(title: AnyTitle, state: AnyState) -> str | None:
    """The id of the variant that a match is shown as playing, if any."""
    return title.variant_played(state.variant, state.options, len(state.seats))


def replay(title: AnyTitle, stream: Iterable[Event]) -> AnyState:
    """Apply a whole stream, from its first event, and return the state."""
    created, *rest = stream
    if not isinstance(created, events.MatchCreated):
        raise ValueError("A stream begins with match.created.")
    state: AnyState = MatchState(
        game=created.game,
        rules_version=created.rules_version,
        options=msgspec.convert(created.options, title.options.type),
        seating=created.seating,
        visibility=created.visibility,
        creator=created.creator,
        commitment=created.commitment,
        clock=created.clock,
        rated=created.rated,
        tournament=created.tournament,
        status=MatchStatus.OPEN,
        version=1,
        seats=created.seats,
        listed=tuple(range(len(created.seats))),
        entropy="",
        decisions=(1,) * len(created.seats),
        turn_began=0,
        holder_last_moved=0,
        is_turn_taken=False,
        covered=(),
        misses=(0,) * len(created.seats),
        resigned=(),
        is_adjudicated=False,
        cancel_requests=(),
        position=None,
        result=None,
        variant=created.variant,
    )
    for event in rest:
        state = evolve(title, state, event)
    return state


def evolve(title: AnyTitle, state: AnyState, event: Event) -> AnyState:
    """Apply the next event."""
    if type(event) in _MATCH_EVENTS:
        return replace(state, version=state.version + 1, **_changes(title, state, event))
    position, version = title.rules.evolve(state.position, event), state.version + 1
    if title.rules.turn_of(position) != title.rules.turn_of(state.position):
        return replace(
            state,
            version=version,
            position=position,
            turn_began=version,
            is_turn_taken=False,
            covered=(),
        )
    if state.covered:
        owing = (title.rules.turn_holder(position), *title.rules.waiting_on(position))
        state = replace(state, covered=tuple(seat for seat in state.covered if seat in owing))
    return replace(state, version=version, position=position)


def _changes(title: AnyTitle, state: AnyState, event: Event) -> dict[str, object]:
    match event:
        case events.MovePlayed():
            return _after_move(title, state, event)
        case events.TurnTimedOut(seat=seat, missed=missed):
            return {
                "covered": (*state.covered, seat),
                "misses": _with(state.misses, seat, state.misses[seat] + missed),
                "decisions": _with(state.decisions, seat, state.version + 1),
            }
        case events.TurnCovered(seat=seat):
            return {
                "covered": (*state.covered, seat),
                "decisions": _with(state.decisions, seat, state.version + 1),
            }
        case events.SeatJoined(seat=seat, player=player, entropy=entropy):
            mixed = fingerprint((state.entropy + entropy).encode()) if entropy else state.entropy
            return {
                "seats": _reseat(state, seat, status=SeatStatus.SEATED, player=player),
                "entropy": mixed,
            }
        case events.SeatDeclined(seat=seat, reopened=False) if state.seats[seat].reserved:
            return {"seats": _reseat(state, seat, status=SeatStatus.INVITED)}
        case events.SeatDeclined(seat=seat):
            return {
                "seats": _reseat(state, seat, status=SeatStatus.OPEN, player=None, reserved=False)
            }
        case events.MatchStarted(order=order):
            return {
                "status": MatchStatus.ACTIVE,
                "seats": tuple(state.seats[listed] for listed in order),
                "listed": order,
                "decisions": (state.version + 1,) * len(order),
                "position": title.rules.initial_position(len(order), state.options),
            }
        case events.SeatResigned(seat=seat):
            seats = _reseat(state, seat, status=SeatStatus.RESIGNED)
            requests = tuple(one for one in state.cancel_requests if one != seats[seat].player)
            return {
                "seats": seats,
                "resigned": (*state.resigned, seat),
                "cancel_requests": requests,
            }
        case events.MatchAdjudicated():
            return {"is_adjudicated": True, "decisions": (state.version + 1,) * len(state.seats)}
        case events.CancelRequested(player=player):
            return {"cancel_requests": (*state.cancel_requests, player)}
        case events.CancelWithdrawn(player=player):
            return {"cancel_requests": tuple(p for p in state.cancel_requests if p != player)}
        case events.CancelDeclined():
            return {"cancel_requests": ()}
        case events.MatchCancelled():
            return {"status": MatchStatus.CANCELLED}
        case events.MatchFinished(reason=reason, winners=winners, places=places):
            return {"status": MatchStatus.FINISHED, "result": Result(reason, winners, places)}
    raise ValueError("A match is created only once.")


def _after_move(title: AnyTitle, state: AnyState, move: events.MovePlayed) -> dict[str, object]:
    waiting = title.rules.waiting_on(state.position)
    # Seats that answer the same attack do not make each other's decisions stale.
    decisions = (state.version + 1,) * len(state.seats)
    for seat in waiting if move.seat in waiting else ():
        decisions = (
            decisions if seat == move.seat else _with(decisions, seat, state.decisions[seat])
        )
    changes: dict[str, object] = {"decisions": decisions}
    is_by_person = not move.forced and not state.bot_at(move.seat)
    if move.seat == title.rules.turn_holder(state.position):
        changes["holder_last_moved"] = state.version + 1
        if is_by_person:
            changes["is_turn_taken"] = True
            if state.misses[move.seat]:
                changes["misses"] = _with(state.misses, move.seat, 0)
    # Choosing to play on withdraws a request to cancel.
    if state.cancel_requests and is_by_person and not move.planned:
        played_on = state.seats[move.seat].player
        changes["cancel_requests"] = tuple(p for p in state.cancel_requests if p != played_on)
    return changes


def _reseat(state: AnyState, number: int, **changes: object) -> tuple[Seat, ...]:
    return _with(state.seats, number, replace(state.seats[number], **changes))


def _with(by_seat: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*by_seat[:seat], item, *by_seat[seat + 1 :])
