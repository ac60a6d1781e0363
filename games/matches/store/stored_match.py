"""A match as it was read from the store, and the caches that follow from its state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec

from games.common.periodic import Queue
from games.engine.contract.chance import keyed_hash
from games.engine.contract.plans import Plans
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.draft import MatchDraft
from games.engine.match.state import AnyState, MatchState, Result, waiting_on
from games.engine.match.timekeeping import Timing, advance
from games.engine.words.event_sentences import seat_name
from games.matches.store.service_time import Moment
from games.matches.store.standing_result import ResultRuling, played_result, standing_result


@dataclass(frozen=True, repr=False)
class StoredMatch:
    """A match with all its secrets. Never show or log it as it is."""

    id: str
    title: AnyTitle
    state: AnyState
    secret: bytes
    revision: int
    link: str
    # The names of the players in its seats, by id.
    players: Mapping[int, str]
    created_at: datetime
    updated_at: datetime
    plans: Plans
    timing: Timing
    # When it was read.
    moment: Moment
    # When its players' holidays end, by id.
    holidays: Mapping[int, datetime]
    # The ids of its players who are suspended.
    suspended: frozenset[int]
    # When each of its players who is a program was marked as one, by id.
    programs: Mapping[int, datetime]
    # The seat that was offered to each player's address, until the start.
    offers: Mapping[int, int]
    # Names at a shared screen, in the creator's order.
    seat_names: Sequence[str | None] = ()
    rematch_id: str = ""
    ruling: ResultRuling | None = None

    @property
    def result(self) -> Result | None:
        """The result that counts. Show this, and not `state.result`, which ignores rulings."""
        return standing_result(self.state.result, self.ruling)

    @property
    def played_result(self) -> Result | None:
        return played_result(self.state.result)

    @property
    def is_overruled(self) -> bool:
        """Whether the stream ends with a result other than the one that counts."""
        return self.state.result is not None and self.state.result != self.result

    @property
    def changed_at(self) -> datetime:
        """When there was last an event or a ruling."""
        return self.ruling.at if self.ruling else self.updated_at

    @property
    def holders(self) -> list[str]:
        """Who holds each seat, as it is written when creating a match."""
        return [seat_name(seat, self.players) for seat in self.state.seats]

    @property
    def nicknames(self) -> list[str | None]:
        """The name that each seat has at a shared screen, if any."""
        return [self.seat_names[place] if self.seat_names else None for place in self.state.listed]

    @property
    def names(self) -> list[str]:
        """What to call each seat."""
        return [name or holder for name, holder in zip(self.nicknames, self.holders, strict=True)]

    @property
    def invitation(self) -> str:
        """The code that lets an outsider take an open seat of a private match."""
        return keyed_hash(self.secret, b"invitation").hex()[:20]

    def draft(self) -> MatchDraft:
        return MatchDraft(self.title, self.state, self.secret, self.plans)

    def away_until(self, seat: int) -> datetime | None:
        """When the holiday of a seat's player ends, if they are on one."""
        until = self.holidays.get(self.state.seats[seat].player or 0)
        return until if until and self.moment.in_service(until) > self.moment.now else None

    def timing_for(self, state: AnyState) -> Timing:
        """Work out the clocks for a new state of the match."""
        away = {
            number: self.moment.in_service(self.holidays[seat.player])
            for number, seat in enumerate(state.seats)
            if seat.player and seat.player in self.holidays
        }
        return advance(self.timing, self.title, state, self.moment.now, away)

    def is_invited(self, player: int | None) -> bool:
        """Say whether a seat waits for a player, under their name or their address."""
        named = [seat.player for seat in self.state.seats if seat.status == SeatStatus.INVITED]
        return (
            self.state.status == MatchStatus.OPEN
            and player is not None
            and player in (*named, *self.offers)
        )

    def includes(self, player: int | None) -> bool:
        """Say whether a player created the match, sits in it or is invited to it."""
        return player in self.insiders

    @property
    def insiders(self) -> set[int]:
        """All the players that the match `includes`."""
        seated = [seat.player for seat in self.state.seats]
        return {one for one in (self.state.creator, *seated, *self.offers) if one is not None}

    def is_visible_to(self, player: int | None) -> bool:
        return self.state.visibility == "public" or self.includes(player)


def write_snapshot(state: AnyState) -> str:
    return msgspec.json.encode(state).decode()


def read_snapshot(title: AnyTitle, snapshot: str) -> AnyState:
    """Decode a snapshot. Raises `msgspec.DecodeError` if it has an earlier release's shape."""
    state: AnyState = _decoder(title).decode(snapshot)
    return state


def waiting_bits(title: AnyTitle, state: AnyState) -> int:
    return sum(1 << seat for seat in waiting_on(title, state))


def due_bot(title: AnyTitle, state: AnyState) -> int | None:
    """A seat that is waited on and that a bot or stand-in plays."""
    return next((seat for seat in waiting_on(title, state) if state.bot_at(seat)), None)


def queue_due(title: AnyTitle, state: AnyState) -> Queue | None:
    """The queue of the bot that is due, if one is."""
    if (seat := due_bot(title, state)) is None:
        return None
    return Queue.EXPERTS if state.bot_at(seat) == "expert" else Queue.BOTS


class BotColumns(NamedTuple):
    """The columns of a `Match` that give it its place in the bots' queue."""

    bot_due_at: datetime | None
    bot_queue: Queue
    is_person_waiting: bool
    owner: str


def bot_columns(title: AnyTitle, state: AnyState, now: datetime) -> BotColumns:
    """Work out the place in the bots' queue of a match that has just reached a state."""
    owner = f"tournament {state.tournament}" if state.tournament else f"player {state.creator}"
    if (queue := queue_due(title, state)) is None:
        return BotColumns(None, Queue.BOTS, False, owner)
    return BotColumns(now, queue, has_person_playing(state), owner)


def has_person_playing(state: AnyState) -> bool:
    """Say whether any seat is still a person's to play."""
    return not state.is_adjudicated and any(
        seat.player and seat.status == SeatStatus.SEATED for seat in state.seats
    )


def seat_rows(state: AnyState) -> list[dict[str, Any]]:
    """The `Seat` rows of a match."""
    return [
        {
            "number": number,
            "player_id": seat.player,
            "bot": seat.bot or "",
            "status": seat.status,
            "is_live": seat.player is not None
            and seat.status != SeatStatus.RESIGNED
            and not state.is_over,
        }
        for number, seat in enumerate(state.seats)
    ]


@cache
def _decoder(title: AnyTitle) -> msgspec.json.Decoder[Any]:
    generic: Any = MatchState
    return msgspec.json.Decoder(generic[title.options.type, title.rules.position_type])
