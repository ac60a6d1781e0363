"""One sweep of the clocks over many active matches: python -m benchmarks.clocks"""

import statistics
import time

import time_machine

from benchmarks.crowd import copy_match, scratch_site

ACTIVE, DUE, RUNS = 100_000, 100, 5


def main():
    with scratch_site(), time_machine.travel(time.time(), tick=False) as traveller:
        from django.db import connection

        from games.engine.contract.events import Clock
        from games.matches.clocks import deadlines
        from games.matches.models import Event, Match
        from tests.factories import MatchFactory, PlayerFactory
        from tests.passing_time import DAY, Days

        days, players, times = Days(traveller), PlayerFactory.create_batch(2), []
        copy_match(MatchFactory(players=players, clock=Clock(3 * DAY, 0)).id, ACTIVE)
        for run in range(1, RUNS + 1):
            MatchFactory.create_batch(DUE, players=players, clock=Clock(60, 0))
            days.skip(60)
            began = time.perf_counter()
            deadlines.sweep()
            times.append(time.perf_counter() - began)
            assert Event.objects.filter(type="turn.timed-out").count() == run * DUE
        active = Match.objects.filter(status="active").count()
        print(
            f"{connection.vendor}: {DUE} time-outs among {active:,} active matches: "
            f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s of {RUNS}"
        )


if __name__ == "__main__":
    main()
