"""Letting the spectators of a public match share one answer."""

from collections.abc import Callable, Collection, Hashable, Mapping

from django.db import Error as DatabaseFault
from django.db import connection
from django.http import HttpRequest
from rest_framework.request import Request

from accounts.callers import caller_of, still_admitted
from games.common.request_meta import AUDIENCE, Audience, Caller
from games.matches.store.stored_match import StoredMatch

# Given some players, it returns what sets each apart. It leaves out those who see the answer as an
# anonymous visitor does.
Differences = Callable[[set[int]], Mapping[int, Hashable]]


def share_with_spectators(
    request: HttpRequest | Request, stored: StoredMatch, *differences: Differences
) -> None:
    """Promise that all who have no part in the match would get the same answer as this caller.

    `differences` must cover whatever else about the caller the answer depends on.
    """
    own, insiders = caller_of(request), stored.insiders
    if own.player in insiders or not stored.is_visible_to(None):
        return

    def among(callers: Collection[Caller]) -> set[Caller]:
        alike = [caller for caller in callers if caller.player not in insiders]
        players = {caller.player for caller in (own, *alike) if caller.player}
        try:
            for difference in differences if players else ():
                seen = difference(players)
                wanted = seen.get(own.player or 0)
                alike = [one for one in alike if seen.get(one.player or 0) == wanted]
            return still_admitted(alike)
        # Their own requests will report it.
        except DatabaseFault:
            connection.close()
            return set()

    request.META[AUDIENCE] = Audience(own, among)
