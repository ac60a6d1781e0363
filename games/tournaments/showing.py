"""A tournament, its rounds and its standings, as everyone may see them."""

from msgspec import Struct
from msgspec.structs import asdict

from games.engine.events import Clock
from games.engine.stream import timestamp
from games.matches import uptime
from games.tournaments.knockout import bracket
from games.tournaments.models import Entrant, Tournament
from games.tournaments.results import Results, TableResult
from games.tournaments.scoring import points_for
from games.tournaments.standings import standings
from games.tournaments.terms import rounds_expected


class TournamentSummary(Struct, kw_only=True):
    """A tournament as it is listed. A knockout's `rounds` is what its field is expected to need."""

    id: int
    name: str
    about: str
    game: str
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


class ShownEntrant(Struct):
    """An entrant. `player` is a name or `bot:LEVEL`, and null for someone with no account yet."""

    id: int
    name: str
    player: str | None
    status: str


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
    points: list[float] | None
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
    """A published round. In a knockout, `bracket` ranks each table."""

    number: int
    status: str
    tables: list[ShownTable]
    bracket: list[list[BracketRow]] | None


class StandingRow(Struct):
    """Ranked by `points`, `wins` and `opponents`; in a knockout, by `round` and `place` first."""

    rank: int
    entrant: int
    name: str
    points: float
    played: int
    wins: int
    opponents: float
    penalty: float
    status: str
    round: int | None
    place: int | None


def summarise(tournament: Tournament, entrants: int) -> TournamentSummary:
    as_stored = ("name", "about", "game", "format", "status", "clock", "round_seconds")
    switches = ("holiday_days", "open_signups", "auto_advance")
    return TournamentSummary(
        id=tournament.pk,
        organiser=tournament.organiser.username,
        rounds=rounds_expected(tournament, entrants),
        all_at_once=tournament.plays_all_at_once,
        **{name: getattr(tournament, name) for name in (*as_stored, *switches)},
    )


def show_tournament(results: Results) -> TournamentDetail:
    entrants = [
        ShownEntrant(
            number,
            entrant.name,
            f"bot:{entrant.bot}" if entrant.bot else _player_name(entrant, results),
            results.status_of(number),
        )
        for number, entrant in results.entrants.items()
    ]
    field = sum(map(len, results.seatings[0])) if results.published else len(results.active)
    return TournamentDetail(**asdict(summarise(results.tournament, field)), entrants=entrants)


def show_rounds(results: Results) -> list[ShownRound]:
    shown = {one.number: ShownRound(one.number, one.status, [], None) for one in results.published}
    moment = uptime.now()
    for one in results.tables:
        shown[one.round].tables.append(_table(one, results, moment))
    for number, tables in enumerate(bracket(results) if results.tournament.is_knockout else (), 1):
        shown[number].bracket = [
            [
                BracketRow(
                    row.place,
                    row.entrant,
                    results.name_of(row.entrant),
                    float(row.here.points),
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
    return [
        StandingRow(
            row.rank,
            row.entrant,
            row.name,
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
    """Not before they confirm or play: that an address has an account is theirs to tell."""
    is_known = entrant.is_confirmed or results.published or not entrant.address
    return entrant.player.username if entrant.player and is_known else None


def _table(one: TableResult, results: Results, moment: uptime.Moment) -> ShownTable:
    table, outcome = one.table, one.outcome
    deadline = moment.on_the_wall(table.due) if table.due and not one.is_over else None
    return ShownTable(
        table.number,
        table.match_id,
        table.seats,
        [results.name_of(entrant) for entrant in table.seats],
        one.is_over,
        timestamp(deadline) if deadline else None,
        outcome.places if outcome else None,
        [float(points) for points in points_for(outcome.places)] if outcome else None,
        one.is_ruled,
    )
