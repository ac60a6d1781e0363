"""The table: its page, its live updates, and what a player does at it."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.engine.chance import fingerprint
from games.engine.refusals import BadInput, Forbidden, Missing, Refusal
from games.engine.viewing import viewer_for
from games.engine.words import listed
from games.matches import moving, rematching, seating, talk
from games.matches.live import HOLD, Hold
from games.matches.models import Message
from games.matches.rest.addresses import site_address
from games.matches.rest.inputs import MAX_MOVE_LENGTH, MAX_MOVES, MAX_WAIT_SECONDS
from games.matches.selectors import visible_match
from games.matches.showing import show_match
from games.matches.stored import Stored
from games.matches.topics import table_topic
from games.web import tabletop
from games.web.history import History, display_names
from games.web.pages import me, number_in, page
from games.web.standing import headline

_TALK_SHOWN = 100
_PARTS = ("status", "controls", "seats", "log", "targets", "extras", "channels")
_LOOPBACK = re.compile(r"127\.[\d.]+|::1|0\.0\.0\.0|(.*\.)?localhost")


@page
def table(request: HttpRequest, id: str) -> HttpResponse:
    stored = visible_match(id, request.user.pk)
    lines = _heard(request, stored)
    context = _context(request, stored, _history(request, stored))
    return render(
        request, "web/table.html", context | {"talk": lines, "mark": _mark(stored, lines)}
    )


@page
def updates(request: HttpRequest, id: str) -> HttpResponse:
    """Answer with whatever differs from the `version` and `mark` that the page has."""
    stored = visible_match(id, request.user.pk)
    update = _update(request, stored)
    if not update["parts"] and (wait := min(number_in(request, "wait", 0), MAX_WAIT_SECONDS)):
        request.META[HOLD] = Hold(table_topic(stored.id), stored.revision, wait)
    return JsonResponse(update)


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
        notice, is_refused = refusal.detail, True
        if refusal.code == "stale_decision":
            notice = "Someone moved first, so your move was not played. This is the table now."
    if "version" in request.POST:
        update = _update(request, visible_match(id, request.user.pk), always=is_refused)
        return JsonResponse(update | {"notice": notice, "refused": is_refused})
    if notice:
        messages.error(request, notice)
    return redirect("/") if action == "decline" else redirect("table", id)


def _move(request: HttpRequest, id: str) -> str | None:
    moves = [move for move in re.split(r"[,;\n]", request.POST.get("moves", "")) if move.strip()]
    if not 1 <= len(moves) <= MAX_MOVES or max(map(len, moves)) > MAX_MOVE_LENGTH:
        raise BadInput(f"Type a move, or up to {MAX_MOVES} with commas between them.")
    _, played = moving.play_moves(
        id, me(request), moves=moves, decision=request.POST.get("decision", "")
    )
    left = played.unplayed
    return f"Not played: {listed(left.moves)}. {left.detail}" if left else None


def _say(request: HttpRequest, id: str) -> None:
    channel: talk.Channel = "team" if request.POST.get("channel") == "team" else "table"
    talk.say(id, me(request), text=request.POST.get("text", ""), channel=channel)


def _mute(request: HttpRequest, id: str) -> str:
    talk.set_muted(me(request), request.POST.get("player", ""), is_muted=True)
    return "Muted. You can undo this in Settings."


def _quietly(service: Callable[[str, Any], Stored]) -> Callable[[HttpRequest, str], None]:
    def action(request: HttpRequest, id: str) -> None:
        service(id, me(request))

    return action


_ACTIONS: dict[str, Callable[[HttpRequest, str], str | None]] = {
    "move": _move,
    "say": _say,
    "mute": _mute,
    "unsay": lambda request, id: talk.delete(id, me(request), number_in(request, "message", 0)),
    "resign": _quietly(seating.resign),
    "cancel": _quietly(seating.cancel),
    "decline": _quietly(seating.decline),
}


def _update(request: HttpRequest, stored: Stored, *, always: bool = False) -> dict[str, Any]:
    had, lines = number_in(request, "version", 0), _heard(request, stored)
    version, mark = stored.state.version, _mark(stored, lines)
    update: dict[str, Any] = {"version": version, "mark": mark, "parts": {}}
    old_mark = request.POST.get("mark") or request.GET.get("mark", "")
    if mark != old_mark:
        said = {"talk": lines, "stored": stored}
        update["parts"]["talk"] = render_to_string("web/table/talk.html", said, request)
    if always or version != had or old_mark.partition("-")[2] != stored.rematch_id:
        history = _history(request, stored)
        context = _context(request, stored, history)
        for part in _PARTS:
            update["parts"][part] = render_to_string(f"web/table/{part}.html", context, request)
        update["frames"] = tabletop.frames(stored, history, had) if had else []
        update["last"] = tabletop.frame(context["scene"], "")
        update["news"] = [line.text for line in context["log"] if line.seq > had][-20:]
    return update


def _history(request: HttpRequest, stored: Stored) -> History:
    return History(stored, viewer_for(stored.title, stored.state, request.user.pk))


def _context(request: HttpRequest, stored: Stored, history: History) -> dict[str, Any]:
    player, state = request.user.pk, stored.state
    match = show_match(stored, player)
    seat = match.you.seat if match.you else None
    scene = tabletop.scene_of(stored, match.view)
    position = tabletop.position(stored, scene, match.waiting_on, seat)
    link = match.invitation and site_address(request) + reverse(
        "invitation", args=[stored.id, match.invitation]
    )
    names, team = display_names(stored), talk.team_of(stored, player)
    places = zip(match.result.places, position["seats"], strict=True) if match.result else ()
    return {
        **position,
        **tabletop.controls(stored, scene, match.you, position["hand"]),
        "stored": stored,
        "match": match,
        "title": stored.title,
        "headline": headline(stored, player),
        "is_your_turn": seat in match.waiting_on and seat not in state.resigned,
        "is_playing": seat is not None and seat not in state.resigned,
        "is_invited": any(s.player == player and s.status == "invited" for s in state.seats),
        "has_open_seat": any(s.status == "open" for s in state.seats),
        "is_creator": player is not None and player == state.creator,
        "asking_to_cancel": listed(dict.fromkeys(names[n] for n in match.cancel_requests)),
        "link": link,
        "is_link_local": link and _LOOPBACK.fullmatch(urlsplit(link).hostname or ""),
        "places": sorted(places, key=lambda row: row[0]),
        "rematch": rematching.on_offer(stored) if seat is not None else None,
        "team": None if team is None or state.is_over else stored.title.guide.sides[team],
        "log": history.log(seat),
    }


def _heard(request: HttpRequest, stored: Stored) -> list[Message]:
    return list(talk.heard_by(stored, request.user.pk).reverse()[:_TALK_SHOWN])[::-1]


def _mark(stored: Stored, lines: list[Message]) -> str:
    """Names what this viewer sees beside the stream."""
    return f"{fingerprint(repr([line.id for line in lines]).encode())[:12]}-{stored.rematch_id}"
