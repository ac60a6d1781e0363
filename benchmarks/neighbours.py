"""What a player waits beside a busy neighbour: python -m benchmarks.neighbours [LOAD ...]

It runs on PostgreSQL and Redis if `DATABASE_URL` and `REDIS_URL` are set, with the limits on.
"""

import contextlib
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil

from benchmarks import loads
from tests.service import Service

TARGETS = {"move": 0.5, "casual": 2, "expert": 10, "idle": 10}
# Of one core. An idle site takes a few per cent.
IDLE = 0.15


class Player:
    """Plays match after match at random, and notes each wait for an answer or for a bot's turn."""

    def __init__(self, site, game, seats, pause):
        name, _, token = site.add_player()
        self.api, self.pause, self.random = site.client(token), pause, Random(0)
        self.body = {"game": game, "seats": [seat or name for seat in seats]}

    def play(self, is_over):
        moves, turns, match = [], [], {"status": "none"}
        while not is_over.is_set():
            if match["status"] != "active":
                match = self.send("POST", "matches/", json=self.body)
            elif you := match["you"]["legal_moves"]:
                time.sleep(self.pause)
                began, move = time.perf_counter(), self.random.choice(you)["move"]
                match = self.send("POST", f"matches/{match['id']}/moves/", json={"moves": [move]})
                moves.append(time.perf_counter() - began)
            else:
                began, bots = time.perf_counter(), match["waiting_on"]
                while match["waiting_on"] == bots and time.perf_counter() < began + 60:
                    here = f"matches/{match['id']}/"
                    self.send("GET", f"{here}events/?after={match['version']}&wait=5")
                    match = self.send("GET", here)
                turns.append(time.perf_counter() - began)
        self.api.post(f"matches/{match['id']}/cancel/")
        return moves, turns

    def send(self, method, route, **body):
        return self.api.request(method, route, **body).raise_for_status().json()


def cpu_seconds(site):
    """Children that have ended count in their parents' figures."""
    total = 0
    for process in site.processes():
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def seconds_until_idle(site, began):
    """Until the start of the first two seconds in which the site does next to nothing."""
    samples = []
    while time.perf_counter() < began + 120:
        samples.append((time.perf_counter() - began, cpu_seconds(site)))
        if samples[4:] and samples[-1][1] - samples[-5][1] < 2 * IDLE:
            return samples[-5][0]
        time.sleep(0.5)
    return float("inf")


def beside(site, players, load, can_cancel):
    is_over, began = threading.Event(), time.perf_counter()
    with ThreadPoolExecutor() as threads, contextlib.ExitStack() as running:
        playing = [threads.submit(player.play, is_over) for player in players]
        try:
            running.enter_context(load(site))
        finally:
            is_over.set()
        (alone, _), (with_casual, casual), (with_expert, expert) = (p.result() for p in playing)
        cancelled = time.perf_counter()
    waits = {"move": alone + with_casual + with_expert, "casual": casual, "expert": expert}
    worst = {name: max(times) for name, times in waits.items()}
    if can_cancel:
        worst["idle"] = seconds_until_idle(site, cancelled)
    figures = (
        f"{name} {seconds:.2f} s"
        + (f" of {len(waits[name])}" if name in waits else "")
        + " (MISSED)" * (seconds >= TARGETS[name])
        for name, seconds in worst.items()
    )
    return f"{', '.join(figures)}; the load ran {cancelled - began:.0f} s"


def measure_on(names=(), **settings):
    relay = loads.SlowRelay().start()
    settings |= {"SPYHOP_RATE_LIMIT": "on", "EMAIL_URL": relay.url}
    with (
        contextlib.closing(relay),
        tempfile.TemporaryDirectory() as home,
        Service(home, **settings) as site,
    ):
        site.start().all_processes()
        print(
            "Worst waits,", "on PostgreSQL and Redis" if site.env.get("REDIS_URL") else "embedded"
        )
        players = [
            Player(site, "free-willy", [None, None], 0.05),
            Player(site, "free-willy", [None, "bot:casual"], 0.3),
            Player(site, "white-whale", ["bot:expert", None, "bot:expert"], 0.3),
        ]
        for name, (load, can_cancel) in loads.of(site).items():
            if name in names or not names:
                print(f"  {name}: {beside(site, players, load, can_cancel)}", flush=True)
        if faults := site.log.count("Traceback"):
            print(f"  The service logged {faults} tracebacks:\n{site.log[-4000:]}")


def measure(arguments):
    measure_on(DATABASE_URL="", REDIS_URL="")
    measure_on()


if __name__ == "__main__":
    measure_on(sys.argv[1:])
