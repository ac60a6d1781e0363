"""Adding and finding players."""

import contextlib
import secrets
from collections.abc import Callable, Container
from typing import Any, TypeVar

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts.addresses import read_address
from accounts.models import Player
from accounts.names import FORMER_PLAYER, MAX_NAME, name_key, normalise_name, validate_name
from games.engine.refusals import BadInput, Conflict, Missing
from games.engine.words.english import quoted

Saved = TypeVar("Saved")

_HONORIFICS = ("mr", "mrs", "ms", "miss", "mx", "dr", "prof", "rev", "sir", "frau", "herr", "mme")


def add_player(
    name: str, email: str, *, is_admin: bool = False, is_organiser: bool = False
) -> Player:
    """Add a player whose address counts as verified. Raises `BadInput` or `Conflict`."""
    address = read_address(email)
    name = read_name(name)
    try:
        with transaction.atomic():
            player = Player.objects.create_user(
                name, address, is_staff=is_admin, is_superuser=is_admin, is_organiser=is_organiser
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
    return _add_under_free_name(wanted, is_guest=True, is_staff=is_admin, is_superuser=is_admin)


def add_invited_player(
    address: str, name: str, *, name_on_mail: str, inviter: int | None
) -> Player:
    """Add someone who has answered from their address. Raises `BadInput` for a bad `name`."""
    wanted = read_name(name) if name else f"Player {1000 + secrets.randbelow(9000)}"
    if not name:
        with contextlib.suppress(BadInput):
            # Names are public, so a surname is left off. "Smith, Ann" is Ann.
            words = name_on_mail.rpartition(",")[2].split()
            wanted = read_name(
                next((w for w in words if w.lower().strip(".") not in _HONORIFICS), "")
            )
    return _add_verified(wanted, address, inviter)


def add_entered_player(
    address: str, name: str, organiser: int, avoid: Container[str] = ()
) -> Player | None:
    """Add someone whose address an organiser vouches for; None if a closed account has it."""
    if EmailAddress.objects.filter(email=address, verified=True).exists():
        return None
    return _add_verified(read_name(name), address, organiser, avoid)


def _add_verified(
    wanted: str, address: str, inviter: int | None, avoid: Container[str] = ()
) -> Player:
    # The best guess, for a relative or a friend.
    zone = Player.objects.filter(pk=inviter or 0).values_list("time_zone", flat=True).first()
    player = _add_under_free_name(wanted, avoid, email=address, time_zone=zone or "UTC")
    EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
    return player


def _add_under_free_name(wanted: str, avoid: Container[str] = (), **fields: Any) -> Player:
    return _under_free_name(wanted, lambda name: Player.objects.create_user(name, **fields), avoid)


def rename(player: Player, wanted: str, avoid: Container[str] = ()) -> None:
    """Give a player a name. One that is taken, or whose key is in `avoid`, gets a number."""
    _under_free_name(wanted, lambda name: update(player, username=name), avoid)


def _under_free_name(wanted: str, save: Callable[[str], Saved], avoid: Container[str]) -> Saved:
    free, number = wanted, 1
    while True:
        if name_key(free) not in avoid:
            with contextlib.suppress(IntegrityError), transaction.atomic():
                return save(free)
        # After a few tries, jump: a common name may have many holders.
        number = number + 1 if number < 9 else 10 + secrets.randbelow(10**5)
        free = f"{wanted[: MAX_NAME - 7]} {number}"


def update(player: Player, **fields: object) -> None:
    """Change some of a player's settings, and leave the others as they are stored."""
    if "time_zone" in fields:
        fields["has_own_time_zone"] = True
    for name, value in fields.items():
        setattr(player, name, value)
    player.save(update_fields=[*fields, *["name_key"] * ("username" in fields)])


def adopt_time_zone(player: Player, zone: str) -> None:
    """Give a player their browser's zone, unless they have one of their own by now."""
    with transaction.atomic():
        unset = Player.objects.filter(pk=player.pk, has_own_time_zone=False, is_active=True)
        if unset.update(has_own_time_zone=True):
            update(player, time_zone=zone)


def set_address(player: Player, address: str) -> None:
    """Make a proved address the player's only one. Raises `IntegrityError` if it is another's."""
    with transaction.atomic():
        EmailAddress.objects.filter(user=player).delete()
        EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
        update(player, email=address, is_guest=False)


def has_admin() -> bool:
    return Player.objects.filter(is_staff=True, is_active=True).exists()


def blank(player: Player) -> None:
    """Remove all that identifies a player, and keep the row that their matches refer to."""
    for owned in (
        EmailAddress.objects.filter(user=player),
        player.tokens.all(),
        player.holidays.all(),
        player.suspensions.all(),
        player.blocks.all(),
        player.blocks_against.all(),
    ):
        owned.delete()
    player.username = f"{FORMER_PLAYER} {player.pk}"
    player.email, player.birth_date, player.time_zone, player.last_login = "", None, "UTC", None
    player.quiet_from = player.quiet_until = player.away_until = player.suspended_until = None
    player.offered_games, player.polled_at = [], None
    player.is_active = player.is_staff = player.is_superuser = player.is_organiser = False
    player.set_unusable_password()
    player.save()


def read_name(name: str, field: str = "name") -> str:
    """Normalise a name. Raises `BadInput` if it cannot be one."""
    try:
        validate_name(name)
    except ValidationError as error:
        raise BadInput(error.messages[0], field=field) from error
    return normalise_name(name)


def find_player(name: str) -> Player | None:
    """Find an active player by name, in any letter case."""
    return Player.objects.filter(name_key=name_key(name), is_active=True).first()


def player_named(name: str) -> Player:
    """Find an active player by a name that someone typed. Raises `Missing`."""
    if "\x00" in name or (player := find_player(name)) is None:
        raise Missing(f"There is no player {quoted(name)}.")
    return player


def owner_of(address: str) -> Player | None:
    """The active player who has verified an address."""
    verified = EmailAddress.objects.filter(email=address.lower(), verified=True)
    return Player.objects.filter(pk__in=verified.values("user_id"), is_active=True).first()


def unconfirmed_holder_of(address: str) -> Player | None:
    """The player, made by an earlier release, who signed up with an address and proved none."""
    holders = Player.objects.filter(emailaddress__email=address, is_active=True)
    return holders.exclude(emailaddress__verified=True).last()


def addresses_of(player: int | None) -> QuerySet[Any, str]:
    """A player's verified addresses, the one that is written to first."""
    verified = EmailAddress.objects.filter(user_id=player, verified=True).order_by("-primary")
    addresses: QuerySet[Any, str] = verified.values_list("email", flat=True)
    return addresses
