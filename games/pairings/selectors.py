"""Finding the pairings that are in force."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine.contract.statuses import UNFINISHED
from games.pairings.models import Pairing


def in_force() -> QuerySet[Pairing]:
    """The approved pairings of unfinished matches whose token works, or can still be collected."""
    now = timezone.now()
    return (
        Pairing.objects.filter(player__isnull=False, match__status__in=UNFINISHED)
        .filter(Q(token__isnull=False) | Q(codes_expire_at__gt=now))
        .exclude(approver_expires_at__lte=now)
    )


def own_pairings(match_id: str, player: int) -> QuerySet[Pairing]:
    """A player's pairings in one match, newest first."""
    own = in_force().filter(match=match_id, player=player)
    return own.select_related("token").order_by("-approved_at", "-pk")
