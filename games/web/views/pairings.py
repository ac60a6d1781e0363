"""Entering the code that a table in Tabletop Simulator shows, and revoking its pairing."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.common.api.errors import status_of
from games.engine.contract.statuses import SeatStatus
from games.engine.refusals import Refusal
from games.matches.models import Match
from games.matches.reading.selectors import own_seat, read_all, visible_match
from games.pairings import approving
from games.web.contexts.pairings import pairings_context
from games.web.error_pages import page_view
from games.web.request_input import current_player, int_parameter

_MATCHES_OFFERED = 30


@page_view
def choose_match(request: HttpRequest) -> HttpResponse:
    """The address that a table shows. It leads to the pairing page of the visitor's match."""
    seated = Match.objects.filter(
        seats__player=request.user.pk or 0, seats__is_live=True, seats__status=SeatStatus.SEATED
    )
    latest = seated.distinct().order_by("-updated_at", "id")[:_MATCHES_OFFERED]
    matches, code = read_all(latest), request.GET.get("code", "")
    if len(matches) == 1:
        query = {"code": code} if code else None
        return redirect(reverse("pairings", args=[matches[0].id], query=query))
    return render(request, "web/pair.html", {"matches": matches, "code": code})


@login_required
@page_view
def match_pairings(request: HttpRequest, id: str) -> HttpResponse:
    player = current_player(request)
    stored = visible_match(id, player.pk)
    own_seat(stored, player.pk)
    code, error, status = request.POST.get("code") or request.GET.get("code", ""), "", 200
    if request.method == "POST":
        try:
            if "revoke" in request.POST:
                approving.revoke(stored.id, player, int_parameter(request, "revoke", 0))
                messages.success(request, "Revoked. That table can no longer play your seat.")
            else:
                approving.approve(stored.id, player, code)
                messages.success(request, "Paired. The table will seat you in a moment.")
            return redirect("pairings", stored.id)
        except Refusal as refusal:
            error, status = refusal.detail, status_of(refusal)
    context = {"stored": stored, "code": code, "error": error}
    return render(
        request,
        "web/pairings.html",
        {**context, **pairings_context(stored, player.pk)},
        status=status,
    )
