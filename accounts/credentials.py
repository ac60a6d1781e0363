"""Issuing and checking API tokens and one-time sign-in links."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player, SignInLink, Token
from accounts.players import add_guest, has_admin
from games.common.limits import MAX_TOKENS, check_quota
from games.common.prepared_sql import aware, execute

LINK_LIFETIME = timedelta(days=7)

_HOLDER = """
    SELECT p.id, p.username, p.suspended_until, p.is_guest, p.is_staff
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
    if not (rows := execute(_HOLDER, [_digest(text)]).fetchall()):
        return None
    number, name, until, is_guest, is_staff = rows[0]
    values = number, name, until and aware(until), is_guest, is_staff
    # The other fields are read if they are asked for.
    fields = "id", "username", "suspended_until", "is_guest", "is_staff"
    return Player.from_db("default", fields, values)


def issue_sign_in_link(player: Player | None) -> str:
    """Make a one-time link and return its path. With no player, it is for a site's first admin."""
    if player is None:
        SignInLink.objects.filter(player=None).delete()
    key = secrets.token_hex(24)
    expiry = timezone.now() + LINK_LIFETIME
    SignInLink.objects.create(player=player, digest=_digest(key), expires_at=expiry)
    # Spelled out, since `reverse` would load every page into a command.
    return f"/sign-in/{key}/"


def find_link(key: str) -> SignInLink | None:
    """The link with this key, if it still works."""
    link = SignInLink.objects.filter(digest=_digest(key), expires_at__gt=timezone.now()).first()
    if link is None:
        return None
    return link if (link.player.is_active if link.player else not has_admin()) else None


@transaction.atomic
def use_link(link: SignInLink) -> Player | None:
    """Use a link up. Of two requests that try at once, only one gets the player."""
    if not SignInLink.objects.filter(pk=link.pk).delete()[0]:
        return None
    return link.player or add_guest("Captain", is_admin=True)


def _digest(text: str) -> str:
    # These are 192 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(text.encode()).hexdigest()
