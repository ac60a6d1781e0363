"""The embedded service: how soon it serves after a restart, and what a home site takes at rest.

The site has four accounts, five matches with days on their clocks, a running tournament, and a
browser tab that is left open on a match.
"""

import contextlib
import re
import statistics
import tempfile
import threading
import time
from collections import Counter
from itertools import pairwise

import httpx
import psutil

from tests.service import Service, eventually, free_port

RESTARTS = 3
# Every task but the hourly housekeeping runs at least once in each window.
WINDOWS, WINDOW_SECONDS = 5, 60
# The notice delay must pass, and the bots' child processes must end.
NOTICE_DELAY, SETTLING_SECONDS = 5, 70
# As in `match.js` and `waiting.js`.
LONG_POLL_SECONDS, COUNT_SECONDS = 25, 15
CLOCK = {"turn_seconds": 3 * 86_400}


def measure(arguments):
    settings = {"DATABASE_URL": "", "REDIS_URL": "", "SPYHOP_NOTICE_DELAY": str(NOTICE_DELAY)}
    with tempfile.TemporaryDirectory() as home, Service(home, **settings) as site:
        site.start()
        times = []
        for _ in range(RESTARTS):
            site.stop()
            began = time.perf_counter()
            site.start("--smtp-port", str(free_port()))
            times.append(time.perf_counter() - began)
        print(f"Embedded: serving {statistics.median(times):.1f} s after a restart")
        with open_tab(site, *fill(site)):
            time.sleep(SETTLING_SECONDS)
            watch(site)


def fill(site):
    """Start the matches and the tournament. Return a sign-in link, and a match of its owner's."""
    players = [site.add_player(name, "--organiser") for name in ("ana", "ben", "cy", "dee")]
    apis = {name: site.client(token) for name, _, token in players}

    def post(name, path, /, **body):
        return apis[name].post(path, json=body).raise_for_status().json()

    for other in ("ben", "cy", "dee", "ben"):
        match = post("ana", "matches/", game="free-willy", seats=["ana", other], clock=CLOCK)
        post(other, f"matches/{match['id']}/join/")
    with_bot = post("ana", "matches/", game="free-willy", seats=["bot:casual", "ana"], clock=CLOCK)
    eventually(lambda: apis["ana"].get(f"matches/{with_bot['id']}/").json()["waiting_on"] == [1])
    event = {"name": "Winter", "game": "free-willy", "rounds": 3, "auto_advance": True}
    tournament = post("ana", "tournaments/", **event, entrants=list(apis), clock=CLOCK)
    assert post("ana", f"tournaments/{tournament['id']}/start/")["status"] == "running"
    return players[0][1], match["id"]


@contextlib.contextmanager
def open_tab(site, link, match_id):
    """Make the requests that a signed-in player's match page makes while nobody touches it."""
    browser = httpx.Client(base_url=site.url, timeout=60, trust_env=False, verify=False)
    browser.post(link)
    page = browser.get(f"/matches/{match_id}/").raise_for_status().text
    shown = {name: re.search(f'data-{name}="(.*?)"', page)[1] for name in ("version", "mark")}
    is_closed = threading.Event()

    def listen():
        query = shown | {"wait": LONG_POLL_SECONDS}
        update = browser.get(f"/matches/{match_id}/updates/", params=query).raise_for_status()
        shown.update({name: update.json()[name] for name in shown})

    def count():
        browser.get("/waiting/").raise_for_status()
        is_closed.wait(COUNT_SECONDS)

    def repeat(request):
        while not is_closed.is_set():
            request()

    threads = [threading.Thread(target=repeat, args=[one]) for one in (listen, count)]
    for thread in threads:
        thread.start()
    try:
        yield
        assert all(thread.is_alive() for thread in threads), "The tab's requests have failed."
    finally:
        is_closed.set()
        for thread in threads:
            thread.join()
        browser.close()


def watch(site):
    seconds, written = [cpu_seconds(site)], bytes_written(site)
    for _ in range(WINDOWS):
        time.sleep(WINDOW_SECONDS)
        seconds.append(cpu_seconds(site))
    written, whole = bytes_written(site) - written, WINDOWS * WINDOW_SECONDS
    shares = [
        (after.total() - before.total()) / WINDOW_SECONDS for before, after in pairwise(seconds)
    ]
    roles = (f"{role} {used / whole:.2%}" for role, used in (seconds[-1] - seconds[0]).items())
    memory = [process.memory_full_info() for process in site.processes()]
    print(
        f"At rest: {statistics.mean(shares):.2%} of a core ({min(shares):.2%} to "
        f"{max(shares):.2%} in {WINDOWS} windows of {WINDOW_SECONDS} s): {', '.join(roles)}\n"
        f"It writes {written / whole / 1000:.1f} kB a second, and holds "
        f"{sum(m.pss for m in memory) / 1e6:.0f} MB in all "
        f"({sum(m.rss for m in memory) / 1e6:.0f} MB if shared pages count in each process)"
    )


def cpu_seconds(site):
    """The CPU time so far of each role, with that of its child processes, living or ended."""
    supervisor = psutil.Process(site.process.pid)
    used = Counter(supervisor=sum(supervisor.cpu_times()[:4]))
    for child in supervisor.children():
        command = child.cmdline()
        role = command[command.index("config.processes.children") + 1]
        for process in (child, *child.children(recursive=True)):
            used[role] += sum(process.cpu_times()[:4])
    return used


def bytes_written(site):
    return sum(process.io_counters().write_bytes for process in site.processes())
