"""How long exports take, and their memory: python -m benchmarks.exports"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from games.titles import TITLES
from tests.games.titles.samples import GREATEST
from tests.service import SPYHOP, Service

COLD_RUNS, POSITIONS = 5, 50


def export(game, options, file):
    """The CPU seconds and the peak megabytes of one `spyhop export`, from starting Python."""
    command = [*SPYHOP, "export", game, "--options", json.dumps(options), "-o", file]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def from_cold(game, options, file):
    seconds, megabytes = zip(*(export(game, options, file) for _ in range(COLD_RUNS)), strict=True)
    return (
        f"median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s, "
        f"peak {max(megabytes):.0f} MB, file {file.stat().st_size / 1e3:,.0f} KB"
    )


def fetch(client, route):
    began = time.perf_counter()
    client.get(route).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def positions(game, options, clients):
    """Matches of four, exported before each move by whoever is to play."""
    host, times, match = next(iter(clients.values())), [], {"status": "none"}
    while len(times) <= POSITIONS:
        if match["status"] != "active":
            body = {"game": game, "seats": list(clients), "options": options}
            here = f"matches/{host.post('matches/', json=body).json()['id']}/"
            match = [client.post(here + "join/") for client in clients.values()][-1].json()
        client = clients[match["seats"][match["waiting_on"][0]]["player"]]
        times.append(fetch(client, here + ("exports/tts/" if times else "exports/ttsmod/")))
        moves = client.get(here).json()["you"]["legal_moves"]
        move = moves[len(times) % len(moves)]["move"]
        match = client.post(here + "moves/", json={"moves": [move]}).json()
    first, *cached = times
    fetch(host, here + "exports/preview/")
    return (
        f"first mod {first / 1000:.1f} s; a save in median {statistics.median(cached):.0f} ms, "
        f"worst {max(cached):.0f} ms; a mod in {fetch(host, here + 'exports/ttsmod/'):.0f} ms"
    )


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def main():
    for game in TITLES:
        for size, options in (("default", {}), ("greatest", GREATEST[game])):
            print(f"{game}, {size} options")
            with (
                tempfile.TemporaryDirectory() as home,
                Service(home, SPYHOP_RATE_LIMIT="off") as site,
            ):
                for name in ("mod.ttsmod", "kit.pdf"):
                    print(f"  {name}: {from_cold(game, options, Path(home, name))}")
                accounts = [site.add_player() for _ in range(4)]
                site.start()
                clients = {name: site.client(token) for name, _, token in accounts}
                print(f"  served: {positions(game, options, clients)}")
                fetch(site.client(), f"games/{game}/exports/pdf/?options={json.dumps(options)}")
                print(f"  largest process: {max(map(peak_megabytes, site.processes())):.0f} MB")


if __name__ == "__main__":
    main()
