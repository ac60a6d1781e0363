"""What one token may do, and the rule that it gives nothing more to another."""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.utils import timezone

from accounts.scopes import InsufficientScope, Scope


@dataclass(frozen=True, slots=True)
class Rights:
    """The limits on a token. With none, it can do all that its owner can, for ever."""

    scopes: Scope | None = None
    match: str | None = None
    expires_at: datetime | None = None

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def may_invite(self) -> bool:
        """Whether it is shown a match's invitation code, with which anyone can take a seat."""
        return self.match is None and self.allows(Scope.PLAY)

    def allows(self, needed: Scope) -> bool:
        """Say whether it has any of these scopes. `play` includes `read`."""
        if self.scopes is None:
            return True
        return bool(self.scopes & needed) or (Scope.READ in needed and Scope.PLAY in self.scopes)

    def require_scope(self, needed: Scope) -> None:
        """Raise `InsufficientScope` unless it has any of these scopes."""
        if not self.allows(needed):
            names = " or ".join(f'"{name}"' for name in needed.names)
            raise InsufficientScope(f"This needs a token with the scope {names}.")

    def require_covers(self, other: "Rights", verb: str) -> None:
        """Raise `InsufficientScope` if the token to make or revoke is broader or lasts longer."""
        if excess := self._excess_of(other):
            raise InsufficientScope(f"This token cannot {verb} one that {excess}.")

    def require_no_expiry(self, what: str) -> None:
        """Raise `InsufficientScope` if this token would be outlived by what it asks to make."""
        if self.expires_at:
            raise InsufficientScope(f"{what} would outlast this token, which expires.")

    def _excess_of(self, other: "Rights") -> str | None:
        if self.scopes and not (other.scopes and all(map(self.allows, other.scopes))):
            return f"has more than its own `scopes` ({', '.join(self.scopes.names)})"
        if self.match and other.match != self.match:
            return f"goes beyond its own `match` ({self.match})"
        if self.expires_at and not (other.expires_at and other.expires_at <= self.expires_at):
            end = self.expires_at.astimezone(UTC).isoformat().replace("+00:00", "Z")
            return f"lasts past its own `expires_at` ({end})"
        return None


UNLIMITED = Rights()
