"""The match page as one viewer sees it: whole, or as the parts that have changed."""

import re
from typing import NotRequired, TypedDict
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import capfirst

from games.analysis import hints
from games.analysis.models import Hint
from games.common.api.links import site_address
from games.engine.contract.chance import fingerprint
from games.engine.contract.statuses import SeatStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.visibility import seat_of
from games.matches.models import Message
from games.matches.reading.for_viewer import Match
from games.matches.reading.headlines import headline
from games.matches.reading.history import LogLine
from games.matches.store.stored_match import StoredMatch
from games.web.contexts import controls, playback
from games.web.contexts.absent_program import AbsentProgram, absent_program
from games.web.contexts.clocks import ClocksContext, clocks_context, eventless_state
from games.web.contexts.next_match import NextMatchContext, next_match_context
from games.web.contexts.offers import OffersContext, eventless_offers, offers_context
from games.web.contexts.pairings import PairingsContext, pairings_context
from games.web.contexts.position import PositionContext, position_context
from games.web.contexts.talk import Team, count_unread, recent_talk, team_to_talk_to
from games.web.contexts.tips import TipsContext, tips_context
from games.web.contexts.viewing import Viewing, viewing_of
from games.web.request_input import int_parameter

_NEWS_SHOWN = 20
# Each part's template, by the id of the element that it fills.
_PARTS = {
    "status": "web/match/status.html",
    "waiting": "web/match/waiting.html",
    "seats": "web/match/seats.html",
    "log": "web/match/log.html",
    "standing": "web/match/standing.html",
    "extras": "web/match/other_actions.html",
    "channels": "web/match/audience.html",
    "offers": "web/match/offers.html",
    "next-match": "web/match/next_match.html",
    "tip": "web/match/tip.html",
    **controls.PARTS,
    **playback.PARTS,
}
_LOOPBACK = re.compile(r"127\.[\d.]+|::1|0\.0\.0\.0|(.*\.)?localhost")


class HintContext(TypedDict):
    can_ask_hint: bool
    hint: Hint | None
    hint_text: str


class PartsContext(
    PositionContext,
    controls.ControlsContext,
    playback.PlaybackContext,
    ClocksContext,
    HintContext,
    OffersContext,
    NextMatchContext,
    TipsContext,
):
    """The context of every part of the page but the talk."""

    stored: StoredMatch
    match: Match
    title: AnyTitle
    headline: str
    is_your_turn: bool
    is_playing: bool
    is_invited: bool
    is_creator: bool
    has_open_seat: bool
    absent_program: AbsentProgram | None
    invitation_link: str
    is_link_local: bool
    team: Team | None
    log: list[LogLine]


class MatchPageContext(PartsContext, PairingsContext):
    talk: list[Message]
    unread_talk: int
    is_log_unread: bool
    mark: str


class PageUpdate(playback.PlaybackUpdate):
    """The JSON that brings a page up to date. `parts` holds HTML, by element id.

    `version` counts events, and `mark` is a hash of what changes with no event. The page sends
    both back with its next request.
    """

    version: int
    mark: str
    parts: dict[str, str]
    news: NotRequired[list[str]]


def page_context(request: HttpRequest, stored: StoredMatch) -> MatchPageContext:
    """Return the context of the whole page."""
    viewing, messages = viewing_of(request, stored), recent_talk(stored, request.user.pk)
    context = _parts_context(viewing)
    return {
        **context,
        **pairings_context(stored, request.user.pk),
        "talk": messages,
        "unread_talk": count_unread(viewing, messages),
        "is_log_unread": any(line.is_first_unseen for line in context["log"]),
        "mark": _mark(request, stored, messages),
    }


def page_update(request: HttpRequest, stored: StoredMatch, *, always: bool = False) -> PageUpdate:
    """Render the parts that have changed since the `version` and `mark` in the request."""
    old_version = int_parameter(request, "version", 0)
    messages = recent_talk(stored, request.user.pk)
    version, mark = stored.state.version, _mark(request, stored, messages)
    update = PageUpdate(version=version, mark=mark, parts={})
    old_mark = request.POST.get("mark") or request.GET.get("mark", "")
    (talk, _, rest), (old_talk, _, old_rest) = mark.partition("-"), old_mark.partition("-")
    if talk != old_talk:
        said = {"talk": messages, "stored": stored}
        update["parts"]["talk"] = render_to_string("web/match/talk.html", said, request)
    if always or version != old_version or rest != old_rest:
        viewing = viewing_of(request, stored, old_version)
        context = _parts_context(viewing)
        for part, template in _PARTS.items():
            update["parts"][part] = render_to_string(template, context, request).strip()
        news = [line.text for line in context["log"] if line.seq > old_version]
        return {**update, **playback.playback_update(viewing), "news": news[-_NEWS_SHOWN:]}
    return update


def _parts_context(viewing: Viewing) -> PartsContext:
    request, stored, match, seat = viewing.request, viewing.stored, viewing.match, viewing.seat
    player, state = request.user.pk, stored.state
    lately = playback.playback_context(viewing)
    position = position_context(
        stored,
        viewing.scene,
        awaited=match.waiting_on,
        seat=seat,
        with_clocks=True,
        earlier=lately["story"].scene_before,
    )
    link = ""
    if match.invitation:
        link = site_address(request) + reverse("invitation", args=[stored.id, match.invitation])
    return {
        **position,
        **clocks_context(stored, player, seat),
        **_hint_context(stored, seat),
        **controls.controls_context(viewing, position["hand"]),
        **lately,
        **offers_context(viewing),
        **next_match_context(viewing),
        **tips_context(viewing),
        "stored": stored,
        "match": match,
        "title": stored.title,
        "headline": _short_headline(stored, player),
        "is_your_turn": seat in match.waiting_on and not state.bot_at(seat),
        "is_playing": seat is not None and seat not in state.resigned,
        "is_invited": stored.is_invited(player),
        "is_creator": player is not None and player == state.creator,
        "has_open_seat": any(s.status == SeatStatus.OPEN for s in state.seats),
        "absent_program": absent_program(stored, player),
        "invitation_link": link,
        "is_link_local": bool(_LOOPBACK.fullmatch(urlsplit(link).hostname or "")),
        "team": team_to_talk_to(stored, player),
        "log": viewing.history.log(seat),
    }


def _short_headline(stored: StoredMatch, player: int | None) -> str:
    """Name a winning team by its side, since its seats would not fit in the bar."""
    state, sides = stored.state, stored.title.words.guide.sides
    winners = stored.result.winners if stored.result else ()
    is_team = len(winners) > 1 and winners in stored.title.sides(len(state.seats))
    if is_team and winners[0] in sides and not set(winners) & set(state.seats_of(player)):
        return f"{capfirst(sides[winners[0]])} won"
    return headline(stored, player)


def _hint_context(stored: StoredMatch, seat: int | None) -> HintContext:
    hint, text = hints.hint_for(stored, seat), ""
    if hint and hint.move:
        text = stored.title.words.describe_move(stored.state.position, hint.seat, hint.move)
    return HintContext(can_ask_hint=hints.can_ask(stored, seat), hint=hint, hint_text=text)


def _mark(request: HttpRequest, stored: StoredMatch, messages: list[Message]) -> str:
    """Hash what the viewer sees that is not in the stream: the talk, a hyphen, and the rest."""
    hint = hints.hint_for(stored, seat_of(stored.title, stored.state, request.user.pk))
    parts = (
        repr([message.id for message in messages]),
        eventless_offers(stored, request.user.pk)
        + eventless_state(stored, request.user.pk)
        + repr(absent_program(stored, request.user.pk))
        + repr(hint and (hint.move, hint.is_due))
        + repr(stored.ruling and stored.ruling.count),
    )
    return "-".join(fingerprint(part.encode())[:12] for part in parts)
