"""Issuing and revoking API tokens, and one-time sign-in links."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player, SignInLink, Token
from accounts.players import add_guest, has_admin
from accounts.rights import UNLIMITED, Rights
from games.common.hooks import Hook
from games.common.limits import MAX_TOKENS, check_quota
from games.common.long_lists import missing_from
from games.engine.refusals import BadInput, Missing

LINK_LIFETIME = timedelta(days=7)

# Each function is given a match's id and a player's, and raises `Missing` if they cannot see it.
match_checks: Hook[Callable[[str, int], object]] = Hook("token_checks")
# Each is given the id of a token for one match, and raises a `Refusal` if it may now only read.
change_checks: Hook[Callable[[int], object]] = Hook("token_checks")


def issue_token(
    player: Player, label: str = "", rights: Rights = UNLIMITED, *, issuer: Rights = UNLIMITED
) -> tuple[Token, str]:
    """Make a token. The text that is returned with it cannot be found again. Raises a `Refusal`.

    `issuer` is the rights of the token that asks for it, if one does.
    """
    issuer.require_covers(rights, "make")
    if rights.has_expired:
        raise BadInput("expires_at must be in the future.", field="expires_at")
    if rights.match:
        _require_visible(rights.match, player)
    require_room_for_token(player)
    text = f"spy_{secrets.token_hex(24)}"
    token = player.tokens.create(
        label=label,
        digest=digest_of(text),
        scopes=None if rights.scopes is None else rights.scopes.value,
        match=rights.match or "",
        expires_at=rights.expires_at,
    )
    return token, text


def require_room_for_token(player: Player) -> None:
    """Raise `OverLimit` if a player may have no more tokens, even without the expired ones."""
    if player.tokens.count() >= MAX_TOKENS:
        player.tokens.filter(expires_at__lte=timezone.now()).delete()
    check_quota(player.tokens.all(), MAX_TOKENS, "API tokens. Revoke one first")


def revoke_token(player: Player, number: int, *, revoker: Rights) -> None:
    """Have one token revoke another, if it could have made it. Raises a `Refusal`."""
    if (token := player.tokens.filter(pk=number).first()) is None:
        raise Missing("You have no such token.")
    revoker.require_covers(token.rights, "revoke")
    token.delete()


def ended_among(tokens: set[int]) -> set[int]:
    """Those of some tokens that have expired or been revoked, or whose account is closed."""
    working = Token.objects.filter(player__is_active=True)
    return missing_from(working.exclude(expires_at__lte=timezone.now()), tokens)


def _require_visible(match: str, player: Player) -> None:
    try:
        for _, check in match_checks:
            check(match, player.pk)
    except Missing as refusal:
        raise BadInput(refusal.detail, field="match") from refusal


def issue_sign_in_link(player: Player | None) -> str:
    """Make a one-time link and return its path. With no player, it is for a site's first admin."""
    if player is None:
        SignInLink.objects.filter(player=None).delete()
    key = secrets.token_hex(24)
    expiry = timezone.now() + LINK_LIFETIME
    SignInLink.objects.create(player=player, digest=digest_of(key), expires_at=expiry)
    # Spelled out, since `reverse` would load every page into a command.
    return f"/sign-in/{key}/"


def find_link(key: str) -> SignInLink | None:
    """The link with this key, if it still works."""
    link = SignInLink.objects.filter(digest=digest_of(key), expires_at__gt=timezone.now()).first()
    if link is None:
        return None
    return link if (link.player.is_active if link.player else not has_admin()) else None


@transaction.atomic
def use_link(link: SignInLink) -> Player | None:
    """Use a link up. Of two requests that try at once, only one gets the player."""
    if not SignInLink.objects.filter(pk=link.pk).delete()[0]:
        return None
    return link.player or add_guest("Captain", is_admin=True)


def digest_of(text: str) -> str:
    """The hash that is stored for a token or a link."""
    # These are 192 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(text.encode()).hexdigest()
