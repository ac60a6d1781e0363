"""The admin's one page of invitations, for organisers as well as staff."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from unfold.admin import ModelAdmin

from accounts.membership import sponsorship_of
from accounts.models import Player
from games.common.routes import with_body_limit
from games.engine.refusals import Missing, Refusal
from games.engine.words.english import listed
from games.mail import suppression
from games.members import inviting
from games.members.models import SiteInvitation
from games.tournaments.roster.files import MAX_BYTES

_PAGE_SIZE, _ADDRESSES_NAMED = 50, 5


@admin.register(SiteInvitation)
class SiteInvitationAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = with_body_limit(MAX_BYTES, self.admin_site.admin_view(self.page))
        return [path("", view, name="members_siteinvitation_changelist")]

    def page(self, request: Any) -> HttpResponse:
        problem = ""
        if request.method == "POST":
            try:
                _act(request, request.user)
                return redirect(request.get_full_path())
            except Refusal as refusal:
                problem = refusal.detail
        own = inviting.invitations_of(request.user).select_related("inviter", "member")
        page = Paginator(own.order_by("-sent_at"), _PAGE_SIZE).get_page(request.GET.get("page"))
        context = {
            "title": "Invitations",
            "problem": problem,
            "typed": request.POST.get("invitees", ""),
            "page": page,
            "rows": _with_statuses(list(page)),
        }
        return render(
            request, "members/admin.html", self.admin_site.each_context(request) | context
        )

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


def _act(request: HttpRequest, organiser: Player) -> None:
    if "revoke" in request.POST:
        invitation = _unaccepted(organiser, request.POST["revoke"])
        inviting.revoke(invitation)
        messages.success(request, f"The invitation to {invitation.address} no longer works.")
        if sponsorship_of(invitation.address):
            still = "They can still join, because they are on a tournament's roster."
            messages.warning(request, f"{still} Remove them from it to keep them out.")
        return
    if "resend" in request.POST:
        names = {_unaccepted(organiser, request.POST["resend"]).address: ""}
    else:
        names = inviting.read_invitees(request.POST.get("invitees", ""))
    outcome = inviting.invite(organiser, names)
    if outcome.invited:
        messages.success(request, f"Invited {_named(outcome.invited)}.")
    for why, addresses in outcome.skipped.items():
        messages.warning(request, f"{why}, so not invited: {listed(addresses)}.")


def _unaccepted(organiser: Player, number: str) -> SiteInvitation:
    own = inviting.invitations_of(organiser).filter(member=None)
    if number.isdecimal() and (invitation := own.filter(pk=number[:18]).first()):
        return invitation
    raise Missing("That invitation has been accepted, declined or revoked meanwhile.")


def _named(addresses: Sequence[str]) -> str:
    is_few = len(addresses) <= _ADDRESSES_NAMED
    return listed(addresses) if is_few else f"{len(addresses):,} people"


def _with_statuses(invitations: Sequence[SiteInvitation]) -> list[tuple[SiteInvitation, str, str]]:
    """Each invitation with its status, and the colour of that."""
    addresses = [one.address for one in invitations]
    bounced = suppression.stopped_among(addresses)
    refusing = suppression.refusing_among(addresses)

    def status(invitation: SiteInvitation) -> tuple[str, str]:
        if invitation.member:
            return f"Joined as {invitation.member}", "good"
        if invitation.address in bounced:
            return "The mail bounced", "bad"
        if invitation.address in refusing:
            return "Wants no invitations", "bad"
        return ("Expired", "warn") if invitation.expires_at <= timezone.now() else ("Waiting", "")

    return [(one, *status(one)) for one in invitations]
