"""The server's peak memory while it streams 10,000 records. Needs Linux.

python -m benchmarks.records
"""

import json
import random
import time
from pathlib import Path

from benchmarks.crowd import copy_match, scratch_site

RECORDS, ORIGINALS_A_TITLE = 10_000, 5
STALL_SECONDS = 5


def play_at_random(stored, draft):
    while not draft.state.is_over:
        draft.play(seat := draft.waiting_on[0], random.choice(draft.legal(seat)))
        draft.play_forced()


def store_matches():
    """Play a few matches of each title, and store copies of them."""
    from games.matches.models import Match
    from games.matches.store import write_path
    from games.titles import TITLES
    from tests.factories import MatchFactory, PlayerFactory

    originals = [title for title in TITLES.values() for _ in range(ORIGINALS_A_TITLE)]
    for title in originals:
        match = MatchFactory(
            game=title.slug, players=PlayerFactory.create_batch(title.seat_counts[0])
        )
        write_path.change(match.id, play_at_random)
        # Otherwise the workers would be busy telling everyone the result.
        Match.objects.filter(id=match.id).update(undispatched_since=None)
        copy_match(match.id, RECORDS // len(originals) - 1)


def megabytes(process, field):
    """`VmRSS` is a process's resident memory, and `VmHWM` is the most that it has ever had."""
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def main():
    from games.engine.match.record import read_record, verify
    from games.titles import find_title

    with scratch_site() as site:
        store_matches()
        api, processes = site.start().client(), site.all_processes()
        api.get("games/").raise_for_status()
        before = {one: (megabytes(one, "VmRSS"), cpu_seconds(one)) for one in processes}
        ids, size, events, began = set(), 0, 0, time.perf_counter()
        with api.stream("GET", "records/") as answer:
            time.sleep(STALL_SECONDS)
            for number, line in enumerate(answer.iter_lines()):
                record = json.loads(line)
                ids.add(record["id"])
                size, events = size + len(line), events + len(record["events"])
                if number % 100 == 0:
                    assert verify(find_title(record["game"]), read_record(record))
        seconds = time.perf_counter() - began - STALL_SECONDS
        assert len(ids) == int(answer.headers["Record-Count"]) == RECORDS
        web = max(processes, key=lambda one: cpu_seconds(one) - before[one][1])
        print(
            f"{len(ids):,} records ({events:,} events, {size / 1e6:.0f} MB) in {seconds:.0f} s. "
            f"The web process had {before[web][0]:.0f} MB before, and "
            f"{megabytes(web, 'VmHWM'):.0f} MB at its peak."
        )


if __name__ == "__main__":
    main()
