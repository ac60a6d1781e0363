"""Mailing a code to an address, and checking the code that comes back.

django-allauth's own code pages turn a guest away, as a guest is already signed in, and they change
the account before the mail has gone. Here a request is only noted until its code is typed.
"""

import logging
import secrets
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib.auth.hashers import check_password
from django.core.cache import cache
from django.db.models import F, Max, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.membership import sponsorship_of
from accounts.models import MailedCode, Purpose
from accounts.names import name_key
from accounts.players import owner_of, unconfirmed_holder_of
from games.common.site_identity import is_members_only
from games.engine.refusals import BadInput, OverLimit, Refusal

log = logging.getLogger(__name__)

CODE_MINUTES = 15
TRIES = 3
# How long a sign-up can still be confirmed, with a new code.
REQUEST_LIFETIME = timedelta(days=7)
# Mails can be late or out of order, so a new code does not cancel the last few.
_RECENT = 3
_BROWSER_KEY = "code_browser"
# Stored digests depend on it.
_SALT = "accounts.codes"


class MailNotSent(Refusal):
    """The mail with a code could not be sent."""

    def __init__(self) -> None:
        super().__init__(
            "mail_not_sent",
            "The mail could not be sent, and nothing was changed. Check the address, "
            "or try again in a few minutes.",
        )


def send(request: HttpRequest, asked: MailedCode) -> None:
    """Mail a new code for what is asked, and then note it. Raises `OverLimit` or `MailNotSent`."""
    _check_limits(request, asked)
    adapter = get_adapter(request)
    code = adapter.generate_login_code()
    context = {"code": code, "minutes": CODE_MINUTES}
    template = f"account/email/{_template_for(request, asked)}"
    try:
        adapter.send_mail(template, asked.address, context)
    # Each back end has errors of its own.
    except Exception as error:
        log.exception("A code cannot be mailed. `spyhop mailcheck` says more.")
        raise MailNotSent from error
    # Made from the session's key, so that two presses at once agree on it.
    browser = request.session.setdefault(
        _BROWSER_KEY, _digest(request.session.session_key or secrets.token_hex())
    )
    MailedCode.objects.create(
        browser=browser,
        first_browser=asked.first_browser or browser,
        purpose=asked.purpose,
        address=asked.address,
        digest=_digest(_plain(code)),
        tries_left=TRIES,
        player_id=asked.player_id,
        name=asked.name,
        name_key=name_key(asked.name),
        password=asked.password,
    )


def asked_in(request: HttpRequest) -> QuerySet[MailedCode]:
    """The codes that this browser has asked for, newest first."""
    return _unexpired().filter(browser=request.session.get(_BROWSER_KEY, ""))


def is_usable(code: MailedCode) -> bool:
    """Return whether a code has tries left and has not expired."""
    return code.tries_left > 0 and is_fresh(code)


def is_fresh(code: MailedCode) -> bool:
    """Return whether a code has not yet expired."""
    return timezone.now() - code.sent_at < timedelta(minutes=CODE_MINUTES)


def check(request: HttpRequest, latest: MailedCode, typed: str) -> None:
    """Use up one try. Raises `BadInput` unless a recent code for this request was typed."""
    recent = asked_in(request).filter(purpose=latest.purpose, address=latest.address)
    for code in filter(is_fresh, recent[:_RECENT]):
        # The database counts, so guesses that are sent at once get no more tries.
        has_try = recent.filter(pk=code.pk, tries_left__gt=0).update(tries_left=F("tries_left") - 1)
        if has_try and constant_time_compare(code.digest, _digest(_plain(typed))):
            return
    latest.tries_left = max(0, latest.tries_left - 1)
    raise BadInput("That is not the code. Check it against the latest mail.")


def sign_up_for(request: HttpRequest, address: str) -> MailedCode | None:
    """The sign-up that proving an address would finish: this browser's own, or else the latest.

    Never another browser's guest, or one mistyped address would hand them to a stranger.
    """
    own = asked_in(request).filter(purpose=Purpose.SIGN_UP, address=address)
    return own.first() or _sign_ups().filter(address=address, player=None).first()


def sign_up_with(login: str, password: str) -> MailedCode | None:
    """The unconfirmed sign-up that has this password, and this name or address."""
    found = _sign_ups().filter(Q(name_key=name_key(login)) | Q(address=login.lower()))
    # Hashing is slow, so only a few are tried. Each new code repeats its sign-up's hash.
    latest = found.values("password").annotate(latest=Max("pk")).values("latest")
    distinct = found.filter(pk__in=latest)[:_RECENT]
    return next((one for one in distinct if check_password(password, one.password)), None)


def note_sign_in(sign_up: MailedCode, login: str) -> bool:
    """Note that a sign-up's password was typed with a login. False if it had been before."""
    key = _digest(f"{sign_up.password} {name_key(login)}")
    return cache.add(f"sign-up:{key}", True, REQUEST_LIFETIME.total_seconds())


def _unexpired() -> QuerySet[MailedCode]:
    since = timezone.now() - REQUEST_LIFETIME
    codes = MailedCode.objects.filter(sent_at__gt=since).exclude(player__is_active=False)
    if is_members_only():
        # Sign-ups lapse when a site is closed, but its first admin is a guest who must sign up.
        may_organise = Q(player__is_staff=True) | Q(player__is_organiser=True)
        return codes.filter(~Q(purpose=Purpose.SIGN_UP) | may_organise)
    return codes


def _sign_ups() -> QuerySet[MailedCode]:
    return _unexpired().filter(purpose=Purpose.SIGN_UP)


def _check_limits(request: HttpRequest, asked: MailedCode) -> None:
    action = "reset_password" if asked.purpose == Purpose.RESET else "request_login_code"
    is_allowed = ratelimit.consume(request, action=action, key=asked.address)
    if is_allowed and asked.player:
        is_allowed = ratelimit.consume(request, action="manage_email", user=asked.player)
    if not is_allowed:
        detail = "Several codes have just been asked for. Wait a minute before you ask for another."
        raise OverLimit("rate_limited", detail, retry_after=60)


def _template_for(request: HttpRequest, asked: MailedCode) -> str:
    """Choose the mail. Only it tells whether an address has an account; the pages never do."""
    has_account = owner_of(asked.address) is not None
    if asked.purpose == Purpose.NEW_ADDRESS:
        return "email_confirmation"
    if asked.purpose == Purpose.SIGN_UP:
        return "account_already_exists" if has_account else "email_confirmation"
    is_signing_up = sign_up_for(request, asked.address) or sponsorship_of(asked.address)
    if not (has_account or is_signing_up or unconfirmed_holder_of(asked.address)):
        return "unknown_account"
    return "password_reset_code" if asked.purpose == Purpose.RESET else "login_code"


def _plain(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()


def _digest(text: str) -> str:
    return salted_hmac(_SALT, text, algorithm="sha256").hexdigest()
