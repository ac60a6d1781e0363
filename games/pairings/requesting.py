"""The table's side of a pairing: asking for a code, and collecting the token."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.credentials import digest_of, issue_token
from accounts.rights import Rights
from accounts.scopes import Scope
from games.common.limits import check_rate
from games.engine.refusals import BadInput
from games.pairings.models import Pairing
from games.pairings.selectors import in_force
from games.pairings.user_codes import digest_of_code, new_code

CODE_LIFETIME = timedelta(minutes=10)
POLL_INTERVAL = timedelta(seconds=2)
_TOKEN_LABEL = "A table in Tabletop Simulator"


def request_codes(client: object, held_token: int | None) -> tuple[str, str]:
    """Return a new device code and user code. `held_token` is the id of one that the table has."""
    check_rate("new pairing codes", client)
    beside = in_force().filter(token=held_token) if held_token else Pairing.objects.none()
    same_table = dict(beside.values("table", "match_id").first() or {})
    while True:
        device_code, user_code = secrets.token_hex(24), new_code()
        pairing = Pairing(
            device_digest=digest_of(device_code),
            user_digest=digest_of_code(user_code),
            codes_expire_at=timezone.now() + CODE_LIFETIME,
            **same_table,
        )
        try:
            with transaction.atomic():
                pairing.save()
        # Another table is showing this short code.
        except IntegrityError:
            continue
        return device_code, user_code


def collect_token(device_code: str) -> tuple[str, str]:
    """Return the token of an approved pairing and its match's id, once. Raises `BadInput`."""
    found = Pairing.objects.filter(
        device_digest=digest_of(device_code), codes_expire_at__gt=timezone.now()
    )
    if (pairing := found.first()) is None:
        raise _spent()
    if pairing.user_digest:
        raise _not_yet(pairing)
    with transaction.atomic():
        # Of two requests at once, only one erases the code.
        if not found.update(device_digest=None):
            raise _spent()
        approved = in_force().filter(pk=pairing.pk).first()
        if not (approved and approved.player and approved.match_id):
            raise BadInput("The pairing was revoked, or its match has ended.", code="access_denied")
        rights = Rights(Scope.PLAY, approved.match_id, approved.approver_expires_at)
        approved.token, text = issue_token(approved.player, _TOKEN_LABEL, rights)
        approved.save(update_fields=["token"])
    return text, approved.match_id


def _spent() -> BadInput:
    return BadInput("This code has expired or been used. Ask for a new one.", code="expired_token")


def _not_yet(pairing: Pairing) -> BadInput:
    if settings.SPYHOP_RATE_LIMIT:
        now = timezone.now()
        # Half the interval, since the network may bring two punctual requests closer together.
        if pairing.polled_at and now < pairing.polled_at + POLL_INTERVAL / 2:
            detail = f"Ask no more than once in {POLL_INTERVAL.seconds} seconds."
            return BadInput(detail, code="slow_down")
        Pairing.objects.filter(pk=pairing.pk).update(polled_at=now)
    return BadInput("No player has entered the code yet.", code="authorization_pending")
