"""The lobby, and players' profiles."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.players import find_player
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.refusals import Missing
from games.mail.suppression import suspension_of
from games.matches.models import Match, Seat
from games.matches.reading.headlines import Listing, listing
from games.matches.reading.selectors import invitations_of, read_all, visible_matches, wanted_seats
from games.titles import TITLES
from games.tournaments.reading import selectors
from games.web.rating_chart import charts_of
from games.web.view_helpers import me, page

_OWN, _OTHERS, _HISTORY = 50, 12, 25


@page
def lobby(request: HttpRequest) -> HttpResponse:
    """Your turns first, then invitations, your other matches, open seats and matches to watch."""
    player = request.user.pk
    visible = visible_matches(player)
    wanted = wanted_seats([player] if player else [])
    held = Seat.objects.filter(player=player or 0, is_live=True).values("match_id")
    invitations = invitations_of(player).order_by("-created_at")
    others = visible.exclude(id__in=held).exclude(id__in=invitations.values("id"))
    has_room = Seat.objects.filter(status=SeatStatus.OPEN, match__status=MatchStatus.OPEN).values(
        "match_id"
    )

    def listed(matches: QuerySet[Match], most: int) -> list[Listing]:
        return [listing(stored, player) for stored in read_all(matches[:most])]

    turns = visible.filter(id__in=wanted.filter(status=SeatStatus.SEATED).values("match_id"))
    context = {
        "suspension": player and suspension_of(me(request)),
        "titles": TITLES.values(),
        "tournaments": selectors.visible(None).exclude(status="finished")[: _OTHERS // 2],
        "first": [
            ("Your turn", "Play", listed(turns, _OWN)),
            ("Invitations", "Answer", listed(invitations, _OWN)),
            (
                "Your other matches",
                "Open",
                listed(visible.filter(id__in=held).exclude(id__in=wanted.values("match_id")), _OWN),
            ),
        ],
        "then": [
            ("Open matches", "Join", listed(others.filter(id__in=has_room), _OTHERS)),
            ("Watch", "Watch", listed(others.filter(status=MatchStatus.ACTIVE), _OTHERS)),
            (
                "Lately finished",
                "Look",
                listed(others.filter(status=MatchStatus.FINISHED), _OTHERS // 2),
            ),
        ],
    }
    return render(request, "web/lobby.html", context)


@page
def profile(request: HttpRequest, name: str) -> HttpResponse:
    """A player's matches, as far as the reader may see them."""
    if "\x00" in name or (player := find_player(name)) is None:
        raise Missing("There is no such player.")
    reader = request.user.pk
    matches = visible_matches(reader, player=player.username, before=request.GET.get("before", ""))
    found = read_all(matches[: _HISTORY + 1])
    context = {
        "player": player,
        "charts": charts_of(player),
        "played": visible_matches(
            reader, player=player.username, status=MatchStatus.FINISHED
        ).count(),
        "matches": [listing(stored, reader) for stored in found[:_HISTORY]],
        "before": found[_HISTORY - 1].id if len(found) > _HISTORY else None,
    }
    return render(request, "web/profile.html", context)
