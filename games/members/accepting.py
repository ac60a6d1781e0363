"""Accepting an invitation to the site, from its page or by a reply to its mail."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import players
from accounts.membership import Sponsorship, admit
from accounts.models import Player
from games.common.site_identity import get_in_touch, link
from games.engine.refusals import Conflict, Missing
from games.members import inviting
from games.members.models import SiteInvitation


def accept(key: str, *, name: str, password: str, guest: Player | None) -> Player:
    """Make the account, or give a guest its name and address. Raises a `Refusal`."""
    hashed = make_password(password or None)
    with transaction.atomic():
        invitation = _locked(key=key)
        player = admit(invitation.address, Sponsorship(invitation.inviter_id, name), guest)
        players.rename(player, name)
        players.update(player, password=hashed)
    return player


def answer_reply(number: str, address: str, command: str) -> str:
    """Accept or decline an invitation, and say so. Raises a `Refusal`."""
    if member := players.owner_of(address):
        raise Conflict("joined", f"You are a member already, and play as {member}.")
    invitation = _locked(pk=number, address=address)
    if command != "join":
        inviting.revoke(invitation)
        return "You have declined."
    player = admit(address, Sponsorship(invitation.inviter_id, invitation.name))
    return (
        f"Welcome! You play as {player}. To change that name or to play in a browser, "
        f"sign in at {link('/accounts/login/code/')}"
    )


def _locked(**which: str) -> SiteInvitation:
    if invitation := SiteInvitation.waiting().select_for_update().filter(**which).first():
        return invitation
    raise Missing(f"This invitation no longer works. {get_in_touch('To ask for another')}")
