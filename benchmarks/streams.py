"""How soon a move reaches 2,000 listeners on one web process, from when it is sent.

Each listener is a different person: three in four have an account, and the rest are anonymous.
Their client shares the cores with the server, so it is one loop over bare sockets.
"""

import contextlib
import gzip
import heapq
import json
import random
import re
import resource
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from functools import lru_cache
from itertools import chain

from benchmarks.spectators import ZONES
from tests.service import ROOT, Service

LISTENERS, RUNS = 2000, 3
# The moves in one run, and the seconds between them.
CROWD_PACE, SPREAD_PACE = (20, 1.0), (200, 0.02)
_LENGTH = re.compile(rb"content-length: (\d+)")


class Listener:
    # The least and the most seconds between an answer and the next request.
    pause = 0, 0

    def __init__(self, port, match, headers):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.match, self.headers, self.version = match["id"], headers, match["version"]
        self.unread, self.next_path = b"", self.first_path()

    @staticmethod
    def headers_of(number, account):
        return f"Authorization: Bearer {account['token']}\r\n" if account else ""

    def ask(self):
        if path := self.next_path:
            self.next_path = None
            self.socket.send(
                f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.headers}\r\n".encode()
            )


class Stream(Listener):
    def first_path(self):
        return f"/api/v1/matches/{self.match}/stream/?after={self.version}"

    def take(self, data):
        if (at := data.rfind(b"\nid: ")) >= 0:
            self.version = int(data[at + 5 : data.index(b"\n", at + 5)])


class LongPoll(Listener):
    def first_path(self):
        return f"/api/v1/matches/{self.match}/events/?after={self.version}&wait=25"

    def take(self, data):
        self.unread += data
        head, _, body = self.unread.partition(b"\r\n\r\n")
        if len(body) == int(_LENGTH.search(head)[1]):
            assert head.startswith(b"HTTP/1.1 200"), head
            self.unread, self.next_path = b"", self.path_after(decoded(body))

    def path_after(self, answer):
        self.version = answer["results"][-1]["seq"] if answer["results"] else self.version
        return self.first_path()


class Page(LongPoll):
    """What match.js does, which fetches nothing else after a move."""

    pause = 0.1, 0.5

    @staticmethod
    def headers_of(number, account):
        cookies = f"spyhop_time_zone={ZONES[number % len(ZONES)]}; visitor={number}"
        cookies += f"; {account['cookie']}" if account else ""
        return f"Cookie: {cookies}\r\nAccept-Encoding: gzip, deflate, br\r\n"

    def first_path(self, mark=""):
        return f"/matches/{self.match}/updates/?version={self.version}&mark={mark}&wait=25"

    def path_after(self, answer):
        self.version = answer["version"]
        return self.first_path(answer["mark"])


@lru_cache(8)
def decoded(body):
    return json.loads(gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body)


class Crowd(contextlib.ExitStack):
    def __init__(self, site, kind, matches, accounts):
        super().__init__()
        self.web = max(site.processes(), key=lambda process: process.num_threads())
        self.selector = self.enter_context(selectors.DefaultSelector())
        self.due = []
        self.at = {match["id"]: [] for match in matches}
        # A page loads whole before it listens, so one update's mark does for all.
        page = site.client().get(f"{site.url}/matches/{matches[0]['id']}/updates/").json()
        for number in range(LISTENERS):
            account = accounts[number] if number % 4 else None
            one = kind(site.port, matches[number % len(matches)], kind.headers_of(number, account))
            if kind is Page:
                one.next_path = one.path_after(page)
            self.selector.register(self.enter_context(one.socket), selectors.EVENT_READ, one)
            self.at[one.match].append(one)
            one.ask()

    def listen(self, seconds):
        """Read what has come, and return when each listener first had its latest version."""
        heard = {}
        if self.due:
            seconds = min(seconds, self.due[0][0] - time.monotonic())
        ready = [key.data for key, _ in self.selector.select(seconds)]
        for one in ready:
            before = one.version
            one.take(one.socket.recv(1 << 16))
            if one.version > before:
                heard[one] = time.perf_counter()
            if one.next_path:
                heapq.heappush(
                    self.due, (time.monotonic() + random.uniform(*one.pause), id(one), one)
                )
        while self.due and self.due[0][0] <= time.monotonic():
            heapq.heappop(self.due)[-1].ask()
        return heard

    def rest(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.listen(left)

    def settle(self):
        """Wait until the server has taken everyone in."""
        before = -1
        # It never falls idle, because long polls keep running out and being sent again.
        while (used := self.server_cpu()) - before > 0.5:
            before = used
            self.rest(1)

    def server_cpu(self):
        return sum(self.web.cpu_times()[:2])


def delays_of_move(crowd, mover, token, match):
    """Play a move. Return the match after it, and how long it took to reach each listener."""
    you = match["you"]
    body = json.dumps({"moves": [random.choice(you["legal_moves"])["move"]]})
    request = (
        f"POST /api/v1/matches/{match['id']}/moves/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    )
    heard, began = {}, time.perf_counter()
    mover.send(request.encode())
    while len(heard) < len(crowd.at[match["id"]]):
        assert time.perf_counter() < began + 60, "Some listeners never heard."
        heard |= crowd.listen(1)
    answer = mover.recv(1 << 20)
    while len(answer.partition(b"\r\n\r\n")[2]) < int(_LENGTH.search(answer)[1]):
        answer += mover.recv(1 << 20)
    return json.loads(answer.partition(b"\r\n\r\n")[2]), [at - began for at in heard.values()]


def run(site, host, accounts, kind, tables):
    """Return the delays, the server's CPU time for each move, and its memory."""
    name, _, token = host
    body = {"game": "free-willy", "seats": [name] * 4, "clock": {"turn_seconds": 86_400}}
    client = site.client(token)
    matches = [client.post("matches/", json=body).raise_for_status().json() for _ in range(tables)]
    (moves, pause), delays, played = CROWD_PACE if tables == 1 else SPREAD_PACE, [], 0
    with Crowd(site, kind, matches, accounts) as crowd:
        crowd.settle()
        mover = crowd.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        cpu_before = crowd.server_cpu()
        while played < moves and (
            running := [n for n, match in enumerate(matches) if match["status"] == "active"]
        ):
            number = random.choice(running)
            matches[number], more = delays_of_move(crowd, mover, token, matches[number])
            delays, played = delays + more, played + 1
            crowd.rest(pause)
        return delays, (crowd.server_cpu() - cpu_before) / played, crowd.web.memory_info().rss


def report(label, runs):
    delays, cpu, memory = zip(*runs, strict=True)
    cuts = statistics.quantiles(chain(*delays), n=100)
    p99s = [statistics.quantiles(one, n=100)[98] for one in delays]
    print(
        f"{LISTENERS:,} {label}: p50 {cuts[49] * 1e3:.0f} ms, p99 {cuts[98] * 1e3:.0f} ms "
        f"({min(p99s) * 1e3:.0f} to {max(p99s) * 1e3:.0f} in {len(runs)} runs); the web process "
        f"uses {min(cpu) * 1e3:.0f} to {max(cpu) * 1e3:.0f} ms of CPU from one move to the next, "
        f"and {max(memory) / 1e6:.0f} MB"
    )


ROWS = {
    "streams on 500 matches": (Stream, 500),
    "streams on one match": (Stream, 1),
    "long polls on one match": (LongPoll, 1),
    "pages on one match": (Page, 1),
}


def measure(arguments):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    # On SQLite, `serve` has one web process.
    with (
        tempfile.TemporaryDirectory() as home,
        Service(home, SPYHOP_RATE_LIMIT="off", DATABASE_URL="", REDIS_URL="") as site,
    ):
        host = site.add_player()
        command = [sys.executable, "-m", "benchmarks.spectators", str(LISTENERS)]
        accounts = json.loads(subprocess.check_output(command, env=site.env, cwd=ROOT))
        site.start()
        for label, row in ROWS.items():
            report(label, [run(site, host, accounts, *row) for _ in range(RUNS)])
