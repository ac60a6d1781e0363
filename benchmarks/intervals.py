"""A figure that was measured several times, with its uncertainty."""

import statistics
from random import Random

RESAMPLES = 2000


def with_interval(values, digits=0):
    """The mean, and its 95% bootstrap interval. That is too narrow for fewer than about ten."""
    random = Random(0)
    means = [statistics.fmean(random.choices(values, k=len(values))) for _ in range(RESAMPLES)]
    low, *_, high = statistics.quantiles(means, n=40)
    return f"{statistics.fmean(values):.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def ratio_with_interval(runs, others, key):
    """The same for the ratio of two figures, taken turn by turn."""
    return with_interval(
        [one[key] / other[key] for one, other in zip(runs, others, strict=True)], 2
    )


def by_turns(contestants, turns):
    """Call each function `turns` times, after once to warm up, and return its results by name."""
    runs = {name: [] for name in contestants}
    for turn in range(1 + turns):
        # The order alternates, so that a machine whose speed drifts is fair to all.
        for name in list(contestants)[:: -1 if turn % 2 else 1]:
            runs[name].append(contestants[name]())
    return {name: measured[1:] for name, measured in runs.items()}
