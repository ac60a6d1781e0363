"""Issuing and checking API tokens and one-time sign-in links."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.limits import MAX_TOKENS, check_quota
from accounts.models import Player, SignInLink, Token
from accounts.prepared import execute

LINK_LIFETIME = timedelta(days=7)

_HOLDER = """
    SELECT p.id, p.username, p.is_staff
    FROM accounts_token t JOIN accounts_player p ON p.id = t.player_id
    WHERE t.digest = %s AND p.is_active
"""


def issue_token(player: Player, label: str = "") -> tuple[Token, str]:
    """Make a token. The text that is returned with it cannot be found again."""
    check_quota(player.tokens.all(), MAX_TOKENS, "API tokens. Revoke one first")
    text = f"spy_{secrets.token_hex(24)}"
    return Token.objects.create(player=player, label=label, digest=_digest(text)), text


def player_with_token(text: str) -> Player | None:
    """The active player that a token belongs to."""
    rows = execute(_HOLDER, [_digest(text)]).fetchall()
    # The other fields are read if they are asked for.
    return Player.from_db("default", ("id", "username", "is_staff"), rows[0]) if rows else None


def issue_sign_in_link(player: Player) -> str:
    """Make a one-time link, and return its path."""
    key = secrets.token_hex(24)
    expiry = timezone.now() + LINK_LIFETIME
    SignInLink.objects.create(player=player, digest=_digest(key), expires_at=expiry)
    return reverse("sign-in-link", args=[key])


def player_with_link(key: str, *, use_up: bool) -> Player | None:
    """The player that a link signs in. Of two requests that use it up, only one gets them."""
    link = _live_links(key).select_related("player").first()
    if link is None or (use_up and not _live_links(key).delete()[0]):
        return None
    return link.player


def _live_links(key: str) -> QuerySet[SignInLink]:
    links = SignInLink.objects.filter(digest=_digest(key), player__is_active=True)
    return links.filter(expires_at__gt=timezone.now())


def _digest(text: str) -> str:
    # These are 192 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(text.encode()).hexdigest()
