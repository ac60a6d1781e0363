"""The pages that mail a code, and those on which it is typed."""

from typing import Any, cast

from allauth.account.forms import ResetPasswordKeyForm
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from allauth.core import ratelimit
from allauth.decorators import rate_limit
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.forms import AddressForm, CodeForm, GuestSignUpForm, NewAddressForm, SignUpForm
from accounts.membership import sponsorship_of
from accounts.models import MailedCode, Player, Purpose
from accounts.players import owner_of
from accounts.sign_in import apply_code, codes
from accounts.sign_in.link_views import sign_in
from accounts.sign_in.remembered_guests import current_guest
from games.engine.refusals import BadInput, Conflict, OverLimit, Refusal

# For each purpose, the page that asks for a code and the page on which it is typed.
_PAGES: dict[str, tuple[str, str]] = {
    Purpose.SIGN_UP: ("account_signup", "account_email_verification_sent"),
    Purpose.NEW_ADDRESS: ("account_email", "account_email_verification_sent"),
    Purpose.SIGN_IN: ("account_request_login_code", "account_confirm_login_code"),
    Purpose.RESET: ("account_reset_password", "account_confirm_password_reset_code"),
}


@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def sign_up(request: HttpRequest) -> HttpResponse:
    """The sign-up page. A guest who signs up keeps their account, and so their matches."""
    guest = current_guest(request)
    if request.user.is_authenticated and not guest:
        return redirect("settings")
    waiting = codes.asked_in(request).filter(purpose=Purpose.SIGN_UP).first()
    # Someone else may be at the screen by now.
    if waiting and not (codes.is_fresh(waiting) or (guest and waiting.player == guest)):
        waiting = None
    name = waiting.name if waiting else guest.username if guest else ""
    form = (
        GuestSignUpForm(_posted(request), guest, name)
        if guest
        else SignUpForm(_posted(request), name)
    )
    template = "account/keep.html" if guest else "account/signup.html"
    if not form.is_valid():
        return _page(request, template, form, waiting=waiting)
    name, address, password = (form.cleaned_data[field] for field in form.fields)
    asked = MailedCode(
        purpose=Purpose.SIGN_UP,
        address=address,
        player=guest,
        name=name,
        password=make_password(password),
    )
    return mail_code(request, asked, template, form, waiting=waiting)


def ask_for_code(request: HttpRequest, purpose: Purpose, template: str) -> HttpResponse:
    """Mail a code that signs in, or one that resets a password."""
    form = AddressForm(_posted(request))
    if not form.is_valid():
        return _page(request, template, form)
    asked = MailedCode(purpose=purpose, address=form.cleaned_data["email"])
    return mail_code(request, asked, template, form)


@login_required
def change_address(request: HttpRequest) -> HttpResponse:
    """Mail a code to the address that a player wants to change to."""
    player, template = cast(Player, request.user), "account/email_change.html"
    form = NewAddressForm(_posted(request), player)
    if not form.is_valid():
        return _page(request, template, form)
    address = form.cleaned_data["email"]
    asked = MailedCode(purpose=Purpose.NEW_ADDRESS, address=address, player=player)
    return mail_code(request, asked, template, form)


def mail_code(
    request: HttpRequest, asked: MailedCode, template: str, form: forms.Form, **context: Any
) -> HttpResponse:
    """Mail a code and go on to its page, or else show the form again with the reason."""
    try:
        codes.send(request, asked)
    except Refusal as refusal:
        return _page(request, template, form, refusal, **context)
    return to_code_page(request, asked)


def to_code_page(request: HttpRequest, code: MailedCode) -> HttpResponse:
    return redirect(_url(request, _PAGES[code.purpose][1]))


def type_code(request: HttpRequest, purposes: tuple[Purpose, ...]) -> HttpResponse:
    """Take the code that was mailed, or mail a new one. A refusal is shown on the same page."""
    code = codes.asked_in(request).filter(purpose__in=purposes).first()
    if code is None:
        return _start_again(request, purposes[0])
    if code.is_confirmed:
        return redirect(_url(request, "account_complete_password_reset"))
    is_resend, refusal = request.POST.get("action") == "resend", None
    form = CodeForm(None if is_resend else _posted(request))
    try:
        if is_resend:
            codes.send(request, code)
            messages.success(request, "We have mailed you again.")
            return to_code_page(request, code)
        if form.is_valid():
            codes.check(request, code, form.cleaned_data["code"])
            return _confirm(request, code)
    except BadInput as wrong:
        # Another press of the same button has just used the code.
        if not codes.asked_in(request).filter(pk=code.pk).exists():
            return _to_next_page(request)
        form.add_error("code", wrong.detail)
    except Refusal as refused:
        refusal = refused
    return _page(
        request,
        "account/code.html",
        form,
        refusal,
        code=code,
        is_usable=codes.is_usable(code),
        minutes=codes.CODE_MINUTES,
        is_sure=code.purpose in (Purpose.SIGN_UP, Purpose.NEW_ADDRESS),
        start_url=_start_url(request, code.purpose),
        has_mail_server=not settings.EMAIL_BACKEND.endswith("OutboxBackend"),
    )


@rate_limit(action="reset_password_from_key")  # type: ignore[untyped-decorator]
def choose_password(request: HttpRequest) -> HttpResponse:
    """The last step of a reset, once its code has been typed."""
    code = codes.asked_in(request).filter(purpose=Purpose.RESET).first()
    if code and not code.is_confirmed:
        return to_code_page(request, code)
    if code is None:
        return _start_again(request, Purpose.RESET)
    if not codes.is_fresh(code):
        code.delete()
        messages.info(request, "That code has run out, and nothing was changed. Ask for another.")
        return redirect(_start_url(request, Purpose.RESET))
    form = ResetPasswordKeyForm(_posted(request), user=code.player)
    if not form.is_valid():
        return _page(request, "account/choose_password.html", form)
    if player := apply_code.reset_password(request, code, form.cleaned_data["password1"]):
        for key in (player.name_key, player.email):
            ratelimit.clear(request, action="login_failed", key=key)
        messages.success(request, "Your password has been changed.")
        _sign_in(request, player)
    return _to_next_page(request)


def _confirm(request: HttpRequest, code: MailedCode) -> HttpResponse:
    is_sign_up = not owner_of(code.address) and not sponsorship_of(code.address)
    try:
        player = apply_code.confirm(request, code)
    except Conflict as conflict:
        codes.asked_in(request).filter(purpose=code.purpose).delete()
        messages.error(request, conflict.detail)
        return redirect(_start_url(request, code.purpose))
    if code.purpose == Purpose.RESET:
        return redirect(_url(request, "account_complete_password_reset"))
    if player is None:
        return _to_next_page(request)
    _sign_in(request, player)
    if code.purpose == Purpose.SIGN_IN and is_sign_up and not player.has_usable_password():
        messages.info(request, "You signed up in another browser, so choose your password again.")
        return redirect(_url(request, "account_set_password"))
    return _to_next_page(request)


def _sign_in(request: HttpRequest, player: Player) -> None:
    if request.user.pk != player.pk:
        sign_in(request, player)
        messages.success(request, f"You are signed in as {player}.")


def _start_again(request: HttpRequest, purpose: Purpose) -> HttpResponse:
    """Redirect a browser with no code waiting: it was used, or asked for in another one."""
    if request.user.is_authenticated and not current_guest(request):
        return _to_next_page(request)
    messages.info(
        request,
        "A code works once, and only in the browser that asked for it. You can get a new one here.",
    )
    page = "account_reset_password" if purpose == Purpose.RESET else "account_request_login_code"
    return redirect(_url(request, page))


def _start_url(request: HttpRequest, purpose: str) -> str:
    if purpose == Purpose.NEW_ADDRESS and request.user.is_anonymous:
        purpose = Purpose.SIGN_UP
    return _url(request, _PAGES[purpose][0])


def _to_next_page(request: HttpRequest) -> HttpResponse:
    return redirect(get_next_redirect_url(request) or reverse("lobby"))


def _url(request: HttpRequest, name: str) -> str:
    """A page's address, with the page to go to once signed in."""
    return str(passthrough_next_redirect_url(request, reverse(name), REDIRECT_FIELD_NAME))


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _page(
    request: HttpRequest,
    template: str,
    form: forms.Form,
    refusal: Refusal | None = None,
    **context: Any,
) -> HttpResponse:
    links = {
        "login_url": _url(request, "account_login"),
        "signup_url": _url(request, "account_signup"),
        "code_url": _url(request, "account_email_verification_sent"),
    }
    response = render(request, template, {"form": form, "refusal": refusal, **links, **context})
    if isinstance(refusal, OverLimit):
        response.status_code, response["Retry-After"] = 429, refusal.retry_after
    return response
