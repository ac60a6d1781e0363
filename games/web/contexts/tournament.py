"""A tournament's public page."""

from typing import NamedTuple, TypedDict

from accounts.models import Player
from games.tournaments.models import Entrant, Round, Tournament
from games.tournaments.reading.for_viewer import ShownRound, ShownTable, show_rounds
from games.tournaments.reading.regulations import Regulation, regulations_of
from games.tournaments.reading.results import Results, TableResult
from games.tournaments.reading.standings import StandingsGrid, as_grid, standings
from games.tournaments.running import entries


class SeatResult(NamedTuple):
    """A seat at a table. It has no place or points until the table has a result."""

    name: str
    place: int | None
    points: str | None


class TableCard(NamedTuple):
    table: ShownTable
    seats: list[SeatResult]


class TournamentContext(TypedDict):
    tournament: Tournament
    regulations: list[Regulation]
    standings: StandingsGrid
    rounds: list[ShownRound]
    round: ShownRound | None
    tables: list[TableCard]
    own_entry: Entrant | None
    own_tables: list[TableResult]
    takes_entries: bool
    is_organiser: bool


def current_round(results: Results) -> int:
    """Return the number of the first running round, or else of the last that was published."""
    running = (one.number for one in results.published if one.status == Round.Status.RUNNING)
    return next(running, len(results.published))


def tournament_context(results: Results, viewer: Player | None, number: int) -> TournamentContext:
    """Describe a tournament, with the tables of round `number`."""
    tournament, rounds = results.tournament, show_rounds(results, only=number)
    shown = next((one for one in rounds if one.number == number), None)
    own = entries.entry_of(tournament, viewer) if viewer else None
    return TournamentContext(
        tournament=tournament,
        regulations=regulations_of(tournament),
        standings=as_grid(standings(results)),
        rounds=rounds,
        round=shown,
        tables=[_table_card(table) for table in shown.tables] if shown else [],
        own_entry=own,
        own_tables=[t for t in results.tables if own and own.pk in t.seats and not t.is_over],
        takes_entries=tournament.open_signups and not entries.why_closed(tournament),
        is_organiser=viewer is not None
        and (viewer.is_staff or (viewer.can_organise and viewer == tournament.organiser)),
    )


def _table_card(table: ShownTable) -> TableCard:
    seats = [
        SeatResult(
            name,
            table.places[seat] if table.places else None,
            f"{table.points[seat]:g}" if table.points else None,
        )
        for seat, name in enumerate(table.names)
    ]
    return TableCard(table, seats)
