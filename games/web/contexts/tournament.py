"""A tournament's public page."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from accounts.models import Player
from games.tournaments.models import Entrant, Round, Tournament
from games.tournaments.reading.for_viewer import ShownRound, ShownTable, show_rounds
from games.tournaments.reading.prospects import why_nothing_to_play
from games.tournaments.reading.regulations import Regulation, regulations_of
from games.tournaments.reading.results import Results
from games.tournaments.reading.schedule import describe_opening, describe_start
from games.tournaments.reading.standings import StandingsGrid, as_grid, standings
from games.tournaments.running import entries, places
from games.web.contexts.own_matches import OwnMatch, own_matches


class SeatResult(NamedTuple):
    """A seat at a table. It has no place or points until the table has a result."""

    name: str
    place: int | None
    points: str | None


class TableCard(NamedTuple):
    table: ShownTable
    seats: list[SeatResult]
    # As in `Table`.
    leg: int
    deadline: datetime | None


class TournamentContext(TypedDict):
    tournament: Tournament
    regulations: list[Regulation]
    standings: StandingsGrid
    rounds: list[ShownRound]
    round: ShownRound | None
    is_round_unknown: bool
    # The earliest deadline of its tables. An extension can put off some and not others.
    round_ends_at: datetime | None
    tables: list[TableCard]
    own_entry: Entrant | None
    own_matches: list[OwnMatch]
    why_nothing_to_play: str | None
    start: str
    takes_entries: bool
    # Why there is no button to enter, though it has sign-ups.
    no_entry: str | None
    is_organiser: bool


def _current_round(results: Results) -> int:
    """Return the number of the first running round, or else of the last that was published."""
    running = (one.number for one in results.published if one.status == Round.Status.RUNNING)
    return next(running, len(results.published))


def tournament_context(results: Results, viewer: Player | None, asked: str) -> TournamentContext:
    """Describe a tournament, with the tables of the round that is asked for, or the current one."""
    published = {str(one.number): one.number for one in results.published}
    found = published.get(asked.strip().lstrip("0"))
    number = found or _current_round(results)
    tournament, rounds = results.tournament, show_rounds(results, only=number)
    shown = next((one for one in rounds if one.number == number), None)
    legs = [one.leg for one in results.tables if one.round == number]
    cards = list(map(_table_card, shown.tables, legs)) if shown else []
    own = entries.entry_of(tournament, viewer) if viewer else None
    no_entry = describe_opening(tournament) or places.why_no_room(tournament, 1)
    return TournamentContext(
        tournament=tournament,
        regulations=regulations_of(tournament),
        standings=as_grid(standings(results)),
        rounds=rounds,
        round=shown,
        is_round_unknown=bool(asked.strip()) and not found,
        round_ends_at=min((card.deadline for card in cards if card.deadline), default=None),
        tables=cards,
        own_entry=own,
        own_matches=own_matches(results, own, number) if own else [],
        why_nothing_to_play=why_nothing_to_play(own, results) if own else None,
        start=describe_start(tournament),
        takes_entries=tournament.open_signups and not (no_entry or entries.why_closed(tournament)),
        no_entry=no_entry if tournament.open_signups else None,
        is_organiser=viewer is not None
        and (viewer.is_staff or (viewer.can_organise and viewer == tournament.organiser)),
    )


def _table_card(table: ShownTable, leg: int) -> TableCard:
    seats = [
        SeatResult(
            name,
            table.places[seat] if table.places else None,
            f"{table.points[seat]:g}" if table.points else None,
        )
        for seat, name in enumerate(table.names)
    ]
    deadline = datetime.fromisoformat(table.deadline) if table.deadline else None
    return TableCard(table, seats, leg, deadline)
