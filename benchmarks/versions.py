"""Moves a second in this tree and in other checkouts, by turns in one run.

python -m benchmarks.versions CHECKOUT [CHECKOUT ...]

It uses PostgreSQL and Redis if DATABASE_URL and REDIS_URL are set.
"""

import argparse
import asyncio
import contextlib
import sys
import tempfile
from pathlib import Path

from benchmarks.moves import Racer, load, report
from tests.service import ROOT, Service

CLIENTS = 16


def serve(stack, checkout):
    """Start a checkout's service, and return clients for it."""
    home = stack.enter_context(tempfile.TemporaryDirectory())
    command = [sys.executable, str(checkout / "manage.py")]
    settings = {"SPYHOP_RATE_LIMIT": "off", "PYTHONPATH": str(checkout)}
    service = stack.enter_context(Service(home, command, **settings))
    accounts = [service.add_player()]
    service.start().all_processes()
    return [Racer(service.port, accounts) for _ in range(CLIENTS)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--turns", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=2)
    arguments = parser.parse_args()
    checkouts = [ROOT, *(path.resolve() for path in arguments.checkouts)]
    runs = {checkout: [] for checkout in checkouts}
    with contextlib.ExitStack() as stack:
        clients = {checkout: serve(stack, checkout) for checkout in checkouts}
        # The first turn warms up. The order alternates, so that a drift is fair to all.
        for turn in range(1 + arguments.turns):
            for checkout in checkouts[:: -1 if turn % 2 else 1]:
                runs[checkout].append(asyncio.run(load(clients[checkout], arguments.seconds)))
    for checkout, (_warm_up, *measured) in runs.items():
        report(checkout.name, measured)


if __name__ == "__main__":
    main()
