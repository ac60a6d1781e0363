"""`spyhop draw`."""

import argparse
import json
import secrets
from collections.abc import Sequence
from pathlib import Path

from games.common.commands import SpyhopCommand
from games.engine.refusals import BadInput
from games.engine.words.english import counted
from games.tournaments.management.commands.roster import add_reading_options, read_file
from games.tournaments.roster.names import told_apart


class Command(SpyhopCommand):
    help = "Print a fixed schedule, for a league at real tables too."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME")
        field = parser.add_mutually_exclusive_group(required=True)
        field.add_argument("--players", type=int, metavar="N", help="numbered from 1")
        field.add_argument("--roster", type=Path, metavar="FILE", help="to take their names from")
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        parser.add_argument("--seed", metavar="S", help="the same seed gives the same schedule")
        parser.add_argument("--json", action="store_true", help="rounds, of tables, of players")
        add_reading_options(parser)

    def run(self, arguments: argparse.Namespace) -> int:
        from games.titles import find_title
        from games.tournaments.drawing.draws import draw_schedule
        from games.tournaments.drawing.seatings import MAX_ROUNDS, check_field, fairness

        title, count, names = find_title(arguments.game), arguments.players, []
        if arguments.roster:
            if (roster := read_file(arguments.roster, arguments)).unreadable:
                raise BadInput("Mend or remove those lines of the roster first.")
            names = told_apart([entry.name or entry.email for entry in roster.entries])
            count = len(names)
        check_field(title, count)
        if not 1 <= arguments.rounds <= MAX_ROUNDS:
            raise BadInput(f"--rounds must be from 1 to {MAX_ROUNDS}, not {arguments.rounds}.")
        seed = arguments.seed or str(secrets.randbelow(10**6))
        schedule = draw_schedule(range(1, count + 1), title.seat_counts, arguments.rounds, seed)
        if arguments.json:
            print(json.dumps(schedule))
            return 0
        first_seat = title.words.guide.first_seat
        print(f"{title.name}, seed {seed}. Whoever is listed first has {first_seat}.")
        for number, seating in enumerate(schedule, start=1):
            print(f"\nRound {number}")
            for table, seats in enumerate(seating, start=1):
                print(f"  Table {table}: {' | '.join(_name(seat, names) for seat in seats)}")
        fair = fairness(schedule)
        turns = " or ".join(map(str, sorted(set(fair.first_seats))))
        print(f"\n{counted(fair.repeats, 'repeated meeting')}.", end=" ")
        print(f"Turns with {first_seat}: {turns} each.")
        return 0


def _name(player: int | None, names: Sequence[str]) -> str:
    return "a filler" if player is None else names[player - 1] if names else str(player)
