"""Signing in with a password, signing out, and going back to a guest that the browser remembers."""

from functools import wraps
from typing import Any

from allauth.account.views import LoginView, LogoutView
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.middleware import View
from accounts.models import MailedCode, Purpose
from accounts.players import addresses_of
from accounts.sign_in import codes, remembered_guests
from accounts.sign_in.adapter import UNDO_FAILURE
from accounts.sign_in.code_views import mail_code, to_code_page
from accounts.sign_in.link_views import sign_in
from accounts.suspended import require_not_suspended


class SignInView(LoginView):  # type: ignore[misc]
    """Signs in with a password, or asks for a code if the address is not yet confirmed."""

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(**context) | self._links()

    def form_valid(self, form: Any) -> Any:
        player = form.user
        require_not_suspended(player)
        if player.is_active and player.email and not addresses_of(player.pk).exists():
            asked = MailedCode(purpose=Purpose.NEW_ADDRESS, address=player.email, player=player)
            return self._ask_to_confirm(asked, form)
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> Any:
        typed = form.cleaned_data
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response = super().form_invalid(form)
            response.status_code, response["Retry-After"] = 429, 300
            return response
        if form.non_field_errors() and (
            sign_up := codes.sign_up_with(typed["login"], typed["password"])
        ):
            del form.errors[NON_FIELD_ERRORS]
            # The first time counts, or signing up with each guess would get round the limit.
            if not codes.note_sign_in(sign_up, typed["login"]):
                self.request.META[UNDO_FAILURE]()
            return self._ask_to_confirm(sign_up, form)
        return super().form_invalid(form)

    def _ask_to_confirm(self, asked: MailedCode, form: Any) -> HttpResponse:
        messages.info(self.request, "Your address is not confirmed yet.")
        sent = codes.asked_in(self.request).first()
        is_same = sent and (sent.address, sent.password) == (asked.address, asked.password)
        if sent and is_same and sent.purpose == asked.purpose and codes.is_usable(sent):
            return to_code_page(self.request, sent)
        return mail_code(self.request, asked, self.template_name, form, **self._links())

    def _links(self) -> dict[str, str]:
        url = self.passthrough_next_url(reverse("account_request_login_code"))
        return {"request_login_code_url": url}


class SignOutView(LogoutView):  # type: ignore[misc]
    """Signs out, and if asked forgets the browser's guests, so the next person cannot use them."""

    def post(self, request: HttpRequest) -> Any:
        response = super().post(request)
        if "forget_guests" in request.POST:
            remembered_guests.forget_all(request, response)
        return response


def not_for_guests(view: View) -> View:
    """Send guests to the sign-up page, where they get an address and a password together."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return (
            redirect("account_signup")
            if remembered_guests.current_guest(request)
            else view(request)
        )

    return guarded


@require_POST
def switch_to_guest(request: HttpRequest) -> HttpResponse:
    """Sign in as a guest that this browser remembers, or forget them."""
    response = redirect("lobby")
    for guest in remembered_guests.other_guests(request):
        if request.POST.get("guest") == str(guest.pk):
            sign_in(request, guest)
            messages.success(request, f"You are playing as {guest} again.")
        elif request.POST.get("forget") == str(guest.pk):
            remembered_guests.forget(request, response, guest)
            messages.success(request, f"This browser has forgotten {guest}.")
    return response
