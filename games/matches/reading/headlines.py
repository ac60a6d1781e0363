"""Where a match stands, in a line for one viewer."""

from dataclasses import dataclass
from datetime import datetime

from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.match.state import waiting_on
from games.engine.words.english import listed
from games.matches.reading.for_viewer import deadline_of
from games.matches.reading.round_end import is_round_deadline
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch


@dataclass(frozen=True)
class Listing:
    """A match in a list."""

    stored: StoredMatch
    names: str
    headline: str
    # By when the viewer must move, and whether that is the end of a tournament's round.
    deadline: datetime | None
    ends_round: bool


def listing(stored: StoredMatch, player: int | None) -> Listing:
    # "An open seat" is lowered in mid-sentence, and a name is not.
    names = (
        name if seat.player or seat.bot else name.lower()
        for seat, name in zip(stored.state.seats, display_names(stored), strict=True)
    )
    is_ruled = stored.ruling is not None and stored.ruling.places is not None
    deadlines = (
        (when, is_round_deadline(stored, seat))
        for seat in stored.state.seats_of(player)
        if (when := deadline_of(stored, seat))
    )
    first = min(deadlines, default=(None, False))
    line = headline(stored, player) + " (by a ruling)" * is_ruled
    return Listing(stored, listed(names), line, *first)


def headline(stored: StoredMatch, player: int | None) -> str:
    """Whose turn it is, or how it ended."""
    state, names = stored.state, display_names(stored)
    mine = state.seats_of(player)
    # At a shared screen, "you" would not say who.
    you = mine[0] if len(mine) == 1 else None

    def who(seats: tuple[int, ...]) -> str:
        return listed(stored.title.words.describe_seat(seat, names) for seat in seats)

    if result := stored.result:
        if not result.winners:
            return "A draw"
        if you in result.winners:
            return "You won!"
        return f"{who(result.winners)} won"
    if state.is_over:
        return "Cancelled" if state.status == MatchStatus.CANCELLED else "No result"
    if state.status == MatchStatus.OPEN:
        absent = sum(seat.status != SeatStatus.SEATED for seat in state.seats)
        return f"Waiting for {absent} more to join"
    waiting = waiting_on(stored.title, state)
    if due := tuple(seat for seat in waiting if seat in mine and not state.bot_at(seat)):
        return "Your turn" if you is not None else f"Your turn, {who(due)}"
    # A title's own "The" is lowered in mid-sentence, and a player's is not.
    is_titled = (
        waiting and stored.title.words.describe_seat(waiting[0], [""] * len(names))[:4] == "The "
    )
    return f"Waiting for {who(waiting).replace('The', 'the', 1) if is_titled else who(waiting)}"
