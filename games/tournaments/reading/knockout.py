"""A knockout's tables: the matches that each plays, its ranking, and who goes on."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from random import Random

from games.engine.contract.title import AnyTitle
from games.tournaments.drawing.seatings import Seats, present
from games.tournaments.reading.results import Results
from games.tournaments.scoring import Score, ranked


@dataclass(frozen=True)
class Placing:
    """`here` is the round's score, and `so_far` the event's up to it. A lower `lot` wins."""

    entrant: int
    place: int
    here: Score
    so_far: Score
    lot: int | None
    goes_on: bool


def legs(title: AnyTitle, seats: Seats) -> list[Seats]:
    """A side's seats finish level, so where there are sides each entrant takes seat 0 in turn."""
    people = present(seats)
    turns = len(people) if title.words.guide.sides else 1
    return [[*people[turn:], *people[:turn], *seats[len(people) :]] for turn in range(turns)]


def bracket(results: Results) -> list[list[list[Placing]]]:
    """Each published round's tables, each with its entrants from the top down."""
    unfinished = {(one.round, one.number) for one in results.tables if not one.is_over}
    # A round's tables are made a moment after it is published.
    played = {(one.round, one.number) for one in results.tables} - unfinished
    rounds = []
    for index, seating in enumerate(results.seatings):
        number, later = index + 1, results.seatings[index + 1 : index + 2]
        here, so_far = results.scores(number, number), results.scores(0, number)
        tables = []
        for table, seats in enumerate(seating, start=1):
            decides = len(seating) > 1 and (number, table) in played
            lots = _lots(results, number, present(seats), here, so_far) if decides else {}
            places = ranked(present(seats), partial(_key, here=here, so_far=so_far, lots=lots))
            # Once the next round is published, it is the record of who went on.
            if later:
                going = {entrant for its in later[0] for entrant in present(its)}
            else:
                able = [entrant for entrant in places if results.status_of(entrant) == "active"]
                going = set(able[: 1 if len(seats) == 2 else 2] if decides else ())
            tables.append(
                [
                    Placing(e, at, here[e], so_far[e], lots.get(e), e in going)
                    for e, at in places.items()
                ]
            )
        rounds.append(tables)
    return rounds


def survivors(results: Results) -> list[int]:
    """Who would be drawn for the next round."""
    if not results.published:
        return results.active
    return [one.entrant for table in bracket(results)[-1] for one in table if one.goes_on]


def _key(
    entrant: int,
    here: defaultdict[int, Score],
    so_far: defaultdict[int, Score],
    lots: dict[int, int],
) -> tuple[object, ...]:
    return -here[entrant].points, *so_far[entrant].key[1:], lots.get(entrant, 0)


def _lots(
    results: Results,
    number: int,
    table: list[int],
    here: defaultdict[int, Score],
    so_far: defaultdict[int, Score],
) -> dict[int, int]:
    """A lot for each entrant who is level with another at the table."""
    keys = [_key(entrant, here, so_far, {}) for entrant in table]
    level = sorted(e for e, key in zip(table, keys, strict=True) if keys.count(key) > 1)
    Random(f"{results.tournament.seed} {number} {level}").shuffle(level)
    return {entrant: lot for lot, entrant in enumerate(level, start=1)}
