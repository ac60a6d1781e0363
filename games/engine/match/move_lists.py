"""Playing a list of moves for one seat."""

from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from games.engine.match.draft import MatchDraft
from games.engine.refusals import IllegalMove


class Unplayed(Struct, frozen=True):
    """The end of a list that was not played, and why."""

    moves: tuple[str, ...]
    detail: str


class PlayedMoves(Struct, frozen=True):
    """The moves of a list that were played, and any that were not."""

    played: tuple[str, ...]
    unplayed: Unplayed | None


def play_list(
    draft: MatchDraft, seat: int, moves: Sequence[str], *, planned: bool = False
) -> PlayedMoves:
    """Play moves in order until one is illegal or the seat has no more to say.

    Raises `IllegalMove` only for the first move: a later one cannot take back those before it.
    """
    left = deque(moves)
    stop = None
    while left and not stop:
        turn = draft.title.rules.turn_of(draft.state.position)
        was_awaited = seat in draft.waiting_on
        try:
            draft.play(seat, left[0], planned=planned)
        except IllegalMove as refusal:
            if len(left) == len(moves):
                raise
            stop = refusal.detail
            break
        left.popleft()
        same_turn = draft.title.rules.turn_of(draft.state.position) == turn
        for forced in draft.play_forced():
            if same_turn and left and forced == (seat, left[0]):
                left.popleft()
        stop = _why_stop(draft, seat, turn, was_awaited)
    unplayed = Unplayed(tuple(left), stop) if left and stop else None
    return PlayedMoves(tuple(moves[: len(moves) - len(left)]), unplayed)


def _why_stop(draft: MatchDraft, seat: int, turn: object, was_awaited: bool) -> str | None:
    if draft.state.is_over:
        return "The match is over."
    if draft.title.rules.turn_of(draft.state.position) != turn:
        return "Your turn is over." if was_awaited else "A new turn has begun."
    if was_awaited and seat not in draft.waiting_on:
        return "The match is now waiting for another player."
    return None
