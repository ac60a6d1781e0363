"""The desk's Entrants page."""

from typing import NamedTuple, TypedDict

from django.http import HttpRequest

from games.mail.suppression import stopped_among
from games.tournaments.models import Entrant
from games.tournaments.reading.results import Results


class EntrantRow(NamedTuple):
    entrant: Entrant
    player: str | None
    status: Entrant.Status
    has_bounced: bool


class EntrantsContext(TypedDict):
    entrants: list[EntrantRow]
    unable_to_play: set[int]
    renaming: Entrant | None


def entrants(request: HttpRequest, results: Results) -> EntrantsContext:
    """List every entrant, with their account and whether mail reaches them."""
    bounced = stopped_among(one.address for one in results.entrants.values())
    rows = [
        EntrantRow(one, results.player_names.get(pk), results.status_of(pk), one.address in bounced)
        for pk, one in results.entrants.items()
    ]
    wanted = request.GET.get("rename")
    renaming = next((one for pk, one in results.entrants.items() if str(pk) == wanted), None)
    return EntrantsContext(entrants=rows, unable_to_play=results.unable_to_play, renaming=renaming)
