"""The page behind an invitation's link."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.forms import GuestSignUpForm
from accounts.models import Player
from accounts.names import closest_name
from accounts.sign_in.link_views import sign_in
from accounts.sign_in.remembered_guests import current_guest
from games.engine.refusals import Refusal
from games.members.accepting import accept
from games.members.models import SiteInvitation


class AcceptForm(GuestSignUpForm):
    """A name and, if wanted, a password. The link has proved the address."""

    email = None  # type: ignore[assignment]
    keeps_guest = forms.BooleanField(required=False, initial=True)

    def __init__(self, data: Any, guest: Player | None, name: str) -> None:
        super().__init__(data, guest, name)
        self.fields["name"].help_text = "The other players see this."
        password = self.fields["password"]
        password.required, password.label = False, "Password, if you want one"
        password.help_text += " With none, we mail you a code each time that you sign in."
        if guest:
            self.fields["keeps_guest"].label = f"Keep the matches that I played as {guest}"
        else:
            del self.fields["keeps_guest"]


def invitation_page(request: HttpRequest, key: str) -> HttpResponse:
    """Show the form, since mail scanners open links; sending it makes the account."""
    invitation = SiteInvitation.waiting().filter(key=key).first()
    if invitation is None:
        if SiteInvitation.objects.filter(key=key).exclude(member=None).exists():
            messages.info(request, "That invitation has been accepted already.")
            return redirect("lobby")
        return render(request, "members/invitation_gone.html", status=404)
    # The first admin is a guest, and may be trying out a link that is meant for someone else.
    guest = None if getattr(request.user, "can_organise", False) else current_guest(request)
    name = guest.username if guest else closest_name(invitation.name)
    form = AcceptForm(request.POST or None, guest, name)
    if form.is_valid():
        typed = form.cleaned_data
        kept = guest if typed.get("keeps_guest") else None
        try:
            player = accept(key, name=typed["name"], password=typed["password"], guest=kept)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            sign_in(request, player)
            messages.success(request, f"Welcome, {player}!")
            return redirect("lobby")
    return render(request, "members/invitation.html", {"invitation": invitation, "form": form})
