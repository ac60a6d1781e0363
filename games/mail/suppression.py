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


def stopped_among(addresses: Iterable[str]) -> set[str]:
    stopped = set(Suppression.objects.exclude(stopped_at=None).values_list("digest", flat=True))
    return {address for address in addresses if _digest(address) in stopped}


def refusing_among(addresses: Iterable[str]) -> set[str]:
    by_digest = {_digest(address): address for address in addresses}
    refusing = Suppression.objects.filter(digest__in=by_digest, refuses_invitations=True)
    return {by_digest[digest] for digest in refusing.values_list("digest", flat=True)}


def why_mail_stopped(player: Player) -> str | None:
    """Why a player gets no mail, if their address has bounced."""
    address = addresses_of(player.pk).first()
    if address is None or (suppressed := suppression_of(address)).stopped_at is None:
        return None
    when = timezone.localtime(suppressed.stopped_at)
    return (
        f"Mail to {address} has been stopped since {when.day} {when:%B}: {suppressed.stopped_why}"
    )


def stop_mail(address: str, report: str) -> None:
    """Stop writing to an address that has bounced for good."""
    why = f"its server turned our mail away for good ({report})."
    _set(address, stopped_at=timezone.now(), stopped_why=why)


def resume_mail(address: str) -> bool:
    """Write to an address again, and say whether its mail had been stopped."""
    stopped = Suppression.objects.filter(digest=_digest(address), stopped_at__isnull=False)
    return bool(stopped.update(stopped_at=None, stopped_why=""))


def refuse_invitations(address: str, *, refuses: bool = True) -> None:
    _set(address, refuses_invitations=refuses)


def _set(address: str, **fields: object) -> None:
    Suppression.objects.update_or_create(digest=_digest(address), defaults=fields)


def _digest(address: str) -> str:
    return fingerprint(address.lower().encode())
