"""The controls, the board and the scores as they would be after some steps. Nothing is stored."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET

from games.common.limits import check_rate
from games.engine.refusals import BadInput, Conflict, Forbidden
from games.matches.reading.selectors import own_seat, visible_match
from games.matches.rest.inputs import MAX_MOVE_LENGTH, MAX_MOVES
from games.web.contexts.controls import controls_context, hand_of
from games.web.contexts.position import position_context
from games.web.contexts.viewing import viewing_of
from games.web.error_pages import page_view


@require_GET
@page_view
def laid_out_steps(request: HttpRequest, id: str) -> HttpResponse:
    """Draw the outcome of each `step` in the query, or else say in `notice` why they do not fit."""
    stored = visible_match(id, request.user.pk)
    if (player := request.user.pk) is None:
        raise Forbidden("not_seated", "You are signed out. Sign in to play.")
    check_rate("laid-out steps", player)
    seat = own_seat(stored, player)
    steps = request.GET.getlist("step")
    # The move that sends them must fit in the same request.
    if not 1 <= len(steps) < MAX_MOVES or max(map(len, steps)) > MAX_MOVE_LENGTH:
        limits = f"1 to {MAX_MOVES - 1} steps of at most {MAX_MOVE_LENGTH} characters each"
        raise BadInput(f"Lay out {limits}.")
    viewing = viewing_of(request, stored)
    if seat not in viewing.match.waiting_on or stored.state.bot_at(seat):
        return JsonResponse({"notice": "It is not your turn."})
    try:
        controls = controls_context(viewing, hand_of(viewing.scene, seat), steps)
    except Conflict as refusal:
        return JsonResponse({"notice": refusal.detail})
    context = {**controls, "stored": stored, "match": viewing.match, "is_your_turn": True}
    turn = render_to_string("web/match/turn.html", context, request)
    parts = {"controls": turn, "targets": controls["targets"]}
    table = position_context(stored, controls["scene_after_steps"] or viewing.scene, seat=seat)
    seats = render_to_string("web/match/seats.html", {**table, "title": stored.title}, request)
    return JsonResponse({"since": controls["since"], "parts": parts, "seats": seats})
