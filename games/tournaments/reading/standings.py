"""The standings, with every figure that decides a rank."""

import csv
import io
import re
from dataclasses import dataclass
from typing import NamedTuple

from games.tournaments.models import Entrant
from games.tournaments.reading.knockout import bracket
from games.tournaments.reading.results import Results
from games.tournaments.scoring import Score, decimals_to_tell_apart, ranked

_FIGURE_HEADINGS = ("Points", "Wins", "Opponents", "Played", "Penalty")


@dataclass(frozen=True)
class Standing:
    """A row of the standings. In a knockout, `reached` is the last round and `place` is in it."""

    rank: int
    entrant: int
    name: str
    status: Entrant.Status
    score: Score
    reached: int | None
    place: int | None


class GridRow(NamedTuple):
    rank: int
    name: str
    figures: list[str]
    status: Entrant.Status


class StandingsGrid(NamedTuple):
    """The standings as text. `figure_headings` name each row's `figures`."""

    figure_headings: list[str]
    rows: list[GridRow]


def standings(results: Results) -> list[Standing]:
    """Rank everyone who is still in or has sat at a table. The disqualified come last."""
    scores, ends = results.scores(), dict[int, tuple[int, int]]()
    if is_knockout := results.tournament.is_knockout:
        for number, tables in enumerate(bracket(results), start=1):
            # Whoever goes on has reached the next round, whether or not it is ever played.
            ends |= {
                one.entrant: (number + 1, 1) if one.goes_on else (number, one.place)
                for table in tables
                for one in table
            }
    sat = {entrant for seating in results.seatings for seats in seating for entrant in seats}
    listed = [n for n, entrant in results.entrants.items() if n in sat or not entrant.is_withdrawn]

    def key(entrant: int) -> tuple[object, ...]:
        reached, place = ends.get(entrant, (0, 0))
        return entrant in results.disqualified, -reached, place, *scores[entrant].key

    return [
        Standing(
            rank,
            entrant,
            results.name_of(entrant),
            results.status_of(entrant),
            scores[entrant],
            *ends.get(entrant, (0, 0)) if is_knockout else (None, None),
        )
        for entrant, rank in ranked(listed, key).items()
    ]


def as_grid(rows: list[Standing]) -> StandingsGrid:
    """Format the standings for a page or a spreadsheet."""
    decimals = decimals_to_tell_apart(row.score.opponents for row in rows)
    is_knockout = any(row.reached is not None for row in rows)

    def figures(row: Standing) -> list[str]:
        return [
            *([str(row.reached), str(row.place)] if is_knockout else []),
            f"{float(row.score.points):g}",
            str(row.score.wins),
            f"{float(round(row.score.opponents, decimals)):.{decimals}f}",
            str(row.score.played),
            f"{float(row.score.penalty):g}",
        ]

    return StandingsGrid(
        [*(["Round", "Place"] if is_knockout else []), *_FIGURE_HEADINGS],
        [GridRow(row.rank, row.name, figures(row), row.status) for row in rows],
    )


def as_csv(rows: list[Standing]) -> bytes:
    """Return the standings as CSV, with the byte-order mark that Excel needs to read accents."""
    grid, text = as_grid(rows), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Rank", "Name", *grid.figure_headings, "Status"])
    writer.writerows([row.rank, _as_text(row.name), *row.figures, row.status] for row in grid.rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula, even one that splits at semicolons."""
    return re.sub(r"(^|;\s*)(?=[=+@-])", r"\1'", name)
