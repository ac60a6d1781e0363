"""Drawing one round by points, or a whole schedule beforehand."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import gcd
from random import Random

from games.tournaments.drawing.search import Search
from games.tournaments.drawing.seat_order import order_seats, share_first_seat
from games.tournaments.drawing.seatings import PairingHistory, Seating, table_sizes

# The swaps that one search may weigh.
EFFORT = 400_000
_STARTS = 4


def draw_round(
    entrants: Sequence[int],
    seat_counts: Sequence[int],
    earlier: Sequence[Seating],
    seed: object,
    points: Mapping[int, Fraction] | None = None,
    effort: int = EFFORT,
) -> Seating:
    """Seat one round. In order of priority: share out seat 0, avoid repeats, and match points."""
    random, past = Random(str(seed)), PairingHistory(earlier)
    field = random.sample(sorted(entrants), len(entrants))
    field.sort(key=lambda entrant: -(points or {}).get(entrant, 0))
    sizes, leads = table_sizes(len(field), max(seat_counts)), [past.lead(one) for one in field]
    first = _most_due(leads, len(sizes))
    others = (number for number in range(len(field)) if number not in first)
    tables = [
        [one, *islice(others, size - 1)] for one, size in zip(sorted(first), sizes, strict=True)
    ]
    scores = [float(points.get(entrant, 0)) for entrant in field] if points else ()
    search = Search(field, [tables], past, random, scores, leads)
    search.remove_repeats(min(effort, 2000 * len(field)) // 2)
    search.even_out(min(effort // 2, 250 * len(field)), small_first=_has_a_pair(sizes))
    return order_seats([[field[n] for n in table] for table in tables], past, min(seat_counts))


def _has_a_pair(sizes: Sequence[int]) -> bool:
    """Say whether this is a field of five, where sharing the table of two outranks repeats."""
    return list(sizes) == [3, 2]


def _most_due(leads: Sequence[float], count: int) -> set[int]:
    """Pick those who have had seat 0 least. Equals are picked evenly from top to bottom."""
    cut = sorted(leads)[count - 1]
    sure = {number for number, lead in enumerate(leads) if lead < cut}
    level, wanted = [n for n, lead in enumerate(leads) if lead == cut], count - len(sure)
    return sure | {level[n * len(level) // wanted] for n in range(wanted)}


def draw_schedule(
    entrants: Sequence[int],
    seat_counts: Sequence[int],
    rounds: int,
    seed: object,
    earlier: Sequence[Seating] = (),
    effort: int = EFFORT,
) -> list[Seating]:
    """Seat several rounds together, which avoids repeats that drawing them singly cannot."""
    random, past, best = Random(str(seed)), PairingHistory(earlier), None
    field = random.sample(sorted(entrants), len(entrants))
    sizes = table_sizes(len(field), max(seat_counts))
    if _has_a_pair(sizes):
        drawn = list(earlier)
        for _ in range(rounds):
            drawn.append(draw_round(field, seat_counts, drawn, random.random()))
        return drawn[len(earlier) :]
    # With fewer tables than seats, or too few people to meet, no search can avoid repeats.
    is_hopeless = len(sizes) < sizes[0] or rounds * (sizes[-1] - 1) >= len(field)
    for attempt in range(_STARTS):
        patterned = list(islice(_pattern(sizes), rounds)) if attempt == 1 else []
        dealt = [_dealt(sizes, random) for _ in range(rounds - len(patterned))]
        search = Search(field, patterned + dealt, past, random)
        search.remove_repeats(effort // 20 if is_hopeless else effort)
        search.even_out(min(effort // 4, 100 * len(field) * rounds))
        tables = [[[field[n] for n in table] for table in one] for one in search.rounds]
        share_first_seat([table for one in tables for table in one], past)
        faults = (_unevenness(tables, past), search.cost)
        if best is None or faults < best[0]:
            best = faults, tables
        if faults == (0, 0):
            break
    schedule = []
    for one_round in best[1] if best else ():
        schedule.append(order_seats(one_round, past, min(seat_counts)))
        past.add(schedule[-1])
    return schedule


def _unevenness(rounds: Sequence[Sequence[list[int]]], past: PairingHistory) -> int:
    leads = {entrant: past.lead(entrant) for table in rounds[0] for entrant in table}
    for table in (table for tables in rounds for table in tables):
        leads[table[0]] += 1
    return int(max(leads.values()) - min(leads.values()) > 1.999)


def _dealt(sizes: Sequence[int], random: Random) -> list[list[int]]:
    order = iter(random.sample(range(sum(sizes)), sum(sizes)))
    return [list(islice(order, size)) for size in sizes]


def _pattern(sizes: Sequence[int]) -> Iterator[list[list[int]]]:
    """Yield as many rounds with no repeat as there are tables, for the counts that allow it.

    Entrants stand in four columns, and each round slides each column by another amount.
    """
    count = len(sizes)
    is_binary = count >= 4 and count & (count - 1) == 0
    for step in range(count if is_binary or gcd(count, 6) == 1 else 0):
        # Doubling in the polynomials modulo x^k + x + 1, where adding is exclusive or.
        doubled = 2 * step ^ (count + 3 if 2 * step >= count else 0)
        tables = []
        for row in range(count):
            if is_binary:
                rows = [row ^ slide for slide in (0, step, doubled, doubled ^ step)]
            else:
                rows = [(row + column * step) % count for column in range(4)]
            numbers = (column * count + slid for column, slid in enumerate(rows))
            tables.append([number for number in numbers if number < sum(sizes)])
        yield sorted(tables, key=len, reverse=True)
