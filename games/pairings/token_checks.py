"""Ending a table's right to act as soon as its match ends. It may still read how it ended."""

from accounts.credentials import change_checks
from accounts.scopes import InsufficientScope
from games.engine.contract.statuses import ENDED
from games.pairings.models import Pairing


@change_checks.register("pairings")
def require_match_unfinished(token: int) -> None:
    if Pairing.objects.filter(token=token, match__status__in=ENDED).exists():
        raise InsufficientScope("This table's pairing ended with the match, so it can only read.")
