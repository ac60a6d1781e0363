"""Who sits in which seat, once the tables are known."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from games.tournaments.drawing.seatings import PairingHistory, Seating


def share_first_seat(tables: Sequence[list[int]], past: PairingHistory) -> None:
    """Put someone first at each table, as evenly as these tables allow.

    Each is given in order to whoever has had it least. Then turns are handed along chains of
    tables, from someone with many to someone with few, until no chain is left.
    """
    lead = {entrant: past.lead(entrant) for table in tables for entrant in table}
    held: dict[int, list[list[int]]] = defaultdict(list)
    for table in tables:
        _put_first(table, min(table, key=lambda entrant: lead[entrant]))
        lead[table[0]] += 1
        held[table[0]].append(table)
    while sum(_hand_one_on(giver, lead, held) for giver in lead):
        pass


def _hand_one_on(giver: int, lead: dict[int, float], held: dict[int, list[list[int]]]) -> bool:
    enough = lead[giver] - 1.001
    if min(lead.values()) > enough:
        return False
    reached_by: dict[int, list[int]] = {giver: []}
    for entrant in (queue := [giver]):
        if lead[entrant] <= enough:
            lead[giver], lead[entrant] = lead[giver] - 1, lead[entrant] + 1
            taker = entrant
            while taker != giver:
                table = reached_by[taker]
                holder = table[0]
                held[holder] = [other for other in held[holder] if other is not table]
                held[taker].append(table)
                _put_first(table, taker)
                taker = holder
            return True
        for table in held[entrant]:
            new = [other for other in table if other not in reached_by]
            reached_by |= dict.fromkeys(new, table)
            queue += new
    return False


def _put_first(table: list[int], entrant: int) -> None:
    table.insert(0, table.pop(table.index(entrant)))


def order_seats(tables: Sequence[list[int]], past: PairingHistory, least: int) -> Seating:
    """Order the seats after seat 0 fairly, and add fillers to a table with under `least` seats."""

    def familiarity(order: tuple[int, ...]) -> int:
        return sum(past.seats[entrant, seat] for seat, entrant in enumerate(order, start=1))

    return [
        [first, *min(permutations(others), key=familiarity), *[None] * (least - 1 - len(others))]
        for first, *others in tables
    ]
