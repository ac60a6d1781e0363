"""Addresses that are not written to: those that bounce, and those that refuse invitations."""

from collections.abc import Iterable

from django.utils import timezone

from accounts.models import Player
from accounts.players import addresses_of
from games.engine.contract.chance import fingerprint
from games.mail.models import Suppression


def suppression_of(address: str) -> Suppression:
    """Return an address's row, or an unsaved one that suppresses nothing."""
    digest = _digest(address)
    return Suppression.objects.filter(digest=digest).first() or Suppression(digest=digest)


def suspended_among(addresses: Iterable[str]) -> set[str]:
    suspended = set(Suppression.objects.exclude(suspended_at=None).values_list("digest", flat=True))
    return {address for address in addresses if _digest(address) in suspended}


def refusing_among(addresses: Iterable[str]) -> set[str]:
    by_digest = {_digest(address): address for address in addresses}
    refusing = Suppression.objects.filter(digest__in=by_digest, refuses_invitations=True)
    return {by_digest[digest] for digest in refusing.values_list("digest", flat=True)}


def suspension_of(player: Player) -> str | None:
    """Why a player gets no mail, if their address is suspended."""
    address = addresses_of(player.pk).first()
    if address is None or (suppressed := suppression_of(address)).suspended_at is None:
        return None
    when = timezone.localtime(suppressed.suspended_at)
    return (
        f"Mail to {address} has been stopped since {when.day} {when:%B}: {suppressed.suspended_why}"
    )


def suspend(address: str, report: str) -> None:
    """Stop writing to an address that has bounced for good."""
    why = f"its server turned our mail away for good ({report})."
    _set(address, suspended_at=timezone.now(), suspended_why=why)


def lift_suspension(address: str) -> bool:
    """Write to an address again, and say whether it was suspended."""
    suspended = Suppression.objects.filter(digest=_digest(address), suspended_at__isnull=False)
    return bool(suspended.update(suspended_at=None, suspended_why=""))


def refuse_invitations(address: str, *, refuses: bool = True) -> None:
    _set(address, refuses_invitations=refuses)


def _set(address: str, **fields: object) -> None:
    Suppression.objects.update_or_create(digest=_digest(address), defaults=fields)


def _digest(address: str) -> str:
    return fingerprint(address.lower().encode())
