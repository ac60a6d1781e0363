"""Finding the people whom a match has something to tell, and where a channel reaches them."""

from collections.abc import Iterator

from accounts.models import Player
from accounts.players import owner_of
from games.engine.contract.statuses import MatchStatus
from games.matches.store import invitations
from games.matches.store.stored_match import StoredMatch
from games.notices.channels import Channel, Contact, Person
from games.notices.recipient import Recipient


def audience(channel: Channel, stored: StoredMatch) -> list[tuple[Recipient, Contact]]:
    """Those with something to hear whom the channel can reach, each contact once."""
    found = {}
    for person in _people(stored):
        recipient = Recipient(stored, person.address, person.player)
        if recipient.kind and (contact := channel.contact(person, stored)):
            found[contact.address] = recipient, contact
    return list(found.values())


def _people(stored: StoredMatch) -> Iterator[Person]:
    yield from map(Person, Player.objects.filter(pk__in=stored.players).order_by("pk"))
    if stored.state.status == MatchStatus.OPEN:
        for address in invitations.open_in(stored.id):
            yield Person(owner_of(address), address)
