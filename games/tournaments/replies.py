"""Replies to a tournament's mail."""

from accounts.players import owner_of
from games.engine.refusals import Missing
from games.tournaments import entries
from games.tournaments.models import Tournament


def answer(number: str, address: str, is_joining: bool) -> str:
    """Confirm or withdraw the entry of an address, and say so. Raises a `Refusal`."""
    tournament, player = Tournament.objects.filter(pk=number).first(), owner_of(address)
    if tournament is None:
        raise Missing("That tournament was called off.")
    by_address = tournament.entrants.filter(address=address).first()
    if (entrant := (player and entries.entry_of(tournament, player)) or by_address) is None:
        raise Missing("You are not entered in that tournament.")
    if not is_joining:
        entries.withdraw(entrant, player)
        return 'You have withdrawn. If you change your mind, reply "join".'
    entries.confirm(entrant, player)
    return f"You are in, and play as {entrant.player}. We will write when a round begins."
