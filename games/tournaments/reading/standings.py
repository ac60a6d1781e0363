"""The standings, with every figure that decides a rank."""

import csv
import io
import re
from dataclasses import dataclass

from games.tournaments.reading.knockout import bracket
from games.tournaments.reading.results import Results
from games.tournaments.scoring import Score, decimals_to_tell_apart, ranked

_HEADINGS = ("Rank", "Name", "Points", "Wins", "Opponents", "Played", "Penalty", "Status")


@dataclass(frozen=True)
class Standing:
    """In a knockout, `reached` is their last round and `place` where they came at that table."""

    rank: int
    entrant: int
    name: str
    status: str
    score: Score
    reached: int | None
    place: int | None


def standings(results: Results) -> list[Standing]:
    """Everyone who is in, or has sat at a table. The disqualified come last."""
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


def as_grid(rows: list[Standing]) -> tuple[list[str], list[list[str]]]:
    """Headings and cells, for a page or a spreadsheet."""
    decimals = decimals_to_tell_apart(row.score.opponents for row in rows)
    is_knockout = any(row.reached is not None for row in rows)
    cells = [
        [
            str(row.rank),
            row.name,
            *([str(row.reached), str(row.place)] if is_knockout else []),
            f"{float(row.score.points):g}",
            str(row.score.wins),
            f"{float(round(row.score.opponents, decimals)):.{decimals}f}",
            str(row.score.played),
            f"{float(row.score.penalty):g}",
            row.status,
        ]
        for row in rows
    ]
    return [*_HEADINGS[:2], *(["Round", "Place"] if is_knockout else []), *_HEADINGS[2:]], cells


def as_csv(rows: list[Standing]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    headings, cells = as_grid(rows)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows([rank, _as_text(name), *figures] for rank, name, *figures in cells)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula, even one that splits at semicolons."""
    return re.sub(r"(^|;\s*)(?=[=+@-])", r"\1'", name)
