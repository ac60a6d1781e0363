"""Setting a match up and filling its seats."""

from collections.abc import Mapping, Sequence
from datetime import date

import msgspec

from games.engine.contract.chance import fingerprint, shuffled
from games.engine.contract.events import (
    CancelReason,
    Clock,
    MatchCancelled,
    MatchCreated,
    MatchStarted,
    Seat,
    SeatDeclined,
    Seating,
    SeatJoined,
    Visibility,
)
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant, options_from
from games.engine.match.draft import MatchDraft
from games.engine.match.state import replay
from games.engine.refusals import BadInput, Conflict, Forbidden
from games.engine.words.english import listed


def check_seat_count(title: AnyTitle, count: int) -> None:
    """Raise `BadInput` unless the title can be played with this many seats."""
    if count not in title.seat_counts:
        allowed = listed(title.seat_counts, "or")
        raise BadInput(f"{title.name} takes {allowed} seats, not {count}.", field="seats")


def create(
    title: AnyTitle,
    seats: Sequence[Seat],
    options: object,
    secret: bytes,
    *,
    creator: int | None = None,
    seating: Seating = Seating.LISTED,
    visibility: Visibility = Visibility.PUBLIC,
    clock: Clock | None = None,
    rated: bool = False,
    tournament: int | None = None,
    variant: Variant | None = None,
) -> MatchDraft:
    """Make a new match with its `match.created` event. Raises `BadInput`."""
    check_seat_count(title, len(seats))
    players = [seat.player for seat in seats if seat.player is not None]
    if title.secrets.hides_something and len(set(players)) < len(players):
        why = f"{title.name} has hidden information, so nobody may hold two seats."
        raise BadInput(why, field="seats")
    options = options_from(variant, options, len(seats))
    created = MatchCreated(
        game=title.slug,
        rules_version=title.rules.version,
        options=msgspec.to_builtins(title.options.read(options, len(seats))),
        seats=tuple(seats),
        seating=seating,
        visibility=visibility,
        creator=creator,
        commitment=fingerprint(secret),
        clock=clock,
        rated=rated,
        tournament=tournament,
        variant=variant.id if variant else None,
    )
    draft = MatchDraft(title, replay(title, [created]), secret)
    draft.events.append(created)
    return draft


def join(
    draft: MatchDraft, player: int, entropy: str | None = None, offered: int | None = None
) -> None:
    """Take the player's invitations, or else an open seat. Joining twice changes nothing.

    `offered` is a seat that was offered to the player's address.
    """
    state = draft.state
    seats = [n for n, seat in enumerate(state.seats) if seat.player == player]
    if offered is not None and not (seats and draft.title.secrets.hides_something):
        seats.append(offered)
    if seats and state.status != MatchStatus.CANCELLED and seats == state.seats_of(player):
        return
    _require_open(draft)
    seats = seats or [n for n, seat in enumerate(state.seats) if seat.status == SeatStatus.OPEN][:1]
    if not seats:
        raise Conflict("no_seat", "There is no open seat, and you were not invited.")
    mixed_in = fingerprint(entropy.encode()) if entropy else None
    draft.record(*(SeatJoined(player, mixed_in, seat=seat) for seat in seats))


def decline(draft: MatchDraft, player: int | None, offered: int | None = None) -> None:
    """Give an open seat back, or turn down a reserved one, which calls the match off."""
    seats = [n for n, seat in enumerate(draft.state.seats) if seat.player == player]
    if offered is not None:
        seats, player = [offered], None
    if not seats:
        raise Forbidden("not_seated", "You have no seat or invitation in this match.")
    _require_open(draft)
    draft.record(SeatDeclined(player, seat=seats[0]))
    if draft.state.seats[seats[0]].reserved:
        draft.record(MatchCancelled(CancelReason.DECLINED))


def vacate(draft: MatchDraft, player: int, offered: int | None = None) -> None:
    """Open every seat that a player holds or is invited to, so that the match can still fill."""
    _require_open(draft)
    for number, seat in enumerate(draft.state.seats):
        if seat.player == player or number == offered:
            draft.record(SeatDeclined(seat.player, reopened=True, seat=number))


def is_ready(draft: MatchDraft) -> bool:
    """Say whether an open match has all its players."""
    state = draft.state
    return state.status == MatchStatus.OPEN and all(
        seat.status == SeatStatus.SEATED for seat in state.seats
    )


def start(draft: MatchDraft, birth_dates: Mapping[int | None, date] | None = None) -> None:
    """Seat everyone, deal, and play up to the first choice."""
    seats, born = draft.state.seats, birth_dates or {}
    order = list(range(len(seats)))
    if draft.state.seating == Seating.YOUNGEST_FIRST:
        order.sort(key=lambda n: born.get(seats[n].player, date.min), reverse=True)
    record_start(draft, order)
    draft.play_forced()


def record_start(draft: MatchDraft, order: Sequence[int]) -> None:
    """Record the start and the title's set-up. Random seating shuffles the given order."""
    chance = draft.chance()
    if draft.state.seating == Seating.RANDOM:
        order = shuffled(sorted(order), chance)
    draft.record(MatchStarted(tuple(order)))
    draft.record(*draft.title.rules.setup(draft.state.position, chance))


def _require_open(draft: MatchDraft) -> None:
    if draft.state.status != MatchStatus.OPEN:
        what = (
            "was cancelled"
            if draft.state.status == MatchStatus.CANCELLED
            else "has already started"
        )
        raise Conflict("not_open", f"The match {what}.")
