"""Moves a second with 1 and 2 web processes on one database, and whose CPU a move takes.

DATABASE_URL=postgres://... REDIS_URL=redis://... python -m benchmarks.scaling

PostgreSQL must run on this machine, and do nothing else: all of its processes are counted.
"""

import argparse
import asyncio
import contextlib
import os
import tempfile
import time
from collections import Counter
from functools import partial

import httpx
import psutil
import psycopg
import redis

from benchmarks.intervals import by_turns, ratio_with_interval, with_interval
from benchmarks.moves import Racer, describe, load
from tests.deployment.servers import Process
from tests.service import Service, eventually, free_port

WEB, DATABASE, REST = "web", "PostgreSQL", "workers, Redis and clients"


def cpu_seconds(parent):
    """The CPU time of a process and of all below it, including those that have ended."""
    total = 0
    for process in (parent, *parent.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def postgresql_at(url):
    """The server's first process, which starts a backend for each connection."""
    with psycopg.connect(url) as link, contextlib.suppress(psutil.NoSuchProcess):
        backend = psutil.Process(link.info.backend_pid)
        if backend.name().startswith("postgres"):
            return backend.parent()
    raise SystemExit("PostgreSQL's processes cannot be seen. It must run on this machine.")


def start_role(site, *arguments):
    """Start `spyhop run`, and return its port and its process once it is healthy."""
    port = free_port()
    command = [*site.command, "run", *arguments, "--port", str(port)]
    role = Process(command, site.home / f"{port}.log", env=site.env, cwd=site.home).start()
    site.callback(role.stop)

    def is_healthy():
        assert role.is_up, role.log
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success

    eventually(is_healthy)
    return port, psutil.Process(role.running.pid)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--turns", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=1)
    arguments = parser.parse_args()
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        parser.error("Set DATABASE_URL and REDIS_URL. A scratch database is made and dropped.")
    database = postgresql_at(os.environ["DATABASE_URL"])
    with (
        tempfile.TemporaryDirectory() as home,
        Service(home, SPYHOP_RATE_LIMIT="off") as site,
        redis.Redis.from_url(os.environ["REDIS_URL"]) as broker,
    ):
        accounts = [site.add_player()]
        workers = [start_role(site, role)[1] for role in ("bots", "chores", "scheduler")]

        def cpu_so_far(web):
            of_redis = broker.info("cpu")
            rest = of_redis["used_cpu_sys"] + of_redis["used_cpu_user"] + time.process_time()
            rest += sum(map(cpu_seconds, workers))
            return Counter({WEB: cpu_seconds(web), DATABASE: cpu_seconds(database), REST: rest})

        def start_web(processes):
            port, web = start_role(site, "web", "--processes", str(processes))
            clients = [Racer(port, accounts) for _ in range(arguments.clients)]
            return lambda: asyncio.run(load(clients, arguments.seconds, partial(cpu_so_far, web)))

        runs = by_turns({count: start_web(count) for count in (1, 2)}, arguments.turns)
    print(f"Means of {arguments.turns} turns, with 95% intervals, on {os.cpu_count()} cores.")
    for count, measured in runs.items():
        print(f"Web processes: {count}. {describe(measured)}")
        for group in (WEB, DATABASE, REST):
            spent = with_interval([run["cpu_ms"][group] for run in measured], 2)
            print(f"    CPU for a move, in ms, of {group}: {spent}")
    print(f"Ratio of 2 to 1: {ratio_with_interval(runs[2], runs[1], 'moves_per_s')}")


if __name__ == "__main__":
    main()
