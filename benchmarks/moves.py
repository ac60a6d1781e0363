"""Acknowledged moves a second through HTTP, and the clients that play them."""

import asyncio
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.intervals import by_turns, with_interval
from benchmarks.link import Link
from tests.service import Service, scratch_database

PEER = Path(__file__).with_name("peer")
MATCHES_PER_BATCH, TURNS = 8, 10


class Racer:
    """One player holds both seats, as one socket plays both in the peer's benchmark."""

    def __init__(self, port, accounts):
        self.name, _, self.token = accounts[0]
        self.link = Link(port)

    async def create(self):
        body = {"game": "free-willy", "seats": [self.name] * 2}
        return await self.link.send("matches/", self.token, body)

    async def play(self, match, latencies):
        while match["status"] == "active":
            match = await self.link.move(match, self.token, latencies)


class Hunters:
    """Three players. Whoever is next must read the match to see their hand, which is timed too."""

    def __init__(self, port, accounts):
        self.accounts, self.link = accounts, Link(port)

    async def create(self):
        names, _, tokens = zip(*self.accounts, strict=True)
        body = {"game": "white-whale", "seats": names, "options": {"round_limit": 2}}
        match = await self.link.send("matches/", tokens[0], body)
        for token in tokens[1:]:
            match = await self.link.send(f"matches/{match['id']}/join/", token, {})
        return match

    async def play(self, match, latencies):
        while match["status"] == "active":
            token = self.accounts[seat := match["waiting_on"][0]][2]
            if match["you"]["seat"] != seat:
                match = await self.link.send(f"matches/{match['id']}/", token)
            match = await self.link.move(match, token, latencies)


async def create(client):
    return [await client.create() for _ in range(MATCHES_PER_BATCH)]


async def play(client, matches, latencies):
    for match in matches:
        await client.play(match, latencies)


async def load(clients, seconds, cpu_so_far=Counter):
    """Only play is timed: matches are created between the timed batches.

    `cpu_so_far` returns the seconds that each group of processes has used.
    """
    for client in clients:
        await client.link.connect()
    latencies, elapsed, cpu = [], 0.0, Counter()
    while elapsed < seconds:
        lanes = await asyncio.gather(*map(create, clients))
        before, began = cpu_so_far(), time.perf_counter()
        await asyncio.gather(*map(play, clients, lanes, [latencies] * len(clients)))
        elapsed += time.perf_counter() - began
        cpu.update({group: used - before[group] for group, used in cpu_so_far().items()})
    for client in clients:
        client.link.writer.close()
    cuts = statistics.quantiles(latencies, n=100)
    return {
        "moves_per_s": len(latencies) / elapsed,
        "p50_ms": cuts[49] * 1e3,
        "p99_ms": cuts[98] * 1e3,
        "cpu_ms": {group: used / len(latencies) * 1e3 for group, used in cpu.items()},
    }


@contextlib.contextmanager
def peer_environment(clients, seconds):
    """Install boardgame.io if need be, and give the variables for bench.js, with a new database."""
    if not (PEER / "node_modules").exists():
        subprocess.run([shutil.which("npm"), "install"], cwd=PEER, check=True, stdout=sys.stderr)
    with scratch_database(os.environ["DATABASE_URL"]) as database:
        settings = {"DATABASE_URL": database, "CLIENTS": str(clients), "DURATION": str(seconds)}
        yield os.environ | settings


def peer(arguments, mode):
    with peer_environment(arguments.clients, arguments.seconds) as environment:
        environment["REPEATS"] = str(arguments.repeats)
        printed = subprocess.check_output(["node", "bench.js", mode], cwd=PEER, env=environment)
        return json.loads(printed)["runs"]


def describe(runs):
    rate = with_interval([run["moves_per_s"] for run in runs])
    p50, p99 = (with_interval([run[key] for run in runs], 1) for key in ("p50_ms", "p99_ms"))
    return f"{rate} moves a second, p50 {p50} ms, p99 {p99} ms"


def measure(arguments):
    """White Whale. `benchmarks.versions` measures Free Willy, beside other services."""
    with tempfile.TemporaryDirectory() as home, Service(home, SPYHOP_RATE_LIMIT="off") as service:
        accounts = [service.add_player() for _ in range(3)]
        clients = [Hunters(service.port, accounts) for _ in range(arguments.clients)]
        service.start().all_processes()
        runs = by_turns({"hunt": lambda: asyncio.run(load(clients, arguments.seconds))}, TURNS)
    print(f"White Whale: {describe(runs['hunt'])}")
