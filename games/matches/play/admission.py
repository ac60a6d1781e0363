"""Whom blocks and suspensions keep out of a match. No refusal tells another player which it is."""

from accounts.models import Player
from games.engine.contract.statuses import SeatStatus
from games.engine.match.state import AnyState
from games.engine.refusals import BadInput, Conflict


def check_may_invite(creator: Player, invited: Player) -> None:
    """Raise `BadInput` unless a seat may be kept for this player."""
    # Nobody can block themselves, so the creator's own seats need no query.
    if invited == creator and not invited.is_suspended:
        return
    if creator.blocks.filter(blocked=invited).exists():
        why = f"You have blocked {invited}. To invite them, unblock them in Settings."
    elif invited.is_suspended or invited.blocks.filter(blocked=creator).exists():
        why = f"{invited} cannot be invited at the moment."
    else:
        return
    raise BadInput(why, field="seats", code="cannot_invite")


def check_may_join(state: AnyState, player: Player) -> None:
    """Raise `Conflict` if the match's creator, or someone who sits in it, has blocked a player."""
    seated = [seat.player for seat in state.seats if seat.status == SeatStatus.SEATED]
    if player.blocks_against.filter(player__in=filter(None, [state.creator, *seated])).exists():
        raise Conflict("no_seat", "There is no seat for you in this match.")
