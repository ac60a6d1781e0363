"""Getting a match: against bots at once, by the form, by an invitation, or again."""

import hmac
import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.refusals import BadInput, Missing, Refusal
from games.matches.play import seating
from games.matches.reading.headlines import listing
from games.matches.rest.games import title_at
from games.matches.store import event_store
from games.matches.store.stored_match import StoredMatch
from games.web.match_form import MatchForm
from games.web.view_helpers import as_player, number_in, page


@require_POST
@page
def play_now(request: HttpRequest, slug: str) -> HttpResponse:
    """Seat the visitor against casual bots."""
    title = title_at(slug)
    seats = ["bot:casual"] * min(title.seat_counts)

    def create(player: Player) -> StoredMatch:
        seats[number_in(request, "seat", 0) % len(seats)] = player.username
        return seating.create_match(player, game=title.slug, seats=seats)

    return redirect("table", as_player(request, create).id)


@page
def new_match(request: HttpRequest, slug: str) -> HttpResponse:
    title = title_at(slug)
    form = MatchForm(title, request.POST or None)
    if form.is_valid():
        try:
            stored = as_player(request, lambda me: seating.create_match(me, **form.match(me)))
            return redirect("table", stored.id)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    return render(request, "web/new_match.html", {"title": title, "form": form})


@page
def join(request: HttpRequest, id: str, code: str = "") -> HttpResponse:
    """Show an invitation, and take a seat when its button is pressed."""
    stored, problem = event_store.read(id), None
    is_invited = hmac.compare_digest(code.lower().encode(), stored.invitation.encode())
    if not is_invited and not stored.is_visible_to(request.user.pk):
        raise Missing(event_store.NO_SUCH_MATCH)
    if stored.state.seats_of(request.user.pk):
        return redirect("table", stored.id)
    if request.method == "POST":
        # The browser's own randomness, so that the host cannot have chosen the dice.
        entropy = request.POST.get("entropy", "")[:100] or secrets.token_hex(16)
        try:
            as_player(request, lambda me: seating.join(id, me, entropy=entropy, invitation=code))
            return redirect("table", stored.id)
        except BadInput as refusal:
            problem = refusal.detail
    is_open = any(seat.status == SeatStatus.OPEN for seat in stored.state.seats)
    is_named = stored.is_invited(request.user.pk)
    context = {
        "listing": listing(stored, None),
        "has_room": stored.state.status == MatchStatus.OPEN and (is_open or is_named),
        "problem": problem,
    }
    return render(request, "web/join.html", context)
