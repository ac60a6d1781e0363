"""Who is let in when `SPYHOP_ACCESS` is `members`, and how an invited address gets its account."""

from collections.abc import Callable
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q

from accounts import players
from accounts.models import Player
from accounts.names import closest_name
from games.common.hooks import Hook
from games.common.routes import options_of
from games.common.site_identity import get_in_touch, is_members_only
from games.engine.refusals import Conflict


class Sponsorship(NamedTuple):
    """An organiser's word that an address may have an account, and their name for its owner."""

    organiser: int
    name: str


# Each function is given an address that has no account.
sponsorships: Hook[Callable[[str], Sponsorship | None]] = Hook("sponsorships")


def members_only_note() -> str:
    return f"This site is for members only. {get_in_touch('To ask for an invitation')}"


# `is_member`, for a query of active players.
IS_MEMBER = Q(is_guest=False) | Q(is_staff=True) | Q(is_organiser=True)


def is_member(user: object) -> bool:
    """Say whether someone has a full account. The first admin is a guest, and counts too."""
    return isinstance(user, Player) and (not user.is_guest or user.can_organise)


def is_closed_to_strangers(view: object) -> bool:
    return is_members_only() and not options_of(view).is_open_to_strangers


def may_be_told(player: Player | None, address: str) -> bool:
    """Say whether a player, or else an address that has no account, may hear of a match."""
    if not is_members_only():
        return True
    return is_member(player) if player else sponsorship_of(address) is not None


def sponsorship_of(address: str) -> Sponsorship | None:
    """What lets an address into a members' site. None if an account has it, even a closed one."""
    if not is_members_only() or _is_taken(address):
        return None
    return next(filter(None, (find(address) for _, find in sponsorships)), None)


@transaction.atomic
def admit(address: str, sponsorship: Sponsorship, guest: Player | None = None) -> Player:
    """Give a proved address a new account, or else this guest's. Raises `Conflict`."""
    if _is_taken(address):
        raise Conflict("address_taken", f"{address} already has an account. Sign in to it instead.")
    if guest:
        players.set_address(guest, address)
        return guest
    name = closest_name(sponsorship.name)
    return players.add_invited_player(address, name, name_on_mail="", inviter=sponsorship.organiser)


def _is_taken(address: str) -> bool:
    return bool(EmailAddress.objects.filter(email=address, verified=True).exists())
