"""Acknowledged moves a second through HTTP, beside boardgame.io in the same run.

DATABASE_URL=postgres://... REDIS_URL=redis://... python -m benchmarks.moves
"""

import argparse
import asyncio
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.service import Service, scratch_database

PEER = Path(__file__).with_name("peer")
MATCHES_PER_BATCH = 8


class Client:
    """A bare keep-alive connection: the clients share the cores, so they must cost little."""

    def __init__(self, port, token):
        self.port, self.token = port, token

    async def connect(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def post(self, route, body):
        data = json.dumps(body).encode()
        self.writer.write(
            f"POST /api/v1/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.split(b"content-length:")[1].split(b"\r\n")[0])
        answer = json.loads(await self.reader.readexactly(length))
        if not head.startswith(b"http/1.1 20"):
            raise RuntimeError(answer)
        return answer


async def create(client, name):
    # One player holds both seats, as one socket plays both in the peer's benchmark.
    body = {"game": "free-willy", "seats": [name, name]}
    return [await client.post("matches/", body) for _ in range(MATCHES_PER_BATCH)]


async def play(client, matches, latencies):
    for match in matches:
        while match["status"] == "active":
            you = match["you"]
            body = {
                "moves": [random.choice(you["legal_moves"])["move"]],
                "decision": you["decision"],
            }
            began = time.perf_counter()
            match = await client.post(f"matches/{match['id']}/moves/", body)
            latencies.append(time.perf_counter() - began)


async def load(port, name, token, count, seconds):
    """Only moves are timed: matches are created between the timed batches."""
    clients = [await Client(port, token).connect() for _ in range(count)]
    latencies, elapsed = [], 0.0
    while elapsed < seconds:
        lanes = await asyncio.gather(*(create(client, name) for client in clients))
        began = time.perf_counter()
        await asyncio.gather(*map(play, clients, lanes, [latencies] * count))
        elapsed += time.perf_counter() - began
    for client in clients:
        client.writer.close()
    cuts = statistics.quantiles(latencies, n=100)
    return {
        "moves_per_s": len(latencies) / elapsed,
        "p50_ms": cuts[49] * 1e3,
        "p99_ms": cuts[98] * 1e3,
    }


def ours(arguments, **settings):
    with tempfile.TemporaryDirectory() as home, Service(home, **settings) as service:
        name, _, token = service.start().add_player()
        _warm_up, *runs = (
            asyncio.run(load(service.port, name, token, arguments.clients, arguments.seconds))
            for _ in range(1 + arguments.repeats)
        )
        return runs


def peer(arguments, server_url):
    if not (PEER / "node_modules").exists():
        subprocess.run([shutil.which("npm"), "install"], cwd=PEER, check=True, stdout=sys.stderr)
    with scratch_database(server_url) as database:
        settings = {
            "DATABASE_URL": database,
            "CLIENTS": str(arguments.clients),
            "DURATION": str(arguments.seconds),
            "REPEATS": str(arguments.repeats),
        }
        command = ["node", "bench.js", "postgres"]
        return json.loads(subprocess.check_output(command, cwd=PEER, env=os.environ | settings))[
            "runs"
        ]


def report(name, runs):
    rate, p50, p99 = (
        statistics.median(run[key] for run in runs) for key in ("moves_per_s", "p50_ms", "p99_ms")
    )
    each = ", ".join(f"{run['moves_per_s']:.0f}" for run in runs)
    print(f"{name:32} {rate:5.0f} moves/s  p50 {p50:5.1f} ms  p99 {p99:5.1f} ms  (runs: {each})")
    return rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--no-peer", action="store_true", help="leave boardgame.io out")
    arguments = parser.parse_args()

    report("Spyhop, SQLite", ours(arguments, DATABASE_URL="", REDIS_URL=""))
    if not (server_url := os.environ.get("DATABASE_URL")):
        print("Set DATABASE_URL, and REDIS_URL if you like, to measure PostgreSQL and the peer.")
        return
    broker = " and Redis" if os.environ.get("REDIS_URL") else ""
    rate = report(f"Spyhop, PostgreSQL{broker}", ours(arguments))
    if arguments.no_peer or not (shutil.which("node") and shutil.which("npm")):
        print("boardgame.io was not measured. It needs Node.js 20 and npm.")
        return
    print(f"Ratio: {rate / report('boardgame.io, PostgreSQL', peer(arguments, server_url)):.2f}")


if __name__ == "__main__":
    main()
