"""The embedded service: how soon it serves after a restart, and what it takes while idle."""

import statistics
import tempfile
import time

from tests.service import Service, eventually

RESTARTS, IDLE_SECONDS = 3, 20


def measure(arguments):
    with (
        tempfile.TemporaryDirectory() as home,
        Service(home, SPYHOP_RATE_LIMIT="off", DATABASE_URL="", REDIS_URL="") as site,
    ):
        api, times = site.client(site.start().add_player()[2]), []
        for _ in range(RESTARTS):
            site.stop()
            began = time.perf_counter()
            site.start()
            times.append(time.perf_counter() - began)
        match = api.post(
            "matches/", json={"game": "free-willy", "seats": ["bot:casual"] * 2}
        ).json()
        eventually(lambda: api.get(f"matches/{match['id']}/").json()["result"])
        # Until every periodic task has run once, and loaded what it needs.
        time.sleep(12)
        processes = site.processes()
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(IDLE_SECONDS)
        busy = (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / IDLE_SECONDS
        memory = [process.memory_full_info() for process in processes]
        print(
            f"Embedded: serving {statistics.median(times):.1f} s after a restart; idle at "
            f"{busy:.1%} of a core, with {sum(m.pss for m in memory) / 1e6:.0f} MB in all "
            f"({sum(m.rss for m in memory) / 1e6:.0f} MB if shared pages count in each process)"
        )
