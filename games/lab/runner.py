"""Playing a run's matches on several cores. The result does not depend on how they are shared."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

from games.engine.match.simulation import SimulationTotals, simulate
from games.engine.refusals import BadInput
from games.titles import TITLES

# A run that is over this soon is not worth starting processes for.
_ALONE_SECONDS = 0.7
_BATCH_SECONDS = 0.25


@dataclass(frozen=True)
class Trial:
    """Bots in their seats, under one set of options."""

    game: str
    seats: tuple[str, ...]
    options: object
    seed: int


def usable_cores() -> int:
    """How many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run(
    trials: Sequence[Trial], matches: int, jobs: int, on_progress: Callable[[int], object]
) -> list[SimulationTotals]:
    """Play `matches` matches of each trial on up to `jobs` processes. Raises `BadInput`."""
    totals = [SimulationTotals(0, [0] * len(trial.seats)) for trial in trials]
    size = 1

    def batches() -> Iterator[tuple[int, range]]:
        for which in range(len(trials)):
            numbers = range(0)
            while numbers := range(numbers.stop, min(numbers.stop + size, matches)):
                yield which, numbers

    def take(which: int, played: SimulationTotals) -> None:
        nonlocal size
        totals[which].add(played)
        size = max(1, min(2 * size, int(_BATCH_SECONDS * played.matches / (played.seconds + 1e-3))))
        on_progress(played.matches)

    left, began = batches(), time.monotonic()
    for which, numbers in left:
        take(which, _play(trials[which], numbers))
        if jobs > 1 and time.monotonic() - began > _ALONE_SECONDS:
            _run_in_pool(trials, left, jobs, take)
    return totals


def _run_in_pool(
    trials: Sequence[Trial],
    batches: Iterator[tuple[int, range]],
    jobs: int,
    take: Callable[[int, SimulationTotals], None],
) -> None:
    playing: dict[Future[SimulationTotals], int] = {}

    def take_finished(down_to: int) -> None:
        while len(playing) > down_to:
            for batch in wait(playing, return_when=FIRST_COMPLETED).done:
                take(playing.pop(batch), batch.result())

    try:
        with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _init_worker) as pool:
            for which, numbers in batches:
                playing[pool.submit(_play, trials[which], numbers)] = which
                take_finished(down_to=jobs)
            take_finished(down_to=0)
    except BrokenProcessPool as error:
        raise BadInput("A process died while a bot was playing. Try --jobs 1.") from error


def _play(trial: Trial, numbers: range) -> SimulationTotals:
    # What a bot prints must not spoil the result.
    with contextlib.redirect_stdout(sys.stderr):
        title = TITLES[trial.game]
        return simulate(title, trial.seats, len(numbers), trial.seed, trial.options, numbers.start)


def _init_worker() -> None:
    """Make a helper process end quietly on Ctrl-C, and never outlive the command."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
