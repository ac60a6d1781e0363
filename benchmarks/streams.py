"""How soon a move reaches its listeners, with 2,000 streams open on one web process."""

import asyncio
import random
import resource
import statistics
import tempfile
import time

from benchmarks.link import Link
from tests.service import Service

STREAMS, MOVES = 2000, 200


async def listen(link, heard):
    while data := await link.reader.read(65_536):
        if b"move.played" in data:
            heard.put_nowait(time.perf_counter())


async def run(site, name, tokens, tables):
    """Each stream of a table has a token of its own, as far as there are tokens."""
    mover, delays = await Link(site.port).connect(), []
    body = {"game": "free-willy", "seats": [name] * 4}
    matches = [await mover.send("matches/", tokens[0], body) for _ in range(tables)]
    heard, listeners = {match["id"]: [] for match in matches}, []
    for number in range(STREAMS):
        match, link = matches[number % tables], await Link(site.port).connect()
        token = tokens[number // tables % len(tokens)]
        await link.ask(f"matches/{match['id']}/stream/?after={match['version']}", token)
        heard[match["id"]].append(queue := asyncio.Queue())
        listeners.append((link, asyncio.create_task(listen(link, queue))))
    await asyncio.sleep(1)
    for _ in range(MOVES):
        if not (running := [n for n, match in enumerate(matches) if match["status"] == "active"]):
            break
        queues = heard[matches[number := random.choice(running)]["id"]]
        for queue in queues:
            while not queue.empty():
                queue.get_nowait()
        began = time.perf_counter()
        matches[number] = await mover.move(matches[number], tokens[0], [])
        delays += [await queue.get() - began for queue in queues]
        await asyncio.sleep(0.02)
    largest = max(process.memory_info().rss for process in site.processes())
    for link, task in listeners:
        task.cancel()
        link.writer.close()
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"{STREAMS:,} streams on {tables} matches: p50 {cuts[49] * 1e3:.0f} ms, "
        f"p99 {cuts[98] * 1e3:.0f} ms; the largest process has {largest / 1e6:.0f} MB"
    )


def measure(arguments):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    # On SQLite, `serve` has one web process.
    with (
        tempfile.TemporaryDirectory() as home,
        Service(home, SPYHOP_RATE_LIMIT="off", DATABASE_URL="", REDIS_URL="") as site,
    ):
        accounts = [site.add_player() for _ in range(4)]
        site.start()
        for tables in (500, 1):
            asyncio.run(run(site, accounts[0][0], [token for *_, token in accounts], tables))
