"""Adding and finding players."""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction

from accounts.models import Player
from accounts.names import name_key, validate_name
from games.engine.refusals import BadInput, Conflict
from games.engine.words import quoted

_MAX_ADDRESS = 254


def add_player(name: str, email: str, *, is_admin: bool = False) -> Player:
    """Add a player whose address counts as verified. Raises `BadInput` or `Conflict`."""
    address = _read_address(email)
    try:
        validate_name(name)
    except ValidationError as error:
        raise BadInput(error.messages[0], field="name") from error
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


def find_player(name: str) -> Player | None:
    """Find an active player by name, in any letter case."""
    return Player.objects.filter(name_key=name_key(name), is_active=True).first()


def _read_address(text: str) -> str:
    address = text.strip().removeprefix("<").removesuffix(">").lower()
    try:
        validate_email(address if len(address) <= _MAX_ADDRESS else "")
    except ValidationError as error:
        raise BadInput(f"{quoted(text)} is not a mail address.", field="email") from error
    return address
