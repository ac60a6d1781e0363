"""Taking a tournament's lock, and its audit trail."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction

from accounts.models import Player
from games.engine.refusals import Conflict, Missing
from games.tournaments.models import Entrant, Round, Tournament
from games.tournaments.reading.selectors import existing


@contextmanager
def locked(tournament: Tournament) -> Iterator[None]:
    """Every change is made under this, on the tournament as it now is. Raises a `Refusal`."""
    with transaction.atomic():
        try:
            tournament.refresh_from_db(from_queryset=existing().select_for_update(no_key=True))
        except Tournament.DoesNotExist as error:
            raise Missing("That tournament was called off.") from error
        if tournament.status == Tournament.Status.FINISHED:
            raise Conflict("finished", "The tournament is over, and its standings are fixed.")
        yield


def note(tournament: Tournament, by: Player | None, text: str) -> None:
    tournament.acts.create(by=by, text=text)


def mention(entrant: Entrant | int) -> str:
    return f"{{{entrant if isinstance(entrant, int) else entrant.pk}}}"


def with_names(text: str, entrants: Mapping[int, Entrant]) -> str:
    return re.sub(r"\{(\d+)}", lambda found: str(entrants.get(int(found[1]), "someone")), text)


def outdate_drafts(tournament: Tournament) -> None:
    tournament.rounds.filter(status=Round.Status.DRAFT).update(is_stale=True)
