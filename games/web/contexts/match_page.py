"""The match page as one viewer sees it: whole, or as the parts that have changed."""

import re
from typing import NamedTuple, NotRequired, TypedDict
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from games.analysis import hints
from games.analysis.models import Hint
from games.common.api.links import site_address
from games.engine.contract.chance import fingerprint
from games.engine.contract.statuses import SeatStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.visibility import seat_of, viewer_for
from games.engine.words.english import listed
from games.matches.models import Message
from games.matches.play import rematching, talk
from games.matches.reading.for_viewer import Match, show_match
from games.matches.reading.headlines import headline
from games.matches.reading.history import History, LogLine, display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.clocks import ClocksContext, clocks_context, eventless_state
from games.web.contexts.controls import ControlsContext, controls_context
from games.web.contexts.playback import Frame, frame_of, frames_since
from games.web.contexts.position import PositionContext, SeatRow, position_context, scene_of
from games.web.request_input import int_parameter

_TALK_SHOWN, _NEWS_SHOWN = 100, 20
# Each part's template, by the id of the element that it fills.
_PARTS = {
    "status": "web/match/status.html",
    "controls": "web/match/controls.html",
    "seats": "web/match/seats.html",
    "log": "web/match/log.html",
    "targets": "web/match/targets.html",
    "extras": "web/match/other_actions.html",
    "channels": "web/match/talk_buttons.html",
}
_LOOPBACK = re.compile(r"127\.[\d.]+|::1|0\.0\.0\.0|(.*\.)?localhost")


class FinalPlace(NamedTuple):
    place: int
    seat: SeatRow


class HintContext(TypedDict):
    can_ask_hint: bool
    hint: Hint | None
    hint_text: str


class PartsContext(PositionContext, ControlsContext, ClocksContext, HintContext):
    """The context of every part of the page but the talk."""

    stored: StoredMatch
    match: Match
    title: AnyTitle
    headline: str
    is_your_turn: bool
    is_playing: bool
    is_invited: bool
    is_creator: bool
    creator_name: str | None
    has_open_seat: bool
    asking_to_cancel: str
    invitation_link: str
    is_link_local: bool
    places: list[FinalPlace]
    rematch: StoredMatch | None
    team: str | None
    log: list[LogLine]


class MatchPageContext(PartsContext):
    talk: list[Message]
    mark: str


class PageUpdate(TypedDict):
    """The JSON that brings a page up to date. `parts` holds HTML, by element id.

    `version` counts events, and `mark` is a hash of what changes with no event. The page sends
    both back with its next request.
    """

    version: int
    mark: str
    parts: dict[str, str]
    frames: NotRequired[list[Frame]]
    last: NotRequired[Frame]
    news: NotRequired[list[str]]


def page_context(request: HttpRequest, stored: StoredMatch) -> MatchPageContext:
    """Return the context of the whole page."""
    messages = _recent_talk(request, stored)
    context = _parts_context(request, stored, _history(request, stored))
    return {**context, "talk": messages, "mark": _mark(request, stored, messages)}


def page_update(request: HttpRequest, stored: StoredMatch, *, always: bool = False) -> PageUpdate:
    """Render the parts that have changed since the `version` and `mark` in the request."""
    old_version, messages = int_parameter(request, "version", 0), _recent_talk(request, stored)
    version, mark = stored.state.version, _mark(request, stored, messages)
    update = PageUpdate(version=version, mark=mark, parts={})
    old_mark = request.POST.get("mark") or request.GET.get("mark", "")
    if mark != old_mark:
        said = {"talk": messages, "stored": stored}
        update["parts"]["talk"] = render_to_string("web/match/talk.html", said, request)
    if always or version != old_version or _apart_from_talk(mark) != _apart_from_talk(old_mark):
        history = _history(request, stored)
        context = _parts_context(request, stored, history)
        for part, template in _PARTS.items():
            update["parts"][part] = render_to_string(template, context, request)
        update["frames"] = frames_since(stored, history, old_version) if old_version else []
        update["last"] = frame_of(context["scene"])
        news = [line.text for line in context["log"] if line.seq > old_version]
        update["news"] = news[-_NEWS_SHOWN:]
    return update


def _history(request: HttpRequest, stored: StoredMatch) -> History:
    return History(stored, viewer_for(stored.title, stored.state, request.user.pk))


def _parts_context(request: HttpRequest, stored: StoredMatch, history: History) -> PartsContext:
    player, state = request.user.pk, stored.state
    match = show_match(stored, player)
    seat = match.you.seat if match.you else None
    scene = scene_of(stored, match.view)
    position = position_context(
        stored, scene, awaited=match.waiting_on, seat=seat, with_clocks=True
    )
    link = ""
    if match.invitation:
        link = site_address(request) + reverse("invitation", args=[stored.id, match.invitation])
    names, team = display_names(stored), talk.team_of(stored, player)
    places = map(FinalPlace, match.result.places if match.result else (), position["seats"])
    return {
        **position,
        **clocks_context(stored, player, seat),
        **_hint_context(stored, seat),
        **controls_context(stored, scene, match.you, position["hand"]),
        "stored": stored,
        "match": match,
        "title": stored.title,
        "headline": headline(stored, player),
        "is_your_turn": seat in match.waiting_on and not state.bot_at(seat),
        "is_playing": seat is not None and seat not in state.resigned,
        "is_invited": stored.is_invited(player),
        "is_creator": player is not None and player == state.creator,
        "creator_name": stored.players.get(state.creator or 0),
        "has_open_seat": any(s.status == SeatStatus.OPEN for s in state.seats),
        "asking_to_cancel": listed(dict.fromkeys(names[n] for n in match.cancel_requests)),
        "invitation_link": link,
        "is_link_local": bool(_LOOPBACK.fullmatch(urlsplit(link).hostname or "")),
        "places": sorted(places, key=lambda row: row.place),
        "rematch": rematching.on_offer(stored) if seat is not None else None,
        "team": None if team is None or state.is_over else stored.title.words.guide.sides[team],
        "log": history.log(seat),
    }


def _hint_context(stored: StoredMatch, seat: int | None) -> HintContext:
    hint, text = hints.hint_for(stored, seat), ""
    if hint and hint.move:
        text = stored.title.words.describe_move(stored.state.position, hint.seat, hint.move)
    return HintContext(can_ask_hint=hints.can_ask(stored, seat), hint=hint, hint_text=text)


def _recent_talk(request: HttpRequest, stored: StoredMatch) -> list[Message]:
    return list(talk.heard_by(stored, request.user.pk).reverse()[:_TALK_SHOWN])[::-1]


def _mark(request: HttpRequest, stored: StoredMatch, messages: list[Message]) -> str:
    """Hash what the viewer sees that is not in the stream: the talk, a hyphen, and the rest."""
    hint = hints.hint_for(stored, seat_of(stored.title, stored.state, request.user.pk))
    parts = (
        repr([message.id for message in messages]),
        stored.rematch_id
        + eventless_state(stored, request.user.pk)
        + repr(hint and (hint.move, hint.is_due)),
    )
    return "-".join(fingerprint(part.encode())[:12] for part in parts)


def _apart_from_talk(mark: str) -> str:
    return mark.partition("-")[2]
