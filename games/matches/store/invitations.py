"""Seats offered to a mail address. Nobody is told whether the address has an account."""

from collections.abc import Mapping
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.players import addresses_of
from games.common.batches import delete_in_batches
from games.common.limits import MAX_INVITATIONS_A_DAY, check_quota
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.match.state import AnyState
from games.engine.refusals import BadInput, Forbidden
from games.matches.models import Invitation

_DAY = timedelta(days=1)


def check_may_invite(creator: Player, addresses: Mapping[int, str]) -> None:
    """Raise a `Refusal` unless a player may write to these addresses."""
    if not addresses_of(creator.pk).exists():
        why = "Only a player with a verified address can invite by mail. Sign up, or send a link."
        raise Forbidden("not_verified", why)
    if len(set(addresses.values())) < len(addresses):
        raise BadInput("An address can be offered only one seat.", field="seats")
    sent = Invitation.objects.filter(match__creator=creator, created_at__gt=timezone.now() - _DAY)
    what = f"invitations by address today, and the limit is {MAX_INVITATIONS_A_DAY} a day"
    check_quota(sent, MAX_INVITATIONS_A_DAY, what, wanted=len(addresses))


def offer(match_id: str, creator: int | None, addresses: Mapping[int, str]) -> None:
    """Store invitations. One to a player who is suspended, or has blocked the creator, is closed.

    It then reaches nobody, and looks to the creator like one that has not been answered.
    """
    if not addresses:
        return
    owned = EmailAddress.objects.filter(email__in=addresses.values(), verified=True)
    is_barred = Q(user__suspended_until__gt=timezone.now()) | Q(user__blocks__blocked=creator or 0)
    barred = set(owned.filter(is_barred).values_list("email", flat=True))
    Invitation.objects.bulk_create(
        Invitation(match_id=match_id, seat=seat, address=address, is_open=address not in barred)
        for seat, address in addresses.items()
    )


def open_in(match_id: str) -> dict[str, int]:
    """The seat that each address has yet to take."""
    waiting = Invitation.objects.filter(match_id=match_id, is_open=True)
    return dict(waiting.values_list("address", "seat"))


def offers(match_id: str, state: AnyState) -> dict[int, int]:
    """The seat that is offered to each player's verified address."""
    if state.status != MatchStatus.OPEN or not _unanswered(state):
        return {}
    seats = open_in(match_id)
    owners = EmailAddress.objects.filter(email__in=seats, verified=True)
    return {player: seats[address] for player, address in owners.values_list("user_id", "email")}


def offered_to(player: int | None) -> QuerySet[Invitation]:
    return Invitation.objects.filter(address__in=addresses_of(player), is_open=True)


def close_answered(match_id: str, state: AnyState) -> None:
    waiting = _unanswered(state) if state.status == MatchStatus.OPEN else []
    Invitation.objects.filter(match_id=match_id).exclude(seat__in=waiting).update(is_open=False)


def purge() -> None:
    """Forget the addresses that no longer count against a cap."""
    closed = Invitation.objects.filter(is_open=False, created_at__lt=timezone.now() - _DAY)
    delete_in_batches(closed)


def _unanswered(state: AnyState) -> list[int]:
    return [
        n for n, s in enumerate(state.seats) if s.status == SeatStatus.INVITED and s.player is None
    ]
