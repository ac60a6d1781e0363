"""Play bots against each other, with no database."""

import argparse
import contextlib
import secrets
import sys
from pathlib import Path

import msgspec

from games.engine.documents import read_json
from games.engine.refusals import BadInput
from games.engine.simulation import simulate
from games.titles import TITLES, find_title

MAX_MATCHES = 10_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=" or ".join(TITLES))
    parser.add_argument(
        "--seats",
        required=True,
        nargs="+",
        metavar="A,B",
        help="for each seat: random, casual, expert or module:function",
    )
    parser.add_argument("--matches", type=int, default=100, metavar="N", help="how many (100)")
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed repeats a run")
    parser.add_argument("--options", default="{}", metavar="JSON", help="the match's options")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    title = find_title(arguments.game)
    if not 1 <= arguments.matches <= MAX_MATCHES:
        raise BadInput(f"--matches must be from 1 to {MAX_MATCHES:,}, not {arguments.matches}.")
    seats = " ".join(arguments.seats).replace(",", " ").replace(";", " ").split()
    options = read_json(arguments.options.removeprefix("\ufeff"), "--options")
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    sys.path.append(str(Path.cwd()))
    # What a bot prints must not spoil the result.
    with contextlib.redirect_stdout(sys.stderr):
        tally = simulate(title, seats, arguments.matches, seed, options)
    if arguments.json:
        print(msgspec.json.encode(tally).decode())
        return 0
    print(f"{title.name}: {tally.matches} matches, {tally.moves} moves, seed {seed}")
    rows = [(f"seat {n}  {seats[n]}", wins) for n, wins in enumerate(tally.wins)]
    width = max(len(name) for name, _ in rows)
    for name, count in [*rows, ("draws", tally.draws)]:
        print(f"  {name:{width}}  {count:7}  {count / tally.matches:6.1%}")
    return 0
