"""Clean-ups of unused accounts, and of tokens, links, codes and holidays that have expired."""

import contextlib
from datetime import datetime

from django.db.models import ProtectedError

from accounts.models import CacheEntry, Holiday, MailedCode, Player, SignInLink, Suspension, Token
from accounts.sign_in.codes import REQUEST_LIFETIME
from games.common.batches import delete_in_batches, in_batches
from games.common.housekeeping import MONTH, YEAR, clean_ups


@clean_ups.register("accounts")
def delete_unused_accounts(now: datetime) -> None:
    """Delete guests and sign-ups that never proved an address, and that nothing refers to."""
    unused = Player.objects.filter(
        date_joined__lt=now - MONTH,
        is_staff=False,
        is_organiser=False,
        seats=None,
        created_matches=None,
        entries=None,
        tokens=None,
    )
    for account in in_batches(unused.exclude(emailaddress__verified=True), 1):
        with contextlib.suppress(ProtectedError):
            account.delete()


@clean_ups.register("tokens")
def delete_expired_tokens(now: datetime) -> None:
    delete_in_batches(Token.objects.filter(expires_at__lt=now - MONTH))


@clean_ups.register("sign-in links")
def delete_sign_in_links(now: datetime) -> None:
    delete_in_batches(SignInLink.objects.filter(expires_at__lt=now))


@clean_ups.register("mailed codes")
def delete_mailed_codes(now: datetime) -> None:
    delete_in_batches(MailedCode.objects.filter(sent_at__lt=now - REQUEST_LIFETIME))


@clean_ups.register("the cache")
def delete_cache_entries(now: datetime) -> None:
    delete_in_batches(CacheEntry.objects.filter(expires__lt=now))


@clean_ups.register("holidays")
def delete_holidays(now: datetime) -> None:
    delete_in_batches(Holiday.objects.filter(ends_at__lt=now - YEAR))


@clean_ups.register("suspensions")
def delete_suspensions(now: datetime) -> None:
    delete_in_batches(Suspension.objects.filter(ends_at__lt=now - YEAR))
