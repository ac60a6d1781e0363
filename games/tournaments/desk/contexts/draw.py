"""The desk's Draw page."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.tournaments.desk.contexts.options import by_name, entrant_options
from games.tournaments.drawing.seatings import Fairness, PairingHistory, fairness, present
from games.tournaments.models import Entrant, Round
from games.tournaments.reading.results import Results
from games.tournaments.roster.names import listed_names
from games.tournaments.running import drafts


@dataclass(frozen=True, kw_only=True)
class DraftSeat:
    """An entrant in a draft. `met` names those at the table whom they have met before."""

    entrant: Entrant
    points: str
    first_seats: int
    met: str


class DraftTable(NamedTuple):
    rows: list[DraftSeat]
    has_filler: bool


class DrawContext(TypedDict):
    """`draft` is the one on show, and `publishes` names the rounds that the button publishes."""

    drafts: list[Round]
    draft: Round | None
    tables: list[DraftTable]
    one_options: SafeString
    other_options: SafeString
    fairness: Fairness | None
    unconfirmed: str
    unable_to_play: str
    publishes: str
    is_blocked: bool
    has_next: bool
    played: int


def draw(request: HttpRequest, results: Results) -> DrawContext:
    """Describe the draft that the `round` parameter names, or else the first."""
    all_drafts = drafts.drafts_of(results.tournament)
    chosen = next((one for one in all_drafts if str(one.number) == request.GET.get("round")), None)
    chosen = chosen or (all_drafts[0] if all_drafts else None)
    shown = _draft_tables(chosen, all_drafts, results) if chosen else []
    seated = [row.entrant for table in shown for row in table.rows]
    seatings = [*results.seatings, *(one.seating for one in all_drafts)]
    to_publish = all_drafts if results.tournament.plays_all_at_once else all_drafts[:1]
    last = str(max(seated, key=by_name).pk) if seated else None
    return DrawContext(
        drafts=all_drafts,
        draft=chosen,
        tables=shown,
        one_options=entrant_options(seated, request.POST.get("one")),
        other_options=entrant_options(seated, request.POST.get("other", last)),
        fairness=fairness(seatings) if all_drafts else None,
        unconfirmed=listed_names(one.name for one in seated if not one.is_confirmed),
        unable_to_play=listed_names(one.name for one in seated if one.pk in results.unable_to_play),
        publishes=drafts.describe_rounds(to_publish) if to_publish else "",
        is_blocked=bool(results.running_rounds),
        has_next=bool(drafts.next_field(results)),
        played=len(results.published),
    )


def _draft_tables(draft: Round, all_drafts: list[Round], results: Results) -> list[DraftTable]:
    earlier = (one.seating for one in all_drafts if one.number < draft.number)
    past, scores, shown = PairingHistory([*results.seatings, *earlier]), results.scores(), []
    for seats in draft.seating:
        people = present(seats)
        rows = [
            DraftSeat(
                entrant=results.entrants[one],
                points=f"{float(scores[one].points):g}",
                first_seats=past.seats[one, 0] + (one == seats[0]),
                met=listed_names(
                    results.name_of(o) for o in people if past.meetings[min(one, o), max(one, o)]
                ),
            )
            for one in people
        ]
        shown.append(DraftTable(rows, has_filler=None in seats))
    return shown
