"""Moves a second in this tree, in other checkouts and in boardgame.io, by turns in one run.

python -m benchmarks.versions [CHECKOUT ...] [--peer] [--install]

It uses PostgreSQL and Redis if DATABASE_URL and REDIS_URL are set.
"""

import argparse
import asyncio
import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.intervals import by_turns, ratio_with_interval
from benchmarks.moves import PEER, Racer, describe, load, peer_environment
from tests import installed
from tests.service import ROOT, Service

CLIENTS = 16


def install(checkout, folder):
    """Install a checkout's wheel alone in a new environment, and return its `spyhop` command."""
    if checkout == ROOT:
        source = installed.repository_of_the_working_tree(folder / "source")
    else:
        source = f"git+{checkout.as_uri()}"
    wheel = installed.build_wheel(source, folder / "wheel")
    installed.install_wheel(wheel, folder / "venv", checkout / "constraints.txt")
    return [str(folder / "venv" / "bin" / "spyhop")]


def start_spyhop(stack, checkout, arguments):
    """Start a checkout's service, and return a function that measures it once."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    if arguments.install:
        command, path = install(checkout, folder), ""
    else:
        command, path = [sys.executable, str(checkout / "manage.py")], str(checkout)
    service = Service(folder / "home", command, SPYHOP_RATE_LIMIT="off", PYTHONPATH=path)
    accounts = [stack.enter_context(service).add_player()]
    service.start().all_processes()
    clients = [Racer(service.port, accounts) for _ in range(CLIENTS)]
    return lambda: asyncio.run(load(clients, arguments.seconds))


def start_peer(stack, arguments):
    """The same for boardgame.io."""
    environment = stack.enter_context(peer_environment(CLIENTS, arguments.seconds))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = ["node", "bench.js", "turns"]
    node = stack.enter_context(subprocess.Popen(command, cwd=PEER, env=environment, **pipes))

    def measure():
        print(file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())

    return measure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path)
    parser.add_argument("--peer", action="store_true", help="measure boardgame.io too")
    parser.add_argument("--install", action="store_true", help="run each from its wheel alone")
    parser.add_argument("--turns", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=2)
    arguments = parser.parse_args()
    if arguments.peer and not os.environ.get("DATABASE_URL"):
        parser.error("--peer needs DATABASE_URL, because boardgame.io is measured on PostgreSQL.")
    checkouts = {"this tree": ROOT} | {str(path): path.resolve() for path in arguments.checkouts}
    # pip would take what this path holds for installed.
    os.environ.pop("PYTHONPATH", None)
    with contextlib.ExitStack() as stack:
        services = {name: start_spyhop(stack, one, arguments) for name, one in checkouts.items()}
        if arguments.peer:
            services["boardgame.io"] = start_peer(stack, arguments)
        runs = by_turns(services, arguments.turns)
    print(f"Means of {arguments.turns} turns, with 95% intervals.")
    for name, measured in runs.items():
        print(f"{name}: {describe(measured)}")
    ours = runs.pop("this tree")
    for name, theirs in runs.items():
        rate, p99 = (ratio_with_interval(ours, theirs, key) for key in ("moves_per_s", "p99_ms"))
        print(f"Ratio of this tree to {name}: moves a second {rate}, p99 {p99}")


if __name__ == "__main__":
    main()
