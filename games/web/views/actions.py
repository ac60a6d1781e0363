"""What a player does at the table."""

import re
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.analysis import hints
from games.engine.refusals import BadInput, Forbidden, Missing, OverLimit, Refusal
from games.engine.words.english import listed
from games.matches.play import moving, planning, rematching, seating, talk
from games.matches.reading.selectors import visible_match
from games.matches.rest.inputs import MAX_MOVE_LENGTH, MAX_MOVES
from games.matches.store.stored_match import StoredMatch
from games.web.match_page_context import update_for
from games.web.view_helpers import me, number_in, page


@require_POST
@page
def act(request: HttpRequest, id: str, action: str) -> HttpResponse:
    """Do something. A script is answered with the server's position, whatever came of it."""
    if action not in (*_ACTIONS, "rematch"):
        raise Missing("There is no such action.")
    try:
        if not request.user.is_authenticated:
            raise Forbidden("not_seated", "You are signed out. Sign in to play.")
        if action == "rematch":
            return redirect("table", rematching.rematch(id, me(request)).id)
        notice, is_refused = _ACTIONS[action](request, id), False
    except Refusal as refusal:
        if isinstance(refusal, OverLimit) and "version" not in request.POST:
            raise
        notice, is_refused = refusal.detail, True
        if refusal.code == "stale_decision":
            notice = "Someone moved first, so your move was not played. This is the table now."
    if "version" in request.POST:
        update = update_for(request, visible_match(id, request.user.pk), always=is_refused)
        return JsonResponse(update | {"notice": notice, "refused": is_refused})
    if notice:
        messages.error(request, notice)
    return redirect("lobby") if action == "decline" else redirect("table", id)


def _typed_moves(request: HttpRequest) -> list[str]:
    moves = [move for move in re.split(r"[,;\n]", request.POST.get("moves", "")) if move.strip()]
    if not 1 <= len(moves) <= MAX_MOVES or max(map(len, moves)) > MAX_MOVE_LENGTH:
        raise BadInput(f"Type a move, or up to {MAX_MOVES} with commas between them.")
    return moves


def _move(request: HttpRequest, id: str) -> str | None:
    _, played = moving.play_moves(
        id, me(request), moves=_typed_moves(request), decision=request.POST.get("decision", "")
    )
    left = played.unplayed
    return f"Not played: {listed(left.moves)}. {left.detail}" if left else None


def _send_ahead(request: HttpRequest, id: str) -> None:
    planning.send_ahead(id, me(request), [] if "cancel" in request.POST else _typed_moves(request))


def _order(request: HttpRequest, id: str) -> str:
    planning.set_orders(
        id, me(request), {request.POST.get("order", ""): request.POST.get("choice")}
    )
    return "Your standing order is saved."


def _say(request: HttpRequest, id: str) -> None:
    channel: talk.Channel = "team" if request.POST.get("channel") == "team" else "table"
    talk.say(id, me(request), text=request.POST.get("text", ""), channel=channel)


def _mute(request: HttpRequest, id: str) -> str:
    talk.set_muted(me(request), request.POST.get("player", ""), is_muted=True)
    return "Muted. You can undo this in Settings."


def _quietly(service: Callable[[str, Any], StoredMatch]) -> Callable[[HttpRequest, str], None]:
    def action(request: HttpRequest, id: str) -> None:
        service(id, me(request))

    return action


_ACTIONS: dict[str, Callable[[HttpRequest, str], str | None]] = {
    "move": _move,
    "ahead": _send_ahead,
    "order": _order,
    "hint": lambda request, id: hints.ask(id, me(request).pk),
    "say": _say,
    "mute": _mute,
    "unsay": lambda request, id: talk.delete(id, me(request), number_in(request, "message", 0)),
    "resign": _quietly(seating.resign),
    "cancel": _quietly(seating.cancel),
    "decline": _quietly(seating.decline),
}
