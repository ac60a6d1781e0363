"""`spyhop simulate`."""

import argparse
import secrets
import sys
import time
from pathlib import Path
from typing import Any

import msgspec

from games.common.commands import SpyhopCommand
from games.common.option_flags import (
    OPTIONS_HELP,
    VARIANT_HELP,
    read_options_flag,
    read_variant_flag,
)
from games.engine.contract.variants import options_from
from games.engine.refusals import BadInput
from games.engine.scenes.scene import Art
from games.engine.words.english import quoted
from games.titles import TITLES, find_title

MAX_MATCHES = 10_000_000
MAX_JOBS = 61  # the most that Windows allows


class _LastWins(argparse.Action):
    """A flag whose second value replaces its first, but not in silence."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: Any = ""
    ) -> None:
        if getattr(given, self.dest) is not None:
            print(f"{flag} was given again, and only the last one counts.", file=sys.stderr)
        setattr(given, self.dest, value)


class _OneSweep(argparse.Action):
    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: Any = ""
    ) -> None:
        if given.sweep is not None:
            parser.error(
                f"{flag} can be given only once. "
                "Sweep one option in each run, and set the others with --options."
            )
        given.sweep = value


class Command(SpyhopCommand):
    help = "Play bots against each other, with no database, to compare them or to balance a set-up."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help=" or ".join(TITLES))
        parser.add_argument(
            "--seats",
            action=_LastWins,
            required=True,
            nargs="+",
            metavar="A,B",
            help="for each seat: random, gentle, casual, expert or module:function",
        )
        parser.add_argument("--matches", type=int, default=100, metavar="N", help="how many (100)")
        parser.add_argument("--seed", type=int, metavar="S", help="the same seed repeats a run")
        parser.add_argument("--options", action=_LastWins, metavar="JSON", help=OPTIONS_HELP)
        parser.add_argument("--variant", action=_LastWins, metavar="ID", help=VARIANT_HELP)
        parser.add_argument(
            "--sweep",
            action=_OneSweep,
            metavar="NAME=A..B",
            help="play N matches at each value: hit_points=8..14",
        )
        parser.add_argument(
            "--chart", action=_LastWins, type=Path, metavar="FILE", help="draw a .png or .svg chart"
        )
        parser.add_argument("--jobs", type=int, metavar="N", help="processes to use (one a core)")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def run(self, arguments: argparse.Namespace) -> int:
        from tqdm import tqdm

        from games.engine.match.setup import check_seat_count
        from games.lab import chart, report, runner, sweeps

        title, matches = find_title(arguments.game), arguments.matches
        jobs = min(runner.usable_cores(), MAX_JOBS) if arguments.jobs is None else arguments.jobs
        for flag, value, most in (("--matches", matches, MAX_MATCHES), ("--jobs", jobs, MAX_JOBS)):
            if not 1 <= value <= most:
                raise BadInput(f"{flag} must be from 1 to {most:,}, not {value}.")
        seats = tuple(" ".join(arguments.seats).replace(",", " ").replace(";", " ").split())
        check_seat_count(title, len(seats))
        variant = read_variant_flag(title, arguments.variant)
        given = options_from(variant, read_options_flag(title, arguments.options), len(seats))
        swept, set_ups = None, {0: given}
        if arguments.sweep is not None:
            swept, set_ups = sweeps.read_sweep(title, arguments.sweep, set_ups[0], len(seats))
        if arguments.chart:
            _check_chart_file(arguments.chart)
        seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
        sys.path.append(str(Path.cwd()))

        trials = [runner.Trial(title.slug, seats, options, seed) for options in set_ups.values()]
        began = time.perf_counter()
        # The bar shows only on a terminal.
        with tqdm(total=matches * len(trials), unit=" matches", disable=None, leave=False) as bar:
            tallies = dict(zip(set_ups, runner.run(trials, matches, jobs, bar.update), strict=True))
        seconds, options = time.perf_counter() - began, title.options.read(given, len(seats))
        played = title.variant_played(variant.id if variant else None, options, len(seats))
        found = report.Report(title, seats, seed, swept, tallies, seconds, played)
        if arguments.json:
            print(msgspec.json.encode(report.as_data(found)).decode())
        else:
            print(report.as_text(found))
        if arguments.chart:
            _write_chart(chart.chart(found), arguments.chart)
        return 0


def _check_chart_file(path: Path) -> None:
    """Before the run, which may be long."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise BadInput(f"--chart must name a .png or .svg file, not {quoted(path.name)}.")
    if not path.parent.is_dir():
        raise BadInput(f"--chart cannot be written: there is no folder {path.parent}.")


def _write_chart(art: Art, path: Path) -> None:
    from exports.rasterize import png
    from games.engine.scenes.svg import document

    path.write_bytes(png(art) if path.suffix.lower() == ".png" else document(art).encode())
