"""The lobby's lists of matches and tournaments."""

from typing import NamedTuple, TypedDict

from django.db.models import QuerySet

from accounts import programs
from accounts.models import Player
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.contract.title import AnyTitle
from games.mail.suppression import why_mail_stopped
from games.matches.awaited import wanted_seats
from games.matches.models import Match, Seat
from games.matches.reading.headlines import Listing, listing
from games.matches.reading.selectors import (
    invitations_of,
    read_all,
    rematches_among,
    visible_matches,
)
from games.titles import TITLES
from games.tournaments.models import Tournament
from games.tournaments.reading import selectors

_MOST_OWN, _MOST_OTHERS, _MOST_FINISHED, _MOST_TOURNAMENTS = 50, 12, 6, 6
_MOST_PROGRAMS = 4


class MatchList(NamedTuple):
    """Matches under a heading. `verb` labels the link to each."""

    heading: str
    verb: str
    matches: list[Listing]


class LobbyContext(TypedDict):
    why_mail_stopped: str | None
    # Each title, with the programs that are ready to play it.
    titles: list[tuple[AnyTitle, list[Player]]]
    tournaments: QuerySet[Tournament]
    rematches: list[Listing]
    own_lists: list[MatchList]
    other_lists: list[MatchList]


def lobby_context(viewer: Player | None) -> LobbyContext:
    """List the viewer's turns, invitations and other matches, and then other people's matches."""
    player = viewer.pk if viewer else None
    visible = visible_matches(player)
    wanted = wanted_seats([player] if player else [])
    held = Seat.objects.filter(player=player or 0, is_live=True).values("match_id")
    open_seats = Seat.objects.filter(status=SeatStatus.OPEN, match__status=MatchStatus.OPEN)

    turns = visible.filter(id__in=wanted.filter(status=SeatStatus.SEATED).values("match_id"))
    invitations = invitations_of(player).order_by("-created_at")
    rematches = rematches_among(invitations)
    other_invitations = invitations.exclude(id__in=rematches.values("id"))
    not_your_turn = visible.filter(id__in=held).exclude(id__in=wanted.values("match_id"))
    others = visible.exclude(id__in=held).exclude(id__in=invitations.values("id"))
    joinable = others.filter(id__in=open_seats.values("match_id"))
    active = others.filter(status=MatchStatus.ACTIVE)
    finished = others.filter(status=MatchStatus.FINISHED)
    tournaments = selectors.visible(None).exclude(status=Tournament.Status.FINISHED)
    ready = programs.on_offer(player)

    def listed(matches: QuerySet[Match], most: int) -> list[Listing]:
        return [listing(stored, player) for stored in read_all(matches[:most])]

    return LobbyContext(
        why_mail_stopped=why_mail_stopped(viewer) if viewer else None,
        titles=[
            (title, [one for one in ready if slug in one.offered_games][:_MOST_PROGRAMS])
            for slug, title in TITLES.items()
        ],
        tournaments=tournaments[:_MOST_TOURNAMENTS],
        rematches=listed(rematches, _MOST_OWN),
        own_lists=[
            MatchList("Your turn", "Play", listed(turns, _MOST_OWN)),
            MatchList("Invitations", "Answer", listed(other_invitations, _MOST_OWN)),
            MatchList("Your other matches", "Open", listed(not_your_turn, _MOST_OWN)),
        ],
        other_lists=[
            MatchList("Open matches", "Join", listed(joinable, _MOST_OTHERS)),
            MatchList("Watch", "Watch", listed(active, _MOST_OTHERS)),
            MatchList("Lately finished", "Look", listed(finished, _MOST_FINISHED)),
        ],
    )
