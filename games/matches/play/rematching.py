"""Playing again with the same people."""

import msgspec
from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.engine.contract.events import Seating
from games.engine.refusals import Conflict, Forbidden
from games.matches.play import seating
from games.matches.reading.selectors import visible_match
from games.matches.store import event_store, write_path
from games.matches.store.stored_match import StoredMatch


def rematch(match_id: str, player: Player, *, entropy: str = "") -> StoredMatch:
    """Offer a rematch, or join the one that someone else has offered, mixing in `entropy`."""
    stored = visible_match(match_id, player.pk)
    if not stored.state.seats_of(player.pk):
        raise Forbidden("not_seated", "Only the people who played can ask for a rematch.")
    if stored.state.tournament:
        raise Conflict("in_tournament", "A tournament's match has no rematch.")
    if not stored.state.is_over:
        raise Conflict("not_finished", "This match is still being played.")
    if offered := on_offer(stored):
        return seating.join(offered.id, player, entropy=entropy)
    with transaction.atomic():
        new = _set_up_again(stored, player)
        if write_path.touch(stored.id, only_if=Q(rematch_id=stored.rematch_id), rematch_id=new.id):
            return new
        transaction.set_rollback(True)
    # Someone else asked at the same moment.
    return rematch(match_id, player, entropy=entropy)


def decline(match_id: str, player: Player) -> None:
    """Turn down the rematch, which calls it off, if it still waits for the player's answer."""
    offered = on_offer(visible_match(match_id, player.pk))
    if offered and offered.is_invited(player.pk):
        seating.decline(offered.id, player)


def on_offer(stored: StoredMatch) -> StoredMatch | None:
    """The rematch that is waiting for players, or being played."""
    following = event_store.read(stored.rematch_id) if stored.rematch_id else None
    return following if following and not following.state.is_over else None


def _set_up_again(stored: StoredMatch, player: Player) -> StoredMatch:
    state = stored.state
    people = {seat.player for seat in state.seats} - {None}
    active = set(Player.objects.filter(pk__in=people, is_active=True).values_list("pk", flat=True))
    seats = [
        (
            holder if seat.bot or seat.player in active else "open",
            name,
        )
        for seat, holder, name in zip(state.seats, stored.holders, stored.nicknames, strict=True)
    ]
    # Among people, each takes a turn in the first seat.
    if sum(not seat.bot for seat in state.seats) > 1:
        seats = [*seats[1:], seats[0]]
    return seating.create_match(
        player,
        game=state.game,
        seats=[holder for holder, _ in seats],
        kept_names=[name for _, name in seats],
        options=None if state.variant else msgspec.to_builtins(state.options),
        variant=state.variant,
        visibility=state.visibility,
        clock=state.clock,
        seating=Seating.RANDOM if state.rated else Seating.LISTED,
        rated=state.rated,
    )
