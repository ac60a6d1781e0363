"""Blocking a player. `games/matches/play/admission.py` is what keeps them out of matches."""

import contextlib

from accounts.models import Player
from accounts.players import player_named
from games.common.limits import MAX_BLOCKS, check_quota
from games.common.pacing import paced
from games.engine.contract.statuses import MatchStatus
from games.engine.refusals import BadInput, Refusal
from games.matches.play import seating
from games.matches.reading.selectors import invitations_of, own_matches, read_all


def block(player: Player, name: str) -> Player:
    """Block a player, and part the two in matches that have not started. Raises a `Refusal`."""
    if (other := player_named(name)) == player:
        raise BadInput("You cannot block yourself.")
    check_quota(player.blocks.exclude(blocked=other), MAX_BLOCKS, "players blocked")
    player.blocks.get_or_create(blocked=other)
    for stored in paced(read_all(invitations_of(player.pk).filter(creator=other))):
        # It may have been cancelled meanwhile.
        with contextlib.suppress(Refusal):
            seating.decline(stored.id, player)
    theirs = own_matches(other.pk) | invitations_of(other.pk)
    for stored in paced(read_all(theirs.filter(creator=player, status=MatchStatus.OPEN))):
        seating.unseat(stored.id, other)
    return other


def unblock(player: Player, name: str) -> Player:
    """Undo a block, if there is one. Raises `Missing` if nobody has the name."""
    other = player_named(name)
    player.blocks.filter(blocked=other).delete()
    return other


def blocked_by(player: Player) -> list[str]:
    return sorted(player.blocks.values_list("blocked__username", flat=True))
