"""Starting a match against bots or from the form, and joining one."""

import hmac

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.refusals import BadInput, Missing, Refusal
from games.matches.play import programs, seating
from games.matches.reading.headlines import listing
from games.matches.reading.selectors import usual_level
from games.matches.rest.games import title_at
from games.matches.store import event_store
from games.matches.store.stored_match import StoredMatch
from games.variants.selectors import choices_for, find_variant, variant_at
from games.web.error_pages import page_view
from games.web.guests import as_player_or_guest
from games.web.match_form import MatchForm
from games.web.request_input import entropy_of, int_parameter


@require_POST
@page_view
def play_now(request: HttpRequest, slug: str) -> HttpResponse:
    """Start a match between the visitor and bots, or a program that is on offer."""
    title = title_at(slug)
    recommended = title.recommended_variant
    variant = request.POST.get("variant") or (recommended.id if recommended else None)
    counts = title.seat_counts_of(find_variant(title, variant)) if variant else title.seat_counts

    def create(player: Player) -> StoredMatch:
        seats = [f"bot:{usual_level(player.pk, title.slug)}"] * min(counts)
        own, side_of = int_parameter(request, "seat", 0) % len(seats), title.rules.side_of
        seats[own], lapse_after = player.username, None
        if name := request.POST.get("program") or request.GET.get("program"):
            opposite = next(seat for seat in range(len(seats)) if side_of(seat) != side_of(own))
            seats[opposite] = programs.offered_program(name, title, player).username
            lapse_after = programs.JOIN_WITHIN
        return seating.create_match(
            player, game=title.slug, seats=seats, variant=variant, lapse_after=lapse_after
        )

    return redirect("match", as_player_or_guest(request, create).id)


@page_view
def new_match(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the form that sets a match up, and create the match when it is valid."""
    title = title_at(slug)
    # Before the form, so that a link to no variant does not offer the standard rules in silence.
    given = request.GET.get("variant")
    linked = variant_at(title, given) if given else None
    variants = choices_for(title, request.user.pk, request.POST.get("variant"), given)
    form = MatchForm(title, request.POST or None, variants=variants, linked=linked)
    if form.is_valid():
        try:
            stored = as_player_or_guest(
                request, lambda player: seating.create_match(player, **form.match(player))
            )
            return redirect("match", stored.id)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    return render(request, "web/new_match.html", {"title": title, "form": form})


@page_view
def join(request: HttpRequest, id: str, code: str = "") -> HttpResponse:
    """Show an invitation, and take a seat when its button is pressed."""
    stored, problem = event_store.read(id), None
    is_invited = hmac.compare_digest(code.lower().encode(), stored.invitation.encode())
    if not is_invited and not stored.is_visible_to(request.user.pk):
        raise Missing(event_store.NO_SUCH_MATCH)
    if stored.state.seats_of(request.user.pk):
        return redirect("match", stored.id)
    if request.method == "POST":
        entropy = entropy_of(request)
        try:
            as_player_or_guest(
                request, lambda player: seating.join(id, player, entropy=entropy, invitation=code)
            )
            return redirect("match", stored.id)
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
