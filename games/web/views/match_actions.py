"""The forms of the match page: moving, talking, resigning and so on."""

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
from games.moderation import blocks, reports
from games.web.contexts.match_page import page_update
from games.web.error_pages import page_view
from games.web.request_input import current_player, entropy_of, int_parameter


@require_POST
@page_view
def match_action(request: HttpRequest, id: str, action: str) -> HttpResponse:
    """Run one action. A script gets the updated page as JSON, even if the action was refused."""
    if action not in (*_ACTIONS, "rematch"):
        raise Missing("There is no such action.")
    try:
        if not request.user.is_authenticated:
            raise Forbidden("not_seated", "You are signed out. Sign in to play.")
        if action == "rematch":
            joined = rematching.rematch(id, current_player(request), entropy=entropy_of(request))
            return redirect("match", joined.id)
        notice, is_refused = _ACTIONS[action](request, id), False
    except Refusal as refusal:
        if isinstance(refusal, OverLimit) and "version" not in request.POST:
            raise
        notice, is_refused = refusal.detail, True
        if refusal.code == "stale_decision":
            notice = "Someone moved first, so your move was not played. This is the match now."
    if "version" in request.POST:
        update = page_update(request, visible_match(id, request.user.pk), always=is_refused)
        return JsonResponse({**update, "notice": notice, "refused": is_refused})
    if notice:
        messages.error(request, notice)
    return redirect("lobby") if action == "decline" else redirect("match", id)


def _typed_moves(request: HttpRequest) -> list[str]:
    moves = [move for move in re.split(r"[,;\n]", request.POST.get("moves", "")) if move.strip()]
    if not 1 <= len(moves) <= MAX_MOVES or max(map(len, moves)) > MAX_MOVE_LENGTH:
        raise BadInput(f"Type a move, or up to {MAX_MOVES} with commas between them.")
    return moves


def _move(request: HttpRequest, id: str) -> str | None:
    _, played = moving.play_moves(
        id,
        current_player(request),
        moves=_typed_moves(request),
        decision=request.POST.get("decision", ""),
    )
    left = played.unplayed
    return f"Not played: {listed(left.moves)}. {left.detail}" if left else None


def _send_ahead(request: HttpRequest, id: str) -> None:
    planning.send_ahead(
        id, current_player(request), [] if "cancel" in request.POST else _typed_moves(request)
    )


def _set_standing_order(request: HttpRequest, id: str) -> str:
    planning.set_orders(
        id, current_player(request), {request.POST.get("order", ""): request.POST.get("choice")}
    )
    return "Your standing order is saved."


def _send_message(request: HttpRequest, id: str) -> None:
    channel: talk.Audience = "team" if request.POST.get("channel") == "team" else "table"
    talk.say(id, current_player(request), text=request.POST.get("text", ""), channel=channel)


def _mute(request: HttpRequest, id: str) -> str:
    talk.set_muted(current_player(request), request.POST.get("player", ""), is_muted=True)
    return "Muted. You can undo this in Settings."


def _block(request: HttpRequest, id: str) -> str:
    blocks.block(current_player(request), request.POST.get("player", ""))
    return "Blocked. They are not told, and you can undo this in Settings."


def _report(request: HttpRequest, id: str) -> str:
    reports.report(id, current_player(request), int_parameter(request, "message", 0))
    return "Reported. The site's staff will look at it."


def _resign(request: HttpRequest, id: str) -> None:
    seat = int_parameter(request, "seat", -1) if "seat" in request.POST else None
    if seat == -1:
        raise BadInput("Choose who resigns.")
    seating.resign(id, current_player(request), seat=seat)


def _without_message(service: Callable[[str, Any], object]) -> Callable[[HttpRequest, str], None]:
    def action(request: HttpRequest, id: str) -> None:
        service(id, current_player(request))

    return action


_ACTIONS: dict[str, Callable[[HttpRequest, str], str | None]] = {
    "move": _move,
    "ahead": _send_ahead,
    "order": _set_standing_order,
    "hint": lambda request, id: hints.request_hint(id, current_player(request).pk),
    "say": _send_message,
    "mute": _mute,
    "block": _block,
    "report": _report,
    "unsay": lambda request, id: talk.delete(
        id, current_player(request), int_parameter(request, "message", 0)
    ),
    "resign": _resign,
    "cancel": _without_message(seating.cancel),
    "withdraw-cancel": _without_message(seating.withdraw_cancel),
    "decline-cancel": _without_message(seating.decline_cancel),
    "decline-rematch": _without_message(rematching.decline),
    "decline": _without_message(seating.decline),
}
