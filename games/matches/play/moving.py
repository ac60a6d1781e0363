"""Playing a player's moves."""

import re
from collections.abc import Sequence

import msgspec

from accounts.models import Player
from games.common.limits import check_rate
from games.engine.contract.chance import fingerprint
from games.engine.match.draft import MatchDraft
from games.engine.match.move_lists import PlayedMoves, play_list
from games.engine.refusals import Conflict, Forbidden
from games.matches.models import Event
from games.matches.reading.selectors import own_seat
from games.matches.store import write_path
from games.matches.store.event_store import PendingAppend
from games.matches.store.stored_match import StoredMatch

_DECISION = re.compile(r"[0-9a-f]{4,7}")
# Between a decision and the move made on it lie only other boats' dodges and the like.
_RECEIPT_WINDOW = 200


def play_moves(
    match_id: str, player: Player, *, moves: Sequence[str], decision: str = ""
) -> tuple[StoredMatch, PlayedMoves]:
    """Play a list of moves for the player's seat. Raises a `Refusal` if none could be played."""
    change = _PlayMoves(player, moves, decision)
    return write_path.change(match_id, change), change.played


def prepare_moves(
    stored: StoredMatch, player: Player, *, moves: Sequence[str], decision: str = ""
) -> tuple[PendingAppend | None, PlayedMoves]:
    """As `play_moves`, but leave the storing to `write_path.commit_together`."""
    change = _PlayMoves(player, moves, decision)
    return write_path.prepare(stored, change), change.played


class _PlayMoves:
    """The `Change` for one request to move. `played` is what its latest try came to."""

    played: PlayedMoves

    def __init__(self, player: Player, moves: Sequence[str], decision: str) -> None:
        check_rate("moves", player.pk)
        self._player, self._moves, self._decision = player, moves, decision.lower()

    def __call__(self, stored: StoredMatch, draft: MatchDraft) -> str | None:
        player, decision = self._player, self._decision
        seat = seat_to_move(stored, draft, player)
        notation = [stored.title.words.read_move(draft.state.position, one) for one in self._moves]
        request = fingerprint(msgspec.json.encode([player.pk, decision, notation]))[:24]
        if decision and decision != draft.state.decision(seat):
            self.played = _earlier_answer(stored.id, decision, request)
            return None
        require_own_play(draft, seat)
        self.played = play_list(draft, seat, notation)
        return request + msgspec.json.encode(self.played).decode() if decision else None


def seat_to_move(stored: StoredMatch, draft: MatchDraft, player: Player) -> int:
    """The player's seat in a match that has started. Raises a `Refusal`."""
    seat = own_seat(stored, player.pk)
    if draft.state.position is None:
        draft.require_active()
    return seat


def require_own_play(draft: MatchDraft, seat: int) -> None:
    """Raise a `Refusal` unless the seat's player is the one to play it now."""
    draft.require_active()
    if seat in draft.state.resigned:
        raise Forbidden("resigned", "You have resigned, and a stand-in plays your seat.")
    if draft.state.is_adjudicated:
        raise Conflict("timed_out", "The round's time is up, so stand-ins are finishing the match.")
    if seat in draft.state.covered:
        raise Conflict("timed_out", "Your time ran out, so a stand-in is finishing this turn.")


def _earlier_answer(match_id: str, decision: str, request: str) -> PlayedMoves:
    """What this same request was told before. Raises `Conflict` if it is not a retry."""
    if _DECISION.fullmatch(decision):
        seq = int(decision, 16)
        since = Event.objects.filter(match_id=match_id, seq__range=(seq, seq + _RECEIPT_WINDOW))
        for receipt in since.filter(receipt__startswith=request).values_list("receipt", flat=True):
            return msgspec.json.decode(receipt.removeprefix(request), type=PlayedMoves)
    detail = "The match has changed since that decision. Fetch the match and choose again."
    raise Conflict("stale_decision", detail)
