"""The desk's Rulings page."""

from typing import NamedTuple, TypedDict

from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.tournaments.desk.contexts.options import entrant_options, options
from games.tournaments.desk.time_usage import SeatUsage, time_usage
from games.tournaments.models import Ruling
from games.tournaments.reading.results import Results, TableResult
from games.tournaments.running.audit_trail import fill_in_names
from games.tournaments.running.rulings import describe


class RulingRow(NamedTuple):
    ruling: Ruling
    text: str
    is_in_force: bool


class RulingsContext(TypedDict):
    has_tables: bool
    table_options: SafeString
    chosen: TableResult | None
    # Each with what its box holds: what was typed, or else its place.
    seats: list[tuple[SeatUsage, str]]
    entrant_options: SafeString
    rulings: list[RulingRow]


def rulings(request: HttpRequest, results: Results) -> RulingsContext:
    """List the rulings, with the seats of the table that the `table` parameter names."""
    wanted = request.GET.get("table")
    chosen = next((one for one in results.tables if str(one.pk) == wanted), None)
    made = results.tournament.rulings.select_related("by", "table__round", "undoes").order_by("-id")
    seats = time_usage(chosen, results).seats if chosen else []
    return RulingsContext(
        has_tables=bool(results.tables),
        table_options=options((one.pk, one) for one in reversed(results.tables)),
        chosen=chosen,
        seats=[
            (seat, request.POST.get(f"place{n}", str(seat.place or "")))
            for n, seat in enumerate(seats)
        ],
        entrant_options=entrant_options(results.entrants.values(), request.POST.get("entrant")),
        rulings=[
            RulingRow(one, fill_in_names(describe(one), results.entrants), one in results.rulings)
            for one in made
        ],
    )
