"""A tournament, its rounds and its standings, in the form that the API and the pages show."""

from msgspec import Struct
from msgspec.structs import asdict

from games.engine.contract.events import Clock
from games.engine.match.event_stream import timestamp
from games.matches.store import service_time
from games.tournaments.models import Entrant, Tournament
from games.tournaments.reading.knockout import bracket, bracket_notes
from games.tournaments.reading.regulations import rounds_expected
from games.tournaments.reading.results import Results, TableResult
from games.tournaments.reading.schedule import starts_on_filling
from games.tournaments.reading.standings import standings
from games.tournaments.scoring import points_shown


class TournamentSummary(Struct, kw_only=True):
    """A tournament as it is listed. A knockout's `rounds` is what its field is expected to need."""

    id: int
    name: str
    about: str
    game: str
    variant: str
    format: str
    status: str
    organiser: str
    rounds: int
    clock: Clock | None
    round_seconds: int
    holiday_days: int
    all_at_once: bool
    open_signups: bool
    auto_advance: bool
    signups_open_at: str | None
    starts_at: str | None
    time_zone: str
    places: int | None
    starts_when_full: bool
    repeat: str | None
    latest_in_series: int | None


class ShownEntrant(Struct):
    """An entrant. `player` is a name or `bot:LEVEL`, and null for someone with no account yet."""

    id: int
    name: str
    player: str | None
    status: str
    is_program: bool


class TournamentDetail(TournamentSummary, kw_only=True):
    """A tournament with its entrants."""

    entrants: list[ShownEntrant]


class ShownTable(Struct):
    """One match. `entrants` are in seat order, with null for a filler, and so are its results."""

    number: int
    match: str | None
    entrants: list[int | None]
    names: list[str]
    is_over: bool
    deadline: str | None
    places: tuple[int, ...] | None
    points: tuple[float, ...] | None
    ruled: bool


class BracketRow(Struct):
    """A knockout table is ranked by this round's `points`, then `wins`, `opponents` and `lot`."""

    place: int
    entrant: int
    name: str
    points: float
    wins: int
    opponents: float
    lot: int | None
    goes_on: bool


class ShownRound(Struct):
    """A published round. In a knockout, `bracket` ranks each table, and `notes` explain it."""

    number: int
    status: str
    tables: list[ShownTable]
    bracket: list[list[BracketRow]] | None
    notes: list[str]


class StandingRow(Struct):
    """Ranked by `points`, `wins` and `opponents`; in a knockout, by `round` and `place` first."""

    rank: int
    entrant: int
    name: str
    is_program: bool
    points: float
    played: int
    wins: int
    opponents: float
    penalty: float
    status: str
    round: int | None
    place: int | None


def summarise(tournament: Tournament, entrants: int) -> TournamentSummary:
    """Return a tournament as it is listed. `entrants` is the size of its field."""
    as_stored = ("name", "about", "game", "variant", "format", "status", "clock", "round_seconds")
    switches = ("holiday_days", "open_signups", "auto_advance", "time_zone", "places")
    return TournamentSummary(
        id=tournament.pk,
        organiser=tournament.organiser.username,
        rounds=rounds_expected(tournament, entrants),
        all_at_once=tournament.plays_all_at_once,
        signups_open_at=timestamp(tournament.signups_open_at)
        if tournament.signups_open_at
        else None,
        starts_at=timestamp(tournament.starts_at) if tournament.starts_at else None,
        starts_when_full=starts_on_filling(tournament),
        repeat=tournament.repeat or None,
        latest_in_series=tournament.latest_in_series_id,
        **{name: getattr(tournament, name) for name in (*as_stored, *switches)},
    )


def show_tournament(results: Results) -> TournamentDetail:
    """Return a tournament with its entrants."""
    entrants = [
        ShownEntrant(
            number,
            entrant.name,
            f"bot:{entrant.bot}" if entrant.bot else _player_name(entrant, results),
            results.status_of(number),
            results.is_program(number),
        )
        for number, entrant in results.entrants.items()
    ]
    field = sum(map(len, results.seatings[0])) if results.published else len(results.active)
    return TournamentDetail(**asdict(summarise(results.tournament, field)), entrants=entrants)


def show_rounds(results: Results, only: int | None = None) -> list[ShownRound]:
    """Return every published round. With `only`, just that round has its tables filled in."""
    notes = bracket_notes(results) if results.tournament.is_knockout else {}
    shown = {
        one.number: ShownRound(one.number, one.status, [], None, notes.get(one.number, []))
        for one in results.published
    }
    moment = service_time.now()
    # Most tables share one deadline.
    deadlines = {
        due: timestamp(moment.on_the_wall(due)) for due in {t.due for t in results.tables} if due
    }
    for one in results.tables:
        if only in (None, one.round):
            deadline = None if one.is_over else deadlines.get(one.due or 0)
            shown[one.round].tables.append(_table(one, results, deadline))
    for number, tables in enumerate(bracket(results) if results.tournament.is_knockout else (), 1):
        shown[number].bracket = [
            [
                BracketRow(
                    row.place,
                    row.entrant,
                    results.name_of(row.entrant),
                    float(row.in_round.points),
                    row.so_far.wins,
                    float(row.so_far.opponents),
                    row.lot,
                    row.goes_on,
                )
                for row in table
            ]
            for table in tables
        ]
    return list(shown.values())


def show_standings(results: Results) -> list[StandingRow]:
    """Return the standings, from the top."""
    return [
        StandingRow(
            row.rank,
            row.entrant,
            results.entrants[row.entrant].name,
            results.is_program(row.entrant),
            float(row.score.points),
            row.score.played,
            row.score.wins,
            float(row.score.opponents),
            float(row.score.penalty),
            row.status,
            row.reached,
            row.place,
        )
        for row in standings(results)
    ]


def _player_name(entrant: Entrant, results: Results) -> str | None:
    return results.player_names.get(entrant.pk) if results.is_player_shown(entrant.pk) else None


def _table(table: TableResult, results: Results, deadline: str | None) -> ShownTable:
    outcome = table.outcome
    return ShownTable(
        table.number,
        table.match_id,
        table.seats,
        [results.name_of(entrant) for entrant in table.seats],
        table.is_over,
        deadline,
        outcome.places if outcome else None,
        points_shown(outcome.places) if outcome else None,
        table.is_ruled,
    )
