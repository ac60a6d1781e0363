"""The table as one request's viewer sees it: whole, or as the parts that have changed."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from games.analysis import hints
from games.common.api.links import site_address
from games.engine.contract.chance import fingerprint
from games.engine.contract.statuses import SeatStatus
from games.engine.match.visibility import seat_of, viewer_for
from games.engine.words.english import listed
from games.matches.models import Message
from games.matches.play import rematching, talk
from games.matches.reading.for_viewer import show_match
from games.matches.reading.headlines import headline
from games.matches.reading.history import History, display_names
from games.matches.store.stored_match import StoredMatch
from games.web import clock_context, position_context
from games.web.view_helpers import number_in

_TALK_SHOWN = 100
_PARTS = ("status", "controls", "seats", "log", "targets", "extras", "channels")
_LOOPBACK = re.compile(r"127\.[\d.]+|::1|0\.0\.0\.0|(.*\.)?localhost")


def page_context(request: HttpRequest, stored: StoredMatch) -> dict[str, Any]:
    """Everything on the page."""
    lines = _heard(request, stored)
    context = _context(request, stored, _history(request, stored))
    return context | {"talk": lines, "mark": _mark(request, stored, lines)}


def update_for(
    request: HttpRequest, stored: StoredMatch, *, always: bool = False
) -> dict[str, Any]:
    """What differs from the `version` and `mark` that the request says its page has."""
    had, lines = number_in(request, "version", 0), _heard(request, stored)
    version, mark = stored.state.version, _mark(request, stored, lines)
    update: dict[str, Any] = {"version": version, "mark": mark, "parts": {}}
    old_mark = request.POST.get("mark") or request.GET.get("mark", "")
    if mark != old_mark:
        said = {"talk": lines, "stored": stored}
        update["parts"]["talk"] = render_to_string("web/table/talk.html", said, request)
    if always or version != had or old_mark.partition("-")[2] != mark.partition("-")[2]:
        history = _history(request, stored)
        context = _context(request, stored, history)
        for part in _PARTS:
            update["parts"][part] = render_to_string(f"web/table/{part}.html", context, request)
        update["frames"] = position_context.frames(stored, history, had) if had else []
        update["last"] = position_context.frame(context["scene"], "")
        update["news"] = [line.text for line in context["log"] if line.seq > had][-20:]
    return update


def _history(request: HttpRequest, stored: StoredMatch) -> History:
    return History(stored, viewer_for(stored.title, stored.state, request.user.pk))


def _context(request: HttpRequest, stored: StoredMatch, history: History) -> dict[str, Any]:
    player, state = request.user.pk, stored.state
    match = show_match(stored, player)
    seat = match.you.seat if match.you else None
    scene = position_context.scene_of(stored, match.view)
    position = position_context.position(stored, scene, match.waiting_on, seat)
    link = match.invitation and site_address(request) + reverse(
        "invitation", args=[stored.id, match.invitation]
    )
    names, team = display_names(stored), talk.team_of(stored, player)
    places = zip(match.result.places, position["seats"], strict=True) if match.result else ()
    for number, shown in enumerate(position["seats"]):
        shown["time"] = clock_context.seat_times(stored, number)
    return {
        **position,
        **clock_context.context(stored, player, seat),
        **_hint(stored, seat),
        **position_context.controls(stored, scene, match.you, position["hand"]),
        "stored": stored,
        "match": match,
        "title": stored.title,
        "headline": headline(stored, player),
        "is_your_turn": seat in match.waiting_on and not state.bot_at(seat),
        "is_playing": seat is not None and seat not in state.resigned,
        "is_invited": stored.is_invited(player),
        "host": stored.players.get(state.creator or 0),
        "has_open_seat": any(s.status == SeatStatus.OPEN for s in state.seats),
        "is_creator": player is not None and player == state.creator,
        "asking_to_cancel": listed(dict.fromkeys(names[n] for n in match.cancel_requests)),
        "link": link,
        "is_link_local": link and _LOOPBACK.fullmatch(urlsplit(link).hostname or ""),
        "places": sorted(places, key=lambda row: row[0]),
        "rematch": rematching.on_offer(stored) if seat is not None else None,
        "team": None if team is None or state.is_over else stored.title.words.guide.sides[team],
        "log": history.log(seat),
    }


def _hint(stored: StoredMatch, seat: int | None) -> dict[str, Any]:
    hint, table = hints.hint_for(stored, seat), stored.state.position
    text = hint and hint.move and stored.title.words.describe_move(table, hint.seat, hint.move)
    return {"can_ask_hint": hints.can_ask(stored, seat), "hint": hint, "hint_text": text}


def _heard(request: HttpRequest, stored: StoredMatch) -> list[Message]:
    return list(talk.heard_by(stored, request.user.pk).reverse()[:_TALK_SHOWN])[::-1]


def _mark(request: HttpRequest, stored: StoredMatch, lines: list[Message]) -> str:
    """Names what this viewer sees beside the stream: the talk, and then the rest."""
    hint = hints.hint_for(stored, seat_of(stored.title, stored.state, request.user.pk))
    parts = (
        repr([line.id for line in lines]),
        stored.rematch_id
        + clock_context.mark(stored, request.user.pk)
        + repr(hint and (hint.move, hint.is_due)),
    )
    return "-".join(fingerprint(part.encode())[:12] for part in parts)
