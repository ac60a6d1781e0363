"""Adding and finding players."""

import contextlib
import secrets

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction

from accounts.models import Player
from accounts.names import FORMER_PLAYER, MAX_NAME, name_key, tidy_name, validate_name
from games.engine.refusals import BadInput, Conflict
from games.engine.words import quoted

_MAX_ADDRESS = 254


def add_player(name: str, email: str, *, is_admin: bool = False) -> Player:
    """Add a player whose address counts as verified. Raises `BadInput` or `Conflict`."""
    address = _read_address(email)
    name = read_name(name)
    try:
        with transaction.atomic():
            player = Player.objects.create_user(
                name, address, is_staff=is_admin, is_superuser=is_admin
            )
            EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
    except IntegrityError as error:
        if namesake := Player.objects.filter(name_key=name_key(name)).first():
            raise Conflict("name_taken", f"There is already a player called {namesake}.") from error
        raise Conflict("address_taken", f"Another player has the address {address}.") from error
    return player


def add_guest(name: str = "", *, is_admin: bool = False) -> Player:
    """Add a player with no address. A name that is taken gets a number. Raises `BadInput`."""
    wanted = read_name(name) if name.strip() else f"Guest {1000 + secrets.randbelow(9000)}"
    free, number = wanted, 1
    while True:
        with contextlib.suppress(IntegrityError), transaction.atomic():
            return Player.objects.create_user(
                free, is_guest=True, is_staff=is_admin, is_superuser=is_admin
            )
        # After a few tries, jump: a common name may have many holders.
        number = number + 1 if number < 9 else 10 + secrets.randbelow(10**5)
        free = f"{wanted[: MAX_NAME - 7]} {number}"


def has_admin() -> bool:
    return Player.objects.filter(is_staff=True, is_active=True).exists()


def blank(player: Player) -> None:
    """Remove all that identifies a player, and keep the row that their matches refer to."""
    for owned in (EmailAddress.objects.filter(user=player), player.tokens.all()):
        owned.delete()
    player.username = f"{FORMER_PLAYER} {player.pk}"
    player.email, player.birth_date, player.time_zone, player.last_login = "", None, "UTC", None
    player.is_active = player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()


def read_name(name: str, field: str = "name") -> str:
    """Tidy a name. Raises `BadInput` if it cannot be one."""
    try:
        validate_name(name)
    except ValidationError as error:
        raise BadInput(error.messages[0], field=field) from error
    return tidy_name(name)


def find_player(name: str) -> Player | None:
    """Find an active player by name, in any letter case."""
    return Player.objects.filter(name_key=name_key(name), is_active=True).first()


def _read_address(text: str) -> str:
    address = text.strip().removeprefix("<").removesuffix(">").lower()
    try:
        validate_email(address if len(address) <= _MAX_ADDRESS and address.isprintable() else "")
    except ValidationError as error:
        raise BadInput(f"{quoted(text)} is not a mail address.", field="email") from error
    return address
