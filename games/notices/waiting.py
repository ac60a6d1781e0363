"""The matches that wait on a player, for the count in a tab's title and on the app's badge."""

from django.db.models import F

from games.matches.awaited import offers_among, wanted_seats
from games.titles import TITLES


def waiting_matches(player: int) -> list[str]:
    """List the ids of a player's turns and invitations, in two indexed queries.

    The match whose clock falls due next comes first, and then the one that has waited longest.
    """
    seats = wanted_seats([player]).filter(match__game__in=list(TITLES))
    in_order = seats.order_by(F("match__clock_due").asc(nulls_last=True), "match__updated_at")
    offered = (match_id for _, match_id in offers_among([player]))
    return list(dict.fromkeys([*in_order.values_list("match_id", flat=True), *offered]))
