"""The lock under which every change to a tournament is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.engine.refusals import Conflict, Missing
from games.tournaments.models import Entrant, Tournament
from games.tournaments.reading.selectors import existing


@contextmanager
def locked(tournament: Tournament, *, even_if_finished: bool = False) -> Iterator[None]:
    """Lock a tournament in a transaction, and reload it.

    Raises `Missing` if it has been deleted, and `Conflict` if it is finished.
    """
    with transaction.atomic():
        try:
            tournament.refresh_from_db(from_queryset=existing().select_for_update(no_key=True))
        except Tournament.DoesNotExist as error:
            raise Missing("That tournament was called off.") from error
        if tournament.status == Tournament.Status.FINISHED and not even_if_finished:
            raise Conflict("finished", "The tournament is over, and its standings are fixed.")
        yield


@contextmanager
def locked_entrant(entrant: Entrant, *, even_if_finished: bool = False) -> Iterator[None]:
    """Lock an entrant's tournament, and reload both. Also raises `Missing` if they were removed."""
    with locked(tournament := entrant.tournament, even_if_finished=even_if_finished):
        try:
            entrant.refresh_from_db()
        except Entrant.DoesNotExist as error:
            raise Missing("That entry has been removed from the tournament.") from error
        entrant.tournament = tournament
        yield
