"""Replies to a tournament's mail."""

from accounts.players import owner_of
from games.engine.refusals import BadInput, Missing
from games.tournaments.models import Tournament
from games.tournaments.reading import selectors
from games.tournaments.reading.prospects import what_entry_means
from games.tournaments.running import entries


def answer(number: str, address: str, command: str) -> str:
    """Confirm or withdraw the entry of an address, and say so. Raises a `Refusal`."""
    tournament, player = selectors.existing().filter(pk=number).first(), owner_of(address)
    if tournament is None:
        raise Missing("That tournament was called off.")
    by_address = tournament.entrants.filter(address=address).first()
    if (entrant := (player and entries.entry_of(tournament, player)) or by_address) is None:
        raise Missing("You are not entered in that tournament.")
    if command != "join":
        has_begun = tournament.status != Tournament.Status.OPEN
        # Once matches are at stake, a "no" may be to a ruling or to anything else.
        if has_begun and command != "withdraw":
            raise BadInput('To leave the tournament and resign its matches, reply "withdraw".')
        entries.withdraw(entrant, player)
        resigned = ", and resigned any running match" * has_begun
        return f'You have withdrawn{resigned}. If you change your mind, reply "join".'
    entries.confirm(entrant, player)
    welcome = f"You are in, and play as {entrant.player}. We will write when a round begins."
    return what_entry_means(entrant, welcome)
