"""Changing an account once its mailed code is typed. Each change is one short transaction."""

from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from accounts import membership, players
from accounts.models import MailedCode, Player, Purpose
from accounts.sign_in import codes
from accounts.sign_in.remembered_guests import current_guest
from accounts.suspended import require_not_suspended
from games.engine.refusals import Conflict


def confirm(request: HttpRequest, code: MailedCode) -> Player | None:
    """Do what a code was asked for, and return whose account it is. Raises a `Refusal`.

    Of two requests that try at once, the second gets None.
    """
    try:
        with transaction.atomic():
            if not MailedCode.objects.select_for_update().filter(pk=code.pk).first():
                return None
            player, note = _apply(request, code)
            require_not_suspended(player)
            done = Q(browser=code.browser) | Q(player=player)
            MailedCode.objects.filter(done).exclude(pk=code.pk).delete()
            this = MailedCode.objects.filter(pk=code.pk)
            if code.purpose == Purpose.RESET:
                this.update(player=player, is_confirmed=True, sent_at=timezone.now())
            else:
                this.delete()
    except IntegrityError as error:
        why = f"{code.address} belongs to another account. Use another address."
        raise Conflict("address_taken", why) from error
    if note:
        messages.success(request, note)
    return player


def reset_password(request: HttpRequest, code: MailedCode, password: str) -> Player | None:
    """Set the password that a confirmed code allows. None if the code has just been used."""
    hashed = make_password(password)
    with transaction.atomic():
        if code.player is None or not MailedCode.objects.filter(pk=code.pk).delete()[0]:
            return None
        require_not_suspended(code.player)
        _set_password(request, code.player, hashed)
        code.player.forget_codes()
    return code.player


def _apply(request: HttpRequest, code: MailedCode) -> tuple[Player, str]:
    """Make the change. Return the account, and a message for its owner."""
    address = code.address
    if code.purpose == Purpose.NEW_ADDRESS and code.player:
        players.set_address(code.player, address)
        return code.player, f"Your address is now {address}."
    if owner := players.owner_of(address):
        note = f"{address} already has an account. Its name and password are as they were."
        return owner, note if code.purpose == Purpose.SIGN_UP else ""
    sign_up = code if code.purpose == Purpose.SIGN_UP else codes.sign_up_for(request, address)
    if sign_up:
        player = _finish_sign_up(request, sign_up, code.browser)
        copies = MailedCode.objects.filter(address=address, password=sign_up.password)
        copies.exclude(pk=code.pk).delete()
        if player.username != sign_up.name:
            return player, (
                f"You have confirmed {address}. Another player took the name {sign_up.name} "
                f"meanwhile, so you are {player}. You can change that in Settings."
            )
    elif holder := players.unconfirmed_holder_of(address):
        player = holder
        players.set_address(player, address)
        _set_password(request, player, make_password(None))
    elif sponsorship := membership.sponsorship_of(address):
        player = membership.admit(address, sponsorship, current_guest(request))
        return player, f"Welcome! You play as {player}, which you can change in Settings."
    else:
        raise Conflict("no_account", f"No player has the address {address} any more.")
    return player, f"You have confirmed {address}."


def _finish_sign_up(request: HttpRequest, sign_up: MailedCode, browser: str) -> Player:
    """Make the account, or give the guest its name, address and password.

    Anyone can begin a sign-up with another's address, so a password that was typed in another
    browser is not kept. A guest in any browser but the one that sent the form may be someone else.
    """
    is_own = sign_up.browser == browser
    guest = current_guest(request) if sign_up.first_browser == browser else None
    if player := sign_up.player or guest:
        players.rename(player, sign_up.name)
    else:
        player = players.add_guest(sign_up.name)
    players.set_address(player, sign_up.address)
    _set_password(request, player, sign_up.password if is_own else make_password(None))
    return player


def _set_password(request: HttpRequest, player: Player, hashed: str) -> None:
    is_signed_in = request.user.pk == player.pk
    players.update(player, password=hashed)
    if is_signed_in:
        # Django's way gives the session a new key, which is lost if the answer never arrives.
        request.session[HASH_SESSION_KEY] = player.get_session_auth_hash()
        request.session.save()
