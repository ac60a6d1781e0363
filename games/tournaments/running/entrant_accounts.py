"""The accounts under which entrants play."""

from collections.abc import Mapping

from allauth.account.models import EmailAddress

from accounts import players
from accounts.names import closest_name, name_key
from games.engine.refusals import Conflict
from games.tournaments.models import Entrant, Tournament


def give_account(entrant: Entrant) -> None:
    """Link an entrant to the player at their address, creating one if needed. Raises `Conflict`."""
    if entrant.player_id or entrant.bot:
        return
    tournament, owner = entrant.tournament, players.owner_of(entrant.address)
    player = owner or players.add_entered_player(
        entrant.address, _player_name(entrant), tournament.organiser_id, _namesakes(entrant)
    )
    if player is None or tournament.entrants.filter(player=player).exists():
        raise _no_account(entrant)
    entrant.player, entrant.made_account = player, owner is None
    entrant.save(update_fields=["player", "made_account"])


def rename_account(entrant: Entrant) -> None:
    """Give an entrant's name to the account that their entry made, unless they have signed in."""
    if entrant.made_account and entrant.player and entrant.player.last_login is None:
        players.rename(entrant.player, _player_name(entrant), _namesakes(entrant))


def check_accounts(tournament: Tournament, addresses: Mapping[int, str]) -> None:
    """Raise `Conflict` if `give_account` would, for any of these entrants with no player."""
    verified = EmailAddress.objects.filter(email__in=addresses.values(), verified=True)
    rows = verified.values_list("email", "user", "user__is_active")
    owners = {address: (player, is_active) for address, player, is_active in rows}
    entered = set(tournament.entrants.values_list("player", flat=True))
    for number, address in addresses.items():
        if address in owners:
            player, is_active = owners[address]
            if player in entered or not is_active:
                raise _no_account(tournament.entrants.get(pk=number))
            entered.add(player)


def _player_name(entrant: Entrant) -> str:
    return closest_name(entrant.name) or f"Entrant {entrant.pk}"


def _namesakes(entrant: Entrant) -> set[str]:
    """Return the names to leave for others, such as that of a second entrant, "Sam Lee 2"."""
    alike = entrant.tournament.entrants.filter(name__istartswith=f"{entrant.name} ")
    return {name_key(closest_name(name)) for name in alike.values_list("name", flat=True)}


def _no_account(entrant: Entrant) -> Conflict:
    why = f"{entrant} is entered twice, or their account is closed. Withdraw that entry."
    return Conflict("no_account", why)
