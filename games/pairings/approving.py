"""The player's side of a pairing: approving a table's code, and revoking it."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.credentials import require_room_for_token
from accounts.models import Player, Token
from games.common.limits import check_rate
from games.engine.contract.statuses import MatchStatus
from games.engine.refusals import BadInput, Conflict, Missing
from games.matches.reading.selectors import own_seat, visible_match
from games.matches.store.stored_match import StoredMatch
from games.pairings.models import Pairing
from games.pairings.selectors import in_force, own_pairings
from games.pairings.user_codes import digest_of_code

# A table forgets its tokens when it is loaded or rewound, so old pairings pile up unused.
MAX_PAIRINGS = 10


def approve(
    match_id: str, player: Player, user_code: str, until: datetime | None = None
) -> Pairing:
    """Let the table that shows a code play the player's seat. Raises a `Refusal`.

    `until` is the expiry of the token that asks, if one does. A refusal does not spend the code.
    """
    stored = visible_match(match_id, player.pk)
    own_seat(stored, player.pk)
    if stored.state.is_over:
        raise Conflict("not_active", "This match is over, so no table can be paired with it.")
    check_rate("tries at a pairing code", player.pk)
    with transaction.atomic():
        pairing = _lock_table_showing(user_code)
        if pairing.match_id not in (None, stored.id):
            raise Conflict(
                "other_match", "That table is playing another match, and can play only one."
            )
        _require_may_share(stored, player, pairing)
        for oldest in own_pairings(stored.id, player.pk)[MAX_PAIRINGS - 1 :]:
            revoke(stored.id, player, oldest.pk)
        require_room_for_token(player)
        pairing.user_digest, pairing.approved_at = None, timezone.now()
        pairing.match_id, pairing.player = stored.id, player
        pairing.approver_expires_at = until
        pairing.save()
    return pairing


@transaction.atomic
def revoke(match_id: str, player: Player, number: int) -> None:
    """End one of a player's pairings at once. Raises `Missing`."""
    own = player.pairings.filter(match=match_id, pk=number)
    if (pairing := own.select_for_update().first()) is None:
        raise Missing("You have no such pairing. It may have been revoked already.")
    # The row stays if the table has yet to collect its token, so that it can be told why not.
    own.update(player=None)
    Token.objects.filter(pk=pairing.token_id or 0).delete()


def _lock_table_showing(user_code: str) -> Pairing:
    """Find a code's pairing and lock all of its table's, so that approvals there take turns."""
    digest = digest_of_code(user_code)
    found = Pairing.objects.filter(user_digest=digest, codes_expire_at__gt=timezone.now())
    at_table = Pairing.objects.filter(table__in=found.values("table")).order_by("pk")
    for pairing in at_table.select_for_update():
        if pairing.user_digest == digest:
            return pairing
    raise BadInput(
        "No table is showing that code. It may have expired or been used. "
        "Check it, or ask the table for a new one.",
        field="user_code",
        code="unknown_code",
    )


def _require_may_share(stored: StoredMatch, player: Player, pairing: Pairing) -> None:
    """Keep opponents with secrets apart in a rated match, since the host sees every hand."""
    state = stored.state
    if not (state.rated and stored.title.secrets.hides_something):
        return
    others = in_force().filter(table=pairing.table).exclude(player=player)
    seats = {
        seat for one in others.values_list("player", flat=True) for seat in state.seats_of(one)
    }
    rule = "In a rated match with hidden cards, you can share a table only with your own side."
    if others and state.status == MatchStatus.OPEN:
        raise Conflict("other_side", f"{rule} Sides are drawn at the start, so try again then.")
    own = own_seat(stored, player.pk)
    side = next(side for side in stored.title.sides(len(state.seats)) if own in side)
    if opponents := sorted(seats - set(side)):
        raise Conflict("other_side", f"{rule} {stored.names[opponents[0]]} is at that table.")
