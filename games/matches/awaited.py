"""Queries for what waits on a player, which both the inbox and its live updates need."""

from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value

from games.engine.contract.statuses import SeatStatus
from games.matches.models import Invitation, Seat


def wanted_seats(players: Iterable[int]) -> QuerySet[Seat]:
    """The seats of these players that are waited on or invited."""
    seats = Seat.objects.filter(player__in=players, is_live=True)
    bit = F("match__waiting").bitrightshift(F("number")).bitand(Value(1))  # type: ignore[arg-type]
    return seats.alias(is_awaited=bit).filter(Q(is_awaited=1) | Q(status=SeatStatus.INVITED))


def offers_among(players: Iterable[object]) -> QuerySet[Invitation, tuple[int, str]]:
    """The (player, match id) of each open invitation to one of these players' addresses."""
    verified = EmailAddress.objects.filter(user_id__in=players, verified=True)
    owner = Subquery(verified.filter(email=OuterRef("address")).values("user_id"))
    offered = Invitation.objects.filter(address__in=verified.values("email"), is_open=True)
    return offered.annotate(player=owner).values_list("player", "match_id")
