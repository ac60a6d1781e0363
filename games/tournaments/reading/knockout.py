"""A knockout's tables: the matches that each plays, its ranking, and who goes on."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from random import Random
from typing import NamedTuple

from games.engine.contract.title import AnyTitle
from games.tournaments.drawing.seatings import Seats, present
from games.tournaments.models import Entrant, table_name
from games.tournaments.reading.results import Results
from games.tournaments.scoring import Score, ranked


@dataclass(frozen=True)
class Placing:
    """An entrant's place at a table, with the scores that decide it. A lower `lot` wins."""

    entrant: int
    place: int
    in_round: Score
    so_far: Score
    lot: int | None
    goes_on: bool


class PassedOver(NamedTuple):
    """An entrant who does not go on from a table, although they rank above one who does."""

    round: int
    table: int
    entrant: int
    instead: int


def legs(title: AnyTitle, seats: Seats) -> list[Seats]:
    """Return the seating of each match that a table plays.

    The seats of one side finish level, so in a title with sides each entrant takes seat 0 once.
    """
    people = present(seats)
    turns = len(people) if title.words.guide.sides else 1
    return [[*people[turn:], *people[:turn], *seats[len(people) :]] for turn in range(turns)]


def bracket(results: Results) -> list[list[list[Placing]]]:
    """Return each published round's tables, each with its entrants from first to last."""
    # Only the organiser's sign-off lets a table go on without one of its results.
    undecided = [*(one for one in results.tables if not one.is_over), *results.awaiting_result]
    unfinished = {(one.round, one.number) for one in undecided}
    # A round's tables are made a moment after it is published.
    played = {(one.round, one.number) for one in results.tables} - unfinished
    rounds = []
    for index, seating in enumerate(results.seatings):
        number, later = index + 1, results.seatings[index + 1 : index + 2]
        in_round, so_far = results.scores(number, number), results.scores(0, number)
        tables = []
        for table, seats in enumerate(seating, start=1):
            decides = len(seating) > 1 and (number, table) in played
            lots = _lots(results, number, present(seats), in_round, so_far) if decides else {}
            places = ranked(
                present(seats), partial(_key, in_round=in_round, so_far=so_far, lots=lots)
            )
            # Once the next round is published, it is the record of who went on.
            if later:
                going = {entrant for its in later[0] for entrant in present(its)}
            else:
                able = [one for one in places if results.status_of(one) == Entrant.Status.ACTIVE]
                going = set(able[: 1 if len(seats) == 2 else 2] if decides else ())
            tables.append(
                [
                    Placing(e, at, in_round[e], so_far[e], lots.get(e), e in going)
                    for e, at in places.items()
                ]
            )
        rounds.append(tables)
    return rounds


def survivors(results: Results) -> list[int]:
    """Return the entrants who would be drawn for the next round."""
    if not results.published:
        return results.active
    return [one.entrant for table in bracket(results)[-1] for one in table if one.goes_on]


def passed_over(results: Results) -> list[PassedOver]:
    """Return each case in which an entrant goes on ahead of a better-placed one."""
    return [
        PassedOver(number, table, one.entrant, other.entrant)
        for number, tables in enumerate(bracket(results), start=1)
        for table, placings in enumerate(tables, start=1)
        for one, other in combinations(placings, 2)
        if other.goes_on and not one.goes_on and one.place < other.place
    ]


def bracket_notes(results: Results) -> dict[int, list[str]]:
    """Explain, for each round, whatever its figures do not."""
    notes: defaultdict[int, list[str]] = defaultdict(list)
    awaiting = results.awaiting_result
    for table in results.without_result:
        notes[table.round].append(
            f"{table} has no result, so that table waits for the organiser."
            if table in awaiting
            else f"{table} has no result, and the round was signed off without it."
        )
    for number, at, entrant in dict.fromkeys(one[:3] for one in passed_over(results)):
        who, where = results.name_of(entrant), table_name(number, at, 0)
        why = {
            Entrant.Status.WITHDRAWN: "has withdrawn",
            Entrant.Status.DISQUALIFIED: "is disqualified",
            Entrant.Status.ACTIVE: "was out of the tournament, or placed lower, "
            f"when round {number + 1} was published",
        }[results.status_of(entrant)]
        notes[number].append(f"{where}: {who} {why}, and so does not go on.")
    return notes


def _key(
    entrant: int,
    in_round: defaultdict[int, Score],
    so_far: defaultdict[int, Score],
    lots: dict[int, int],
) -> tuple[object, ...]:
    return -in_round[entrant].points, *so_far[entrant].key[1:], lots.get(entrant, 0)


def _lots(
    results: Results,
    number: int,
    table: list[int],
    in_round: defaultdict[int, Score],
    so_far: defaultdict[int, Score],
) -> dict[int, int]:
    """Draw a lot for each entrant who is level with another at the table."""
    keys = [_key(entrant, in_round, so_far, {}) for entrant in table]
    level = sorted(e for e, key in zip(table, keys, strict=True) if keys.count(key) > 1)
    Random(f"{results.tournament.seed} {number} {level}").shuffle(level)
    return {entrant: lot for lot, entrant in enumerate(level, start=1)}
